// Package loader makes shuffled batches straight from record files, for the
// Python package to read.
//
// The files are cut into blocks of a few records, or of whole games. An epoch
// puts the blocks in a random order, and gives each rank one stretch of that
// order. A rank's samples then pass through a pool, from which they leave at
// random. Neither the number of blocks nor the pool grows with the files.
package loader

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
)

// A block is consecutive records or games of one file.
type block struct {
	start, end int64 // offsets
	samples    int64
	file       int
}

const (
	// minBlockSamples makes a read worth its system call.
	minBlockSamples = 32
	maxBlocks       = 1 << 17
	// maxOpenFiles leaves room under the usual limit of 256 or 1,024.
	maxOpenFiles = 128
	// maxSkippedNamed is how many of the skipped records are named.
	maxSkippedNamed = 10
)

// index is where the samples are.
type index struct {
	inputs  []samples.Input
	stats   []os.FileInfo
	blocks  []block
	samples int64
	// blockSamples is the size at which a block is full. It doubles whenever there are too many.
	blockSamples int64
	maxBlocks    int

	skipInvalid bool
	skipped     int64
	skippedWhy  []string
	open        map[int]*os.File
}

// addFile reads a file only if it has to: one of records is otherwise counted by its size.
func (x *index) addFile(ctx context.Context, path, format string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	in := samples.Input{Name: path, Size: info.Size(), Open: func() (io.ReadCloser, error) { return os.Open(path) }}
	var known bool
	if format != "" {
		if in.Format, known = samples.ParseFormat(format); !known {
			return fmt.Errorf("format must be %s, not %.32q", samples.RecordFormats, format)
		}
	} else if in.Format, known = samples.FormatOf(path); !known {
		return fmt.Errorf("%s is not named as a file of %s: give its format, or for games use idaten convert first", path, samples.RecordFormats)
	}
	file := len(x.inputs)
	x.inputs, x.stats = append(x.inputs, in), append(x.stats, info)

	var reader samples.Reader
	if x.skipInvalid {
		reader.Skip = x.skip
	} else if size := int64(in.Format.Size()); size != 0 {
		n, err := reader.CountRecords(ctx, &in)
		for done := int64(0); err == nil && done < n; {
			step := min(n-done, x.blockSamples)
			x.add(block{done * size, (done + step) * size, step, file})
			done += step
		}
		return err
	}
	return reader.Read(ctx, x.inputs[file:], func(item *samples.Item) error {
		x.add(block{item.Start, item.End, item.Count(), file})
		return nil
	})
}

func (x *index) skip(err error) {
	if x.skipped++; x.skipped <= maxSkippedNamed {
		x.skippedWhy = append(x.skippedWhy, err.Error())
	}
}

func (x *index) add(b block) {
	if b.samples == 0 {
		return
	}
	x.samples += b.samples
	// Blocks of different files cannot be joined, so each file may add one.
	for x.blocks = x.join(x.blocks, b); len(x.blocks) > x.maxBlocks+len(x.inputs); {
		x.blockSamples *= 2
		small := x.blocks
		x.blocks = x.blocks[:0]
		for _, b := range small {
			x.blocks = x.join(x.blocks, b)
		}
	}
}

// join appends b to the last block if that has room, and otherwise to the list.
func (x *index) join(blocks []block, b block) []block {
	if n := len(blocks) - 1; n >= 0 && blocks[n].file == b.file && blocks[n].samples < x.blockSamples {
		blocks[n].end, blocks[n].samples = b.end, blocks[n].samples+b.samples
		return blocks
	}
	return append(blocks, b)
}

// file returns one of the files, open.
func (x *index) file(n int) (*os.File, error) {
	if file := x.open[n]; file != nil {
		return file, nil
	}
	if len(x.open) >= maxOpenFiles {
		for other, file := range x.open {
			_ = file.Close() // only read
			delete(x.open, other)
			break
		}
	}
	file, err := os.Open(x.inputs[n].Name)
	if err != nil {
		return nil, err
	}
	x.open[n] = file
	if info, err := file.Stat(); err != nil || !os.SameFile(info, x.stats[n]) {
		return nil, x.changed(n)
	}
	return file, nil
}

func (x *index) changed(file int) error {
	return fmt.Errorf("%s has changed since the loader counted its samples", x.inputs[file].Name)
}

func (x *index) close() {
	for _, file := range x.open {
		_ = file.Close() // only read
	}
	clear(x.open)
}
