package nnue

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/idaten-go/shogi/internal/core/layers"
)

const (
	// DefaultScale is the scale of a network that names no other.
	DefaultScale = 16
	// MaxScale is the largest scale.
	MaxScale = 128
	// MaxScore bounds every score, so that a search has room above it for mates.
	MaxScore = 31753
)

// Options are what a network's file does not say, or may say wrongly.
type Options struct {
	// Scale divides the network's output to give the score. It is the FV_SCALE that
	// the network's author recommends, from 1 to [MaxScale], or 0 for [DefaultScale].
	Scale int
	// Shape, such as "halfkp_256x2-32-32" or "sfnn_1536-15-32", stands in for the
	// description in the file. Leave it empty unless an error asks for it.
	Shape string
}

// A Network is a loaded file. It never changes, so goroutines may share it.
type Network struct {
	shape shape
	scale int32
	views [2][numKings]view
	// biases and weights make the accumulators. A row of weights is as wide as they are.
	biases, weights []int16
	stacks          []*layers.Stack
}

// Open loads the network in a file.
func Open(path string, options Options) (*Network, error) {
	// Opening a pipe could block, and its length is not known.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder: name the network in it, which is usually nn.bin", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	network, err := Load(file, info.Size(), options)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return network, nil
}

// Load is [Open] for size bytes that are elsewhere, such as embedded in the program.
func Load(r io.ReaderAt, size int64, options Options) (*Network, error) {
	if options.Scale < 0 || options.Scale > MaxScale {
		return nil, fmt.Errorf("invalid scale %d: want 1 to %d", options.Scale, MaxScale)
	}
	f, err := inspect(io.NewSectionReader(r, 0, size), options.Shape)
	if err != nil {
		return nil, err
	}
	n := &Network{shape: f.shape, scale: int32(cmp.Or(options.Scale, DefaultScale)), views: f.shape.views()}
	if err := f.read(n); err != nil {
		return nil, err
	}
	return n, nil
}

// Shape names the family and the sizes of the layers, such as "halfkp_256x2-32-32".
func (n *Network) Shape() string { return n.shape.String() }

// Scale is what the network's output is divided by.
func (n *Network) Scale() int { return int(n.scale) }
