package main

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

func newGamesCommand() *cobra.Command {
	var flags gameFlags
	var filter gameFilter
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "games FILE...",
		Short: "List the games in files and folders",
		Long: `Read and check game records in KIF, KI2, CSA, JKF or USI, and print a line for
each game: its file and line, Black, White, the number of moves, the ending and
the winner, separated by tabs. A FILE may be a folder, or - for standard input.`,
		Example: `  idaten games meijin.kif
  idaten games floodgate/ --min-rating 3500 --ending resignation,mate --json`,
		Args: needsArgument("give at least one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error { return listGames(cmd, args, &flags, &filter, asJSON) },
	}
	flags.register(cmd)
	filter.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a line")
	return cmd
}

func listGames(cmd *cobra.Command, paths []string, flags *gameFlags, filter *gameFilter, asJSON bool) error {
	var games tally
	bar, out := newProgress(cmd.ErrOrStderr(), "games"), cmd.OutOrStdout()
	sharesScreen := writesToTerminal(out)
	for g, err := range flags.read(cmd, listFiles(paths, flags.isGameFile), bar) {
		var a answer
		switch games.count(err); {
		case isFatal(err):
			return err
		case err != nil:
			a = badGame{badInput{err.Error(), g.line}, g.file.path}
		case filter.keeps(g.Game):
			a = describeGame(g, asJSON)
		default:
			continue
		}
		if sharesScreen {
			bar.clear()
		}
		if err := printAnswer(out, a, asJSON); err != nil {
			return err
		}
	}
	return games.err()
}

type badGame struct {
	badInput
	File string `json:"file"`
}

func (b badGame) text() string { return printable(b.badInput.text()) }

type gameAnswer struct {
	File        string   `json:"file"`
	Line        int      `json:"line"`
	SFEN        string   `json:"sfen"`
	Moves       []string `json:"moves"`
	Foul        *string  `json:"foul"`
	AllMoves    int      `json:"all_moves"`
	Ending      *string  `json:"ending"`
	Winner      *string  `json:"winner"`
	Black       *string  `json:"black"`
	White       *string  `json:"white"`
	BlackRating *float64 `json:"black_rating"`
	WhiteRating *float64 `json:"white_rating"`

	length int
}

// describeGame leaves out what only JSON shows, unless it is asked for all.
func describeGame(g fileGame, all bool) gameAnswer {
	black, white := g.Players[shogi.Black], g.Players[shogi.White]
	a := gameAnswer{
		File: g.file.path, Line: g.line, length: g.Len(),
		Black: ifKnown(black.Name), White: ifKnown(white.Name),
		BlackRating: ifKnown(black.Rating), WhiteRating: ifKnown(white.Rating),
	}
	if a.Ending, a.Winner = outcomeNames(g.Outcome()); !all {
		return a
	}
	a.SFEN, a.Moves = g.Start.SFEN(), make([]string, a.length)
	for ply, n := range g.MainLine() {
		a.Moves[ply] = n.Move.String()
	}
	if foul, ok := g.Foul(); ok {
		a.Foul = new(foul.String())
	}
	for n := range g.All() {
		if n.Move != shogi.EndMove {
			a.AllMoves++
		}
	}
	return a
}

func (a gameAnswer) text() string {
	return fmt.Sprintf("%s:%d\t%s\t%s\t%d\t%s\t%s", printable(a.File), a.Line,
		printable(orDash(a.Black)), printable(orDash(a.White)), a.length, orDash(a.Ending), orDash(a.Winner))
}

// outcomeNames returns nil for what is unknown.
func outcomeNames(o game.Outcome) (ending, winner *string) {
	return valueIf(o.Ending != game.UnknownEnding, o.Ending.String()), valueIf(o.Winner != game.UnknownWinner, o.Winner.String())
}

// ifKnown returns nil for the zero value.
func ifKnown[T comparable](value T) *T { return valueIf(value != *new(T), value) }

func orDash(text *string) string {
	if text == nil {
		return "-"
	}
	return *text
}

// printable keeps a name from adding a column or a line, or steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
