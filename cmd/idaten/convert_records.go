package main

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
)

// recordFormatOf returns the format of an input that holds training records, and
// "" for one that does not.
func (c *conversion) recordFormatOf(path string) string {
	if format, ok := dataset.ParseFormat(cmp.Or(c.flags.format, extensionOf(path))); ok {
		return format.String()
	}
	return ""
}

// units is what the tally has counted.
func (c *conversion) units() string {
	if slices.ContainsFunc(c.files, func(f inputFile) bool { return c.recordFormatOf(f.path) == "hcpe" || c.recordFormatOf(f.path) == "psv" }) {
		return "records or games"
	}
	return "games"
}

// gamesOfAnyFile is c.games for all the files, with each record as a game of one move.
func (c *conversion) gamesOfAnyFile() iter.Seq2[fileGame, error] {
	return func(yield func(fileGame, error) bool) {
		for files := c.files; len(files) > 0; {
			n := slices.IndexFunc(files, func(f inputFile) bool { return c.recordFormatOf(f.path) != "" })
			games := c.games(files)
			if n < 0 {
				n = len(files)
			} else if games = c.games(files[:n]); n == 0 {
				games, n = c.gamesOfRecords(files[0]), 1
			}
			for g, err := range games {
				if !yield(g, err) {
					return
				}
			}
			files = files[n:]
		}
	}
}

// gamesOfRecords reads one file. It may have millions of bad records, so only the first are named.
func (c *conversion) gamesOfRecords(file inputFile) iter.Seq2[fileGame, error] {
	return func(yield func(fileGame, error) bool) {
		in, err := sampleFiles{cmd: c.cmd, format: c.flags.format}.input(file)
		source, track := c.source(in)
		enough := errors.New("enough")
		if err == nil {
			err = source.Games(c.cmd.Context(), func(g *game.Game) error {
				if c.tally.total++; in.Format.IsSelfPlay() {
					c.drop("visits")
				} else {
					c.drop("the results of single records")
				}
				if !yield(fileGame{Game: g, file: file}, nil) {
					return enough
				}
				return nil
			})
		}
		if track.finish(); isFatal(err) {
			yield(fileGame{}, err)
		} else if err != nil && !errors.Is(err, enough) {
			c.tally.count(err)
			c.notef("%v", err)
		}
	}
}

// source applies the filters, and goes on after what is invalid.
func (c *conversion) source(inputs ...dataset.Input) (*dataset.Source, *tracker) {
	c.bar.clear()
	for i := range inputs {
		c.filter.apply(c.cmd, &inputs[i])
	}
	track := &tracker{stderr: c.cmd.ErrOrStderr()}
	source := track.source(inputs, true)
	source.Skip = func(err error) {
		if c.tally.count(err); errors.As(err, new(*kifu.ParseError)) { // each is worth mending
			notef(c.cmd, track.bar, "%v", err)
		} else {
			track.skip(err)
		}
	}
	if c.out == "" && writesToTerminal(c.cmd.OutOrStdout()) {
		source.Progress = nil
	}
	return source, track
}

// writeRecords writes all the files as hcpe, psv or hcpe3. One that cannot be read ends it.
func (c *conversion) writeRecords(w io.Writer) error {
	inputs := make([]dataset.Input, len(c.files))
	for i, file := range c.files {
		var err error
		if inputs[i], err = (sampleFiles{c.cmd, c.flags.format, &c.flags}).input(file); err != nil {
			return err
		}
	}
	source, track := c.source(inputs...)
	source.Fill = c.fill.Fill
	to, _ := dataset.ParseFormat(c.to)
	done, err := source.Convert(c.cmd.Context(), w, to)
	if track.finish(); err != nil {
		return err
	}
	c.tally.total += int(done.Read)
	c.drop(done.Dropped...)
	for _, note := range c.fill.notes(done.Gaps) {
		c.notef("%s", note)
	}
	return c.fill.leftNone(done.Gaps)
}
