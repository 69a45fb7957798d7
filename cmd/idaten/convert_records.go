package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
)

// recordFormatOf returns the format of an input that holds training records, and
// "" for one that does not.
func (c *conversion) recordFormatOf(path string) string {
	if format, ok := samples.ParseFormat(cmp.Or(c.flags.format, extensionOf(path))); ok {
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

// An itemVisitor takes a record or a game, its file and, if that is text, its line.
type itemVisitor func(item *samples.Item, file inputFile, line int) error

// items hands visit what each file holds, and reports what is bad. An error from
// visit ends the command, unless it is samples.Invalid.
func (c *conversion) items(visit itemVisitor) error {
	for files := c.files; len(files) > 0; {
		n, read := 1, c.recordItems
		if c.recordFormatOf(files[0].path) == "" {
			for read = c.gameItems; n < len(files) && c.recordFormatOf(files[n].path) == ""; {
				n++
			}
		}
		if err := read(files[:n], visit); err != nil {
			return err
		}
		files = files[n:]
	}
	return nil
}

func (c *conversion) gameItems(files []inputFile, visit itemVisitor) error {
	var item samples.Item
	in := new(samples.Input)
	for g, err := range c.games(files) {
		if err != nil {
			return err
		}
		if in.Name != g.file.path {
			format, _ := c.flags.formatOf(g.file.path) // the game was read in it
			in = &samples.Input{Name: g.file.path, ListsPositions: format == kifu.USI}
		}
		item.SetGame(in, g.Game)
		if err := visit(&item, g.file, g.line); errors.As(err, new(samples.Invalid)) {
			c.reject(g, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// recordItems reads one file. It may have millions of bad records, so only the first are named.
func (c *conversion) recordItems(files []inputFile, visit itemVisitor) error {
	in, err := sampleFiles{cmd: c.cmd, format: c.flags.format}.input(files[0])
	c.bar.clear()
	c.filter.apply(c.cmd, &in)
	track := &tracker{stderr: c.cmd.ErrOrStderr()}
	defer track.finish()
	reader := track.reader([]samples.Input{in}, true)
	if c.out == "" && writesToTerminal(c.cmd.OutOrStdout()) {
		reader.Progress = nil
	}
	var fatal error
	if err == nil {
		err = reader.Read(c.cmd.Context(), []samples.Input{in}, func(item *samples.Item) error {
			if fatal = visit(item, files[0], 0); errors.As(fatal, new(samples.Invalid)) {
				track.skip(fmt.Errorf("%s: %s %d: %w", in.Name, in.Format.Unit(), item.Number, fatal))
				fatal = nil
			} else {
				c.tally.total++
			}
			return fatal
		})
	}
	c.tally.total, c.tally.failed = c.tally.total+int(track.skipped), c.tally.failed+int(track.skipped)
	if err == nil || fatal != nil || isFatal(err) {
		return err
	}
	track.bar.clear()
	c.tally.count(err)
	c.notef("%v", err)
	return nil
}

// gamesOfAnyFile is c.games for all the files, with each record as a game of one move.
func (c *conversion) gamesOfAnyFile() iter.Seq2[fileGame, error] {
	return func(yield func(fileGame, error) bool) {
		enough := errors.New("enough")
		err := c.items(func(item *samples.Item, file inputFile, line int) error {
			if format := item.Input.Format; format.HasVisits() {
				c.drop("visits")
			} else if format != samples.Text {
				c.drop("the results of single records")
			}
			if !yield(fileGame{item.AsGame(), file, line}, nil) {
				return enough
			}
			return nil
		})
		if err != nil && !errors.Is(err, enough) {
			yield(fileGame{}, err)
		}
	}
}

// writeRecords writes all the files as hcpe, psv or hcpe3.
func (c *conversion) writeRecords(w io.Writer) error {
	to, _ := samples.ParseFormat(c.to)
	out := bufio.NewWriter(w)
	var gaps samples.Gaps
	var data []byte
	err := c.items(func(item *samples.Item, _ inputFile, _ int) (err error) {
		if data, err = c.appendItem(data[:0], item, to, &gaps); err != nil {
			return samples.Invalid{Err: err}
		}
		_, err = out.Write(data)
		return err
	})
	if err != nil {
		return err
	}
	for _, note := range gaps.Notes(true) {
		c.notef("%s", note)
	}
	return out.Flush()
}

// appendItem appends a whole record or game in the format to, and notes what that loses.
func (c *conversion) appendItem(dst []byte, item *samples.Item, to samples.Format, gaps *samples.Gaps) ([]byte, error) {
	switch from := item.Input.Format; {
	case from == to:
		return item.AppendBytes(dst)
	case from == samples.Text:
		c.dropAnnotations(item.Game)
	case from == samples.PSV:
		c.drop("move numbers")
	case from == samples.SAZ2 && to == samples.HCPE3:
		c.drop("the details of each search, other than its score and visits")
	case from.HasVisits():
		c.drop("visits")
	}
	err := gaps.Visit(item, func(pos *position.Position, s *samples.Sample) (err error) {
		if to == samples.PSV && s.Flags != 0 {
			c.drop("the flags of results")
		} else if to == samples.HCPE3 && s.Move.IsSpecial() {
			c.drop("samples without a move")
		}
		if to != samples.HCPE3 {
			dst, err = to.Codes().Append(dst, pos, s.Record)
		}
		return err
	})
	if err != nil || to != samples.HCPE3 {
		return dst, err
	}
	g, err := item.ToHCPE3()
	if err != nil || len(g.Moves) == 0 {
		return dst, err
	}
	return g.AppendBinary(dst)
}

// dropAnnotations notes what a game has beyond its main line, scores and result.
func (c *conversion) dropAnnotations(g *game.Game) {
	dropIf := func(has bool, what string) {
		if has {
			c.drop(what)
		}
	}
	dropIf(g.Players != [2]game.Player{} || len(g.Headers) > 0, "players and headers")
	for n := &g.Root; ; n = n.Next[0] {
		dropIf(n.HasTime, "times")
		dropIf(len(n.Comments) > 0, "comments")
		dropIf(len(n.Next) > 1, "variations")
		dropIf(n.Foul, "fouls")
		if len(n.Next) == 0 {
			return
		}
	}
}
