// Package dataset prepares training data, and turns it into arrays. It is what the
// commands records, encode and convert and the Python loader are made of.
//
// A [Source] is some files: records (hcpe, psv), self-play games (hcpe3, SAZ2), game
// files or lists of positions. They may be larger than memory. Its methods
//
//   - read them: [Source.Samples], [Source.Games], [Source.Stats];
//   - write new ones: [Source.Convert], [Source.Split], [Source.Shuffle], [Source.Dedup];
//   - make arrays: [Source.Encode] in files, and [Source.Loader] a batch at a time.
//
// What they give depends on the inputs and the seed alone. A [Batch] makes the same
// arrays of positions that are in no file.
package dataset

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idaten-go/shogi/dataset/internal/sorter"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
)

// Input is a file of records or games. [File] fills one in.
type Input struct {
	// Name is for messages. For a [Loader] it must be the file's path.
	Name   string
	Format Format
	// Size is in bytes, or negative for a stream, which is opened only once.
	Size int64
	Open func() (io.ReadCloser, error)
	// Games reads a file of Text.
	Games func(io.Reader) GameReader
	// MayListPositions says that, if the first game has no moves, the file is a list
	// of positions: every such game gives a sample.
	MayListPositions bool
	// Keep picks the games to read. Nil keeps all.
	Keep func(*game.Game) bool
}

// GameReader is a [kifu.Reader], or something in its place. Of its errors, only a
// [kifu.ParseError] can be skipped.
type GameReader interface {
	All() iter.Seq2[*game.Game, error]
	Line() int
}

// File describes the file at path. Its format is named as an extension is, such as
// "hcpe" or "csa", and for "" by the file's own.
func File(path, format string) (Input, error) {
	in := Input{Name: path, Size: -1, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
	info, err := os.Stat(path)
	if err != nil {
		return in, err
	} else if info.Mode().IsRegular() {
		in.Size = info.Size()
	}
	name, isRecords := cmp.Or(format, strings.TrimPrefix(filepath.Ext(path), ".")), false
	if in.Format, isRecords = ParseFormat(name); isRecords {
		return in, nil
	}
	notation, err := kifu.ParseFormat(name)
	if err != nil {
		return in, fmt.Errorf("%s: give its format: %.32q is not hcpe, psv, hcpe3, saz or one of game files", path, name)
	}
	in.Games, in.MayListPositions = func(r io.Reader) GameReader { return kifu.NewReader(r, notation) }, notation == kifu.USI
	return in, nil
}

// Source is the files that a task reads, and how. Only Inputs has to be set.
type Source struct {
	Inputs []Input
	// Skip is told of each invalid record or game, which is then left out. If it
	// is nil, the first ends the task.
	Skip func(error)
	// Fill is for the tasks that write targets: Convert, Encode and Loader.
	Fill Fill
	// Memory is the number of bytes for sorting, or 0 for 200 million. Scratch is the
	// folder for what does not fit, or "" for the system's temporary one.
	Memory  int64
	Scratch string
	// Progress is told now and then how far a stage is. A negative total is unknown.
	Progress func(stage string, done, total int64)
}

// Open returns a source of files, each in the format that its name tells.
func Open(paths ...string) (*Source, error) {
	s := new(Source)
	for _, path := range paths {
		in, err := File(path, "")
		if err != nil {
			return nil, err
		}
		s.Inputs = append(s.Inputs, in)
	}
	return s, nil
}

// Samples hands visit each sample in order, with its position, until it returns an
// error. It must not change or keep either.
func (s *Source) Samples(ctx context.Context, visit func(*position.Position, *Sample) error) error {
	return s.read(ctx, s.Inputs, func(it *item) error { return it.samples(visit) })
}

// Games hands visit each game in order, to keep, until it returns an error. A record
// is a game of one move with no outcome.
func (s *Source) Games(ctx context.Context, visit func(*game.Game) error) error {
	return s.read(ctx, s.Inputs, func(it *item) error { return visit(it.asGame()) })
}

func (s *Source) memory() int64 { return max(cmp.Or(s.Memory, 200e6), 4000) }

func (s *Source) progress(stage string, done, total int64) {
	if s.Progress != nil {
		s.Progress(stage, done, total)
	}
}

// read is reader.readAll with progress.
func (s *Source) read(ctx context.Context, inputs []Input, visit func(*item) error) error {
	var total int64
	for _, in := range inputs {
		if total += in.Size / 1000; in.Size < 0 {
			total = -1
			break
		}
	}
	r := reader{skip: s.Skip, progress: func(bytes int64) { s.progress("read kB", bytes/1000, total) }}
	return r.readAll(ctx, inputs, visit)
}

// drain is that of a sorter with total strings, with progress.
func (s *Source) drain(ctx context.Context, from *sorter.Sorter, stage string, total int64, visit func([]byte) error) error {
	var done int64
	return from.Drain(ctx, func(text []byte) error {
		if done%4096 == 0 {
			s.progress(stage, done, total)
		}
		done++
		return visit(text)
	})
}

// has reports whether an input has one of the formats.
func (s *Source) has(formats ...Format) bool {
	return slices.ContainsFunc(s.Inputs, func(in Input) bool { return slices.Contains(formats, in.Format) })
}

func (s *Source) refuseText() error {
	for _, in := range s.Inputs {
		if in.Format == Text {
			return fmt.Errorf("%s is not a file of hcpe, psv, hcpe3 or saz: use idaten convert first", in.Name)
		}
	}
	return nil
}

// Format is the one that Split, Shuffle and Dedup write. All the inputs must have
// it, and it cannot be Text.
func (s *Source) Format() (Format, error) {
	if len(s.Inputs) == 0 {
		return Text, ErrNoSamples
	}
	first := s.Inputs[0]
	for _, in := range s.Inputs {
		if in.Format != first.Format {
			return Text, fmt.Errorf("%s is %v but %s is %v: use idaten convert first", first.Name, first.Format, in.Name, in.Format)
		}
	}
	return first.Format, s.refuseText()
}
