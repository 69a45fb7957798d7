package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/kifu"
)

// recordFormats are the extensions of training records.
var recordFormats = []string{"hcpe", "psv", "hcpe3", "saz"}

const recordFormatList = "hcpe, psv, hcpe3 or saz"

// stdinName is the input "-" in messages.
const stdinName = "standard input"

// sampleFiles says how to read files of training data.
type sampleFiles struct {
	cmd *cobra.Command
	// format is that of every file, or "" to go by each one's name.
	format string
	// games is nil unless files of games are taken too.
	games *gameFlags
}

func (s sampleFiles) knows(format string) bool {
	_, isRecords := dataset.ParseFormat(format)
	_, err := kifu.ParseFormat(format)
	return isRecords || s.games != nil && err == nil
}

func (s sampleFiles) known() string {
	if s.games == nil {
		return recordFormatList
	}
	return "hcpe, psv, hcpe3, saz, csa, kif, ki2, jkf or usi"
}

func extensionOf(path string) string { return strings.TrimPrefix(filepath.Ext(path), ".") }

// inputs describes the files and, if games are taken, those under each folder.
func (s sampleFiles) inputs(paths []string) (inputs []dataset.Input, err error) {
	if s.format != "" && !s.knows(s.format) {
		return nil, usagef("--format must be %s, not %.32q", s.known(), s.format)
	}
	if i := slices.IndexFunc(paths, isFolder); i >= 0 && s.games == nil {
		return nil, fmt.Errorf("%s is a folder: name the files in it", paths[i])
	}
	for _, file := range listFiles(paths, func(name string) bool {
		return s.knows(extensionOf(name)) && (s.format == "" || strings.EqualFold(s.format, extensionOf(name)))
	}) {
		in, err := s.input(file)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

func (s sampleFiles) input(file inputFile) (dataset.Input, error) {
	in := dataset.Input{Name: file.path, Size: file.size, Open: func() (io.ReadCloser, error) { return os.Open(file.path) }}
	if file.size < 0 {
		in.Open = func() (io.ReadCloser, error) { return openInput(s.cmd, file.path) }
	}
	if file.path == "-" {
		in.Name = stdinName
	}
	name := cmp.Or(s.format, extensionOf(file.path))
	if file.err != nil {
		return in, fileError(file.path, file.err)
	} else if !s.knows(name) {
		return in, usagef("cannot tell the format of %s from its name: give --format %s", in.Name, s.known())
	}
	if format, err := kifu.ParseFormat(name); err == nil {
		in.Games, in.MayListPositions = s.gameReader(file, format), format == kifu.USI
	}
	in.Format, _ = dataset.ParseFormat(name)
	return in, nil
}

func (s sampleFiles) gameReader(file inputFile, format kifu.Format) func(io.Reader) dataset.GameReader {
	var once sync.Once // a file may be read twice, and is named once
	note := func(text string) { once.Do(func() { notef(s.cmd, nil, "%s", text) }) }
	return func(source io.Reader) dataset.GameReader { return s.games.newReader(source, file, format, note) }
}

// apply has the filter choose among the games of the inputs. It leaves that undone
// if the filter keeps all, as turning self-play into games takes time.
func (f *gameFilter) apply(cmd *cobra.Command, inputs []dataset.Input) {
	for i, in := range inputs {
		switch filters := f.minRating > 0 || f.maxRating > 0 || f.minMoves > 0 || f.hasMaxMoves || f.endings != nil; {
		case filters && in.Format.Unit() == "record":
			notef(cmd, nil, "%s: all of its records are taken, since the filters choose only among games", in.Name)
		case filters:
			inputs[i].Keep = f.keeps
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

// newSource returns a source of the inputs, and the tracker that it reports to.
func newSource(cmd *cobra.Command, inputs []dataset.Input, skipInvalid bool) (*dataset.Source, *tracker) {
	t := &tracker{stderr: cmd.ErrOrStderr()}
	s := &dataset.Source{Inputs: inputs, Progress: t.set}
	if skipInvalid {
		s.Skip = t.skip
	}
	return s, t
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
