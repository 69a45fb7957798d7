package main

import (
	"errors"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/sys/atomicfile"
	"github.com/idaten-go/shogi/kifu"
)

// gameLog is the file of a match's games. The first game replaces what it held, and
// each later one is appended, so it is whole whenever the match ends. The methods
// do nothing on nil, which is the log of a match without --out.
type gameLog struct {
	path   string
	writer *kifu.Writer
	direct *atomicfile.File // a pipe or a device, or nil
	file   *os.File         // otherwise, once it has a game
	size   int64            // of the games in file
}

// openGameLog finds out whether the file can be written, and changes nothing yet.
func openGameLog(cmd *cobra.Command, path string, openings []inputFile) (*gameLog, error) {
	switch old, _ := os.Stat(path); { // nil is no file
	case path == "":
		return nil, nil
	case path == "-":
		return nil, usagef("--out takes a file, since standard output has the result")
	case slices.ContainsFunc(openings, func(f inputFile) bool { return os.SameFile(old, statInput(cmd, f.path)) }):
		return nil, usagef("--out would replace the openings")
	}
	format, known := kifu.FormatOf(path)
	if !known {
		format = kifu.CSA
	}
	if format == kifu.USI {
		return nil, usagef("%s could not hold the scores or the results: end its name in .csa, and use convert for other formats", path)
	}
	file, err := createOutput(cmd, path, format.String())
	if err != nil {
		return nil, err
	}
	l := &gameLog{path: path}
	if l.writer = kifu.NewWriter(l, format); file.Direct() {
		l.direct = file
	} else {
		file.Discard()
	}
	return l, nil
}

func (l *gameLog) write(g *game.Game) error {
	if l == nil {
		return nil
	}
	err := l.writer.Write(g)
	if errors.As(err, new(*kifu.GameError)) {
		// An engine's words may not be in Shift_JIS. They must not cost the game.
		for i := range g.Players {
			g.Players[i].Name = toASCII(g.Players[i].Name)
		}
		end := g.Last()
		for i, comment := range end.Comments {
			end.Comments[i] = toASCII(comment)
		}
		err = l.writer.Write(g)
	}
	return err
}

func toASCII(text string) string {
	quoted := strconv.QuoteToASCII(text)
	return quoted[1 : len(quoted)-1]
}

// Write takes one whole game from the writer.
func (l *gameLog) Write(text []byte) (n int, err error) {
	switch {
	case l.direct != nil:
		return l.direct.Write(text)
	case l.file == nil:
		if err := atomicfile.Write(l.path, text); err != nil {
			return 0, err
		}
		if l.file, err = os.OpenFile(l.path, os.O_WRONLY, 0); err != nil {
			return 0, err
		}
	default:
		if _, err := l.file.WriteAt(text, l.size); err != nil { // a full disk must not leave half a game
			return 0, errors.Join(err, l.file.Truncate(l.size))
		}
	}
	l.size += int64(len(text))
	return len(text), nil
}

func (l *gameLog) close() error {
	switch {
	case l == nil:
	case l.direct != nil:
		l.direct.Discard() // which only closes it
	case l.file != nil:
		return errors.Join(l.file.Sync(), l.file.Close())
	}
	return nil
}
