package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/sys/atomicfile"
	"github.com/idaten-go/shogi/kifu"
)

// formatOf returns the format of an input that holds training records, and Text for any other.
func (c *conversion) formatOf(path string) dataset.Format {
	format, _ := dataset.ParseFormat(cmp.Or(c.flags.format, extensionOf(path)))
	return format
}

// units is what the tally has counted.
func (c *conversion) units() string {
	if slices.ContainsFunc(c.files, func(f inputFile) bool { return c.formatOf(f.path).Unit() == "record" }) {
		return "records or games"
	}
	return "games"
}

// eachRecord is eachGame for one file of records. It may have millions of bad ones, so only the first are named.
func (c *conversion) eachRecord(file inputFile, visit func(fileGame) error) (stop error) {
	in, err := sampleFiles{cmd: c.cmd, format: c.flags.format}.input(file)
	source, track := c.source(in)
	if err == nil {
		err = source.Games(c.cmd.Context(), func(g *game.Game) error {
			if c.tally.total++; in.Format.IsSelfPlay() {
				c.drop("visits")
			} else {
				c.drop("the results of single records")
			}
			stop = visit(fileGame{Game: g, file: file})
			return stop
		})
	}
	if track.finish(); err == nil || stop != nil || isFatal(err) {
		return err
	}
	c.tally.count(err)
	c.notef("%v", err)
	return nil
}

// source applies the filters, and goes on after what is invalid.
func (c *conversion) source(inputs ...dataset.Input) (*dataset.Source, *tracker) {
	c.bar.clear()
	c.filter.apply(c.cmd, inputs)
	source, track := newSource(c.cmd, inputs, true)
	source.Skip = func(err error) {
		if c.tally.count(err); errors.As(err, new(*kifu.ParseError)) { // each is worth mending
			notef(c.cmd, track.bar, "%v", err)
		} else {
			track.skip(err)
		}
	}
	if c.toTerminal {
		source.Progress = nil
	}
	return source, track
}

// writeRecords writes all the files as hcpe, psv or hcpe3. One that cannot be read ends it.
func (c *conversion) writeRecords(out *output) error {
	if err := out.open(); err != nil { // before the work, which may be long
		return err
	}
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
	done, err := source.Convert(c.cmd.Context(), out, to)
	if track.finish(); err != nil {
		return err
	}
	c.tally.total += int(done.Read)
	c.drop(done.Dropped...)
	for _, note := range c.fill.notes(done.Gaps) {
		c.notef("%s", note)
	}
	if err := c.fill.leftNone(done.Gaps); err != nil || c.tally.failed > 0 && c.tally.failed == c.tally.total {
		return err
	}
	if err = out.commit(); errors.Is(err, atomicfile.ErrEmpty) {
		return out.nothingWritten()
	}
	return err
}
