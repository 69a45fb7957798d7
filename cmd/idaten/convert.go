package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/kifu"
)

// conversion is the flags of one convert command, and how it has gone.
type conversion struct {
	cmd     *cobra.Command
	to, out string
	force   bool
	flags   gameFlags
	filter  gameFilter
	fill    fillFlag
	files   []inputFile

	toTerminal bool // what is written shares the screen with the bar
	bar        *progress
	tally      tally
	dropped    []string
}

func newConvertCommand() *cobra.Command {
	c := &conversion{flags: gameFlags{orRecords: true}}
	c.cmd = &cobra.Command{
		Use:   "convert FILE... --to FORMAT",
		Short: "Convert games and training records to another format",
		Long: `Convert files, or all the game files under a folder, and say what the new format
cannot hold. A bad game is reported and left out, and the status is then 1.

--out names one file for everything, or a folder, which gets a file for each
input, or in KIF, KI2 and JKF for each game. An input is never overwritten, and a
file in a folder only with --force. A run that has nothing to write, or cannot
open an input, replaces nothing.`,
		Example: `  idaten convert meijin.kif --to csa
  idaten convert floodgate/ --to kifu --min-rating 3500 --out strong/
  idaten convert floodgate/ --to hcpe --out train.hcpe`,
		Args: needsArgument("give at least one FILE"),
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	c.cmd.Flags().StringVar(&c.to, "to", "", "write this `FORMAT`: "+strings.Join(targetFormats(), ", "))
	c.cmd.Flags().StringVar(&c.out, "out", "", "write to `PATH`, a file or a folder (default: standard output)")
	c.cmd.Flags().BoolVar(&c.force, "force", false, "replace the files that a folder given to --out has already")
	completeFlag(c.cmd, "to", targetFormats()...)
	c.flags.register(c.cmd)
	c.cmd.Flags().Lookup("format").Usage += "; or training records as " + strings.Join(recordFormats, ", ")
	c.filter.register(c.cmd)
	c.fill.register(c.cmd)
	return c.cmd
}

func targetFormats() []string {
	return slices.DeleteFunc(append(names(kifu.Formats()), recordFormats...), func(name string) bool { return name == "saz" })
}

func (c *conversion) run(args []string) error {
	c.to = strings.ToLower(strings.TrimPrefix(c.to, "."))
	toRecords := slices.Contains(recordFormats, c.to)
	format, err := kifu.ParseFormat(c.to)
	if c.to == "bod" { // which is read as KIF, but is no format of games
		return usagef("a diagram is of one position: use show --game FILE --as bod")
	}
	if err != nil && !slices.Contains(targetFormats(), c.to) {
		return usagef("give --to with one of %s", strings.Join(targetFormats(), ", "))
	}
	if c.cmd.Flags().Changed("out") && c.out == "" {
		return usagef("--out needs the name of a file or a folder")
	}
	if c.cmd.Flags().Changed("fill") && !toRecords {
		return usagef("--fill is for hcpe, psv and hcpe3: %s needs no score or result", c.to)
	}
	fromRecords := c.formatOf("") != dataset.Text // by --format
	c.files = listFiles(args, func(name string) bool {
		if fromRecords {
			return strings.EqualFold(filepath.Ext(name), "."+c.flags.format)
		}
		return c.flags.isGameFile(name) || toRecords && c.formatOf(name) != dataset.Text
	})
	c.bar = newProgress(c.cmd.ErrOrStderr(), "convert")
	out := newOutput(c, slices.ContainsFunc(args, isFolder))
	defer out.discard()
	if toRecords && out.folder {
		return usagef("training records go to one file: give --out a file's name")
	} else if err := out.checkTarget(); err != nil {
		return err
	}
	if toRecords {
		err = c.writeRecords(out)
	} else {
		err = c.writeGames(out, format)
	}
	if c.bar.clear(); err != nil {
		return err
	}
	if len(c.dropped) > 0 {
		c.notef("%s does not hold, and so drops: %s", c.to, strings.Join(c.dropped, ", "))
	}
	if c.tally.failed > 0 {
		return fmt.Errorf("%d of %d %s could not be converted", c.tally.failed, c.tally.total, c.units())
	}
	return nil
}

func (c *conversion) notef(format string, args ...any) { notef(c.cmd, c.bar, format, args...) }

// drop notes something that the target format cannot hold.
func (c *conversion) drop(items ...string) {
	for _, item := range items {
		if !slices.Contains(c.dropped, item) {
			c.dropped = append(c.dropped, item)
		}
	}
}

// writeGames writes all the files in a format of games.
func (c *conversion) writeGames(out *output, format kifu.Format) error {
	holdsMany := format == kifu.CSA || format == kifu.USI
	var w *kifu.Writer
	written := 0
	err := c.eachGame(func(g fileGame) error {
		if w == nil || out.folder && (!holdsMany || g.file != out.input) {
			if err := out.commit(); err != nil {
				return err
			}
			w, out.input = kifu.NewWriter(out, format), g.file
		}
		err := w.Write(g.Game)
		switch c.drop(w.Dropped()...); {
		case err == nil:
			written++
			return nil
		case out.folder && errors.Is(err, syscall.ENAMETOOLONG): // a longer extension, or a number, did not fit
			w = nil
		case !errors.As(err, new(*kifu.GameError)):
			return err
		}
		c.notef("%s: %v", g.place(), err)
		c.tally.failed++
		return nil
	})
	if err != nil {
		return err
	}
	if written > 0 && (format == kifu.KIF || format == kifu.KI2) && c.toTerminal {
		c.notef("%v is in Shift_JIS: to read it in a terminal, give --to %[1]vu", format)
	}
	switch {
	case written == 0 && c.tally.failed == 0:
		return out.nothingWritten()
	case written > 1 && !holdsMany && !out.folder:
		c.notef("%d games follow one another, but other programs expect one %v game a file: give --out a folder for that", written, format)
	}
	return out.commit()
}

// eachGame hands visit the good games that pass the filter, with each record as a game
// of one move, and reports the bad ones. An error that it returns ends the command.
func (c *conversion) eachGame(visit func(fileGame) error) error {
	together := len(c.files) // so that one bar covers them
	if slices.ContainsFunc(c.files, func(f inputFile) bool { return c.formatOf(f.path) != dataset.Text }) {
		together = 1
	}
	for files := range slices.Chunk(c.files, together) {
		if c.formatOf(files[0].path) != dataset.Text {
			if err := c.eachRecord(files[0], visit); err != nil {
				return err
			}
			continue
		}
		for g, err := range c.flags.read(c.cmd, files, c.bar) {
			if c.tally.count(err); isFatal(err) {
				return err
			} else if err != nil {
				c.notef("%v", err)
			} else if c.filter.keeps(g.Game) {
				if err := visit(g); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
