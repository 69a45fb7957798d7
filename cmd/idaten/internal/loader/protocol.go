// Package loader is the command's side of the Python package.
package loader

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/dataset"
)

// version is that of the protocol, in which every message is a line of JSON. The
// Python package must speak the same.
//
//  1. It sends a request, and gets a description.
//  2. It sends the step {"epoch": N}, which has no reply and may come at any time.
//  3. For each batch it sends the step {"slot": N}, and gets the number of rows.
//     The arrays are then in that slot of the shared memory or, if there is none,
//     follow the line.
//
// For a request with positions, the arrays follow the description, and that is all.
// The command ends when its input does, so it cannot outlive the other process.
const version = 1

type request struct {
	Version int `json:"version"`

	Planes  string `json:"planes"`
	Cells   string `json:"dtype"`
	Compact bool   `json:"compact"`
	Mask    bool   `json:"mask"`

	Positions *[]string `json:"positions"`

	// Files are bytes, since a name need not be text.
	Files       [][]byte `json:"files"`
	Format      string   `json:"format"`
	SkipInvalid bool     `json:"skip_invalid"`
	Policy      *bool    `json:"policy"` // nil for "if a file has visits"
	BatchSize   int      `json:"batch_size"`
	DropLast    bool     `json:"drop_last"`
	Shuffle     bool     `json:"shuffle"`
	PoolSize    int      `json:"shuffle_buffer"`
	Seed        uint64   `json:"seed"`
	Mirror      bool     `json:"mirror"`
	Rank        int      `json:"rank"`
	Ranks       int      `json:"world_size"`
	Worker      int      `json:"worker"`
	Workers     int      `json:"workers"`
	Fill        []string `json:"fill"`
	// Memory is the descriptor of a file that both processes map, or 0 for none.
	Memory int `json:"memory"`
}

type description struct {
	Arrays []arrayDescription `json:"arrays"`
	Size   int                `json:"size"` // of all arrays, in bytes

	Samples    int64    `json:"samples"`   // of all ranks
	Batches    int64    `json:"batches"`   // of each
	NoResult   int64    `json:"no_result"` // samples that were left out or filled
	Skipped    int64    `json:"skipped"`
	SkippedWhy []string `json:"skipped_why"`

	// Each position's legal moves, and their labels.
	Moves  [][]string `json:"moves"`
	Labels [][]int    `json:"labels"`
}

type arrayDescription struct {
	Name   string `json:"name"`
	Type   string `json:"dtype"`
	Row    []int  `json:"row"`
	Offset int    `json:"offset"`
}

type step struct {
	Epoch *uint64 `json:"epoch"`
	Salt  uint64  `json:"salt"` // goes with an epoch
	Slot  int     `json:"slot"`
}

// options is the form of the arrays that r asks for.
func (r *request) options() (dataset.Options, error) {
	opts := dataset.Options{Float32: r.Cells == "float32", Packed: r.Cells == "packed", Compact: r.Compact, Mask: r.Mask}
	if err := opts.SetPlanes(r.Planes); err != nil {
		return opts, fmt.Errorf("planes %w", err)
	}
	if !opts.Float32 && !opts.Packed && r.Cells != "uint8" {
		return opts, fmt.Errorf("dtype must be float32, uint8 or packed, not %.32q", r.Cells)
	}
	return opts, nil
}

func describe(b *dataset.Batch) description {
	d := description{Size: b.Size()}
	for _, a := range b.Arrays() {
		d.Arrays = append(d.Arrays, arrayDescription{a.Name, a.Type, a.Row, a.Offset})
	}
	return d
}

// errInputEnded is the other process's way to stop this one.
var errInputEnded = errors.New("the input has ended")

// Serve answers the Python package, until in ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	messages := json.NewDecoder(bufio.NewReader(in))
	var r request
	if err := messages.Decode(&r); err != nil {
		return fmt.Errorf("reading the request of the Python package: %w", err)
	} else if r.Version != version {
		return fmt.Errorf("the Python package speaks version %d, and this command version %d: install both from one checkout", r.Version, version)
	}
	if r.Positions != nil {
		return encodePositions(&r, out)
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// The channel has room for all the steps that the package sends ahead, so
	// that the end of the input is seen even in the middle of long work.
	steps := make(chan step, 16)
	go func() {
		for ctx.Err() == nil {
			var next step
			if err := messages.Decode(&next); errors.Is(err, io.EOF) {
				stop(errInputEnded)
			} else if err != nil {
				stop(err)
			} else {
				select {
				case steps <- next:
				case <-ctx.Done():
				}
			}
		}
	}()
	s := &server{request: r, steps: steps, out: out}
	err := s.serve(ctx)
	if cause := context.Cause(ctx); errors.Is(cause, errInputEnded) {
		return nil
	} else if cause != nil {
		return cause
	}
	return err
}
