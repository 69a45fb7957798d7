// Package python is the command's side of the Python package, which starts it and
// talks to it through standard input and output. Arrays go through shared memory.
//
// The first message is a request, as a line of JSON. It says what to serve: a
// loader's batches, the samples of some files, or boards. The command ends when its
// input does, or nobody reads its output, so it cannot outlive the other process.
package python

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/cmd/idaten/internal/python/boards"
	"github.com/idaten-go/shogi/cmd/idaten/internal/python/shared"
	"github.com/idaten-go/shogi/dataset"
)

// version is that of the protocol. The Python package must speak the same.
const version = 2

type request struct {
	Version int           `json:"version"`
	Serve   string        `json:"serve"`
	Memory  shared.Memory `json:"memory"`
	shared.Form

	// Files are bytes, since a name need not be text.
	Files       [][]byte `json:"files"`
	Format      string   `json:"format"`
	SkipInvalid bool     `json:"skip_invalid"`
	loaderRequest
}

// Serve answers the Python package, until in ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	messages := bufio.NewReader(in)
	var r request
	line, err := messages.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &r)
	}
	switch {
	case r.Version != version && r.Version != 0: // whose request may well have other types
		return fmt.Errorf("the Python package speaks version %d, and this command version %d: install both from one checkout", r.Version, version)
	case err != nil:
		return fmt.Errorf("reading the request of the Python package: %w", err)
	case r.Serve == "loader":
		return serveLoader(ctx, &r, messages, out)
	case r.Serve == "samples":
		return serveSamples(ctx, &r, out)
	case r.Serve == "boards":
		// A line first, so that the package can tell this command from any other program.
		if _, err := fmt.Fprintln(out, version); err != nil {
			return err
		}
		// The package waits for that line, so nothing is left in the first reader's buffer.
		return boards.Serve(ctx, bufio.NewReaderSize(forQuickCalls(in), 1<<16), out, &r.Memory)
	}
	return fmt.Errorf("cannot serve %.32q", r.Serve)
}

// maxSkippedNamed is how many of the skipped records are named.
const maxSkippedNamed = 10

// skipped counts the invalid records and games that were left out.
type skipped struct {
	Count int64    `json:"skipped"`
	Why   []string `json:"skipped_why"`
}

func (s *skipped) add(err error) {
	if s.Count++; s.Count <= maxSkippedNamed {
		s.Why = append(s.Why, err.Error())
	}
}

// source is the request's files.
func (r *request) source(s *skipped) (*dataset.Source, error) {
	var source dataset.Source
	if r.SkipInvalid {
		source.Skip = s.add
	}
	for _, path := range r.Files {
		in, err := dataset.File(string(path), r.Format)
		if err != nil {
			return nil, err
		}
		source.Inputs = append(source.Inputs, in)
	}
	return &source, nil
}
