package main

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/lines"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

var recordFormatNames = []string{"hcpe", "psv", "hcpe3", "saz"}

// sampleInput describes a file of training data, whose format is the one named or,
// if none is, that of its extension. Files of games are refused unless withGames is set.
func sampleInput(cmd *cobra.Command, path, format string, withGames bool) (samples.Input, error) {
	in := samples.Input{Name: path, Size: -1, Open: func() (io.ReadCloser, error) { return openInput(cmd, path) }}
	known := samples.RecordFormats
	if withGames {
		known = "hcpe, psv, hcpe3, saz or usi"
	}
	setFormat := func(name string) (ok bool) {
		if in.Format, ok = samples.ParseFormat(name); ok || !withGames {
			return ok
		}
		in.Games, in.ListsPositions = usiGames, true
		return slices.Contains([]string{"usi", "txt", "sfen"}, strings.ToLower(name))
	}
	if format != "" && !setFormat(format) {
		return in, usagef("--format must be %s, not %.32q", known, format)
	}
	if path == "-" {
		in.Name = "standard input"
	} else if info, err := os.Stat(path); err != nil {
		return in, err
	} else if info.IsDir() {
		return in, fmt.Errorf("%s is a folder: name the files in it", path)
	} else if info.Mode().IsRegular() {
		in.Size, in.Open = info.Size(), func() (io.ReadCloser, error) { return os.Open(path) }
	}
	if format == "" && !setFormat(strings.TrimPrefix(filepath.Ext(path), ".")) {
		return in, usagef("cannot tell the format of %s from its name: give --format %s", in.Name, known)
	}
	return in, nil
}

func sampleInputs(cmd *cobra.Command, paths []string, format string, withGames bool) ([]samples.Input, error) {
	inputs := make([]samples.Input, len(paths))
	for i, path := range paths {
		var err error
		if inputs[i], err = sampleInput(cmd, path, format, withGames); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

func usiGames(r io.Reader) iter.Seq2[*game.Game, error] {
	return func(yield func(*game.Game, error) bool) {
		for line, err := range lines.All(r) {
			var pos *position.Position
			if err == nil {
				pos, err = position.Parse(line.Text)
			} else if !errors.Is(err, lines.ErrTooLong) {
				yield(nil, err)
				return
			}
			if err != nil && !yield(nil, samples.Invalid{Err: fmt.Errorf("line %d: %w", line.Number, err)}) || err == nil && !yield(game.New(pos), nil) {
				return
			}
		}
	}
}

// maxSkippedShown is how many of the skipped records are named.
const maxSkippedShown = 10

// tracker shows on standard error how a long reading goes, and what it skips.
type tracker struct {
	stderr  io.Writer
	stage   string
	bar     *progress
	skipped int64
}

// set moves the bar, or starts another if the stage is new.
func (t *tracker) set(stage string, done, total int64) {
	if stage != t.stage {
		t.bar.clear()
		t.stage, t.bar = stage, newProgress(t.stderr, stage)
		t.bar.set(0, total)
	}
	t.bar.set(done, total)
}

func (t *tracker) skip(err error) {
	if t.skipped++; t.skipped <= maxSkippedShown {
		t.bar.clear()
		fmt.Fprintf(t.stderr, "Skipped %v\n", err)
	}
}

// reader returns one that reports to t, in kilobytes.
func (t *tracker) reader(inputs []samples.Input, skipInvalid bool) samples.Reader {
	var total int64
	for _, in := range inputs {
		if total += in.Size / 1000; in.Size < 0 {
			total = -1
			break
		}
	}
	r := samples.Reader{Progress: func(bytes int64) { t.set("read kB", bytes/1000, total) }}
	if skipInvalid {
		r.Skip = t.skip
	}
	return r
}

// finish takes the bar away, and accounts for what was skipped but not named. It
// may be called again.
func (t *tracker) finish(notes ...string) {
	t.bar.clear()
	if t.skipped > maxSkippedShown {
		notes = slices.Insert(notes, 0, fmt.Sprintf("Skipped %d more", t.skipped-maxSkippedShown))
	}
	for _, note := range notes {
		fmt.Fprintln(t.stderr, note)
	}
	t.stderr, t.bar = io.Discard, nil
}

// countOf writes a number of things, such as "1 sample" or "2 samples".
func countOf(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
