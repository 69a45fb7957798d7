package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/book"
	"github.com/idaten-go/shogi/position"
)

func newBookCommand() *cobra.Command {
	var input inputFlags
	var sorted bool
	cmd := &cobra.Command{
		Use:   "book FILE [POSITION]",
		Short: "Show a position's moves in an opening book",
		Long: `Show the legal moves that a YaneuraOu .db book has for a position, or for the
same position from the other side. Each line is a move, the expected reply, the
score, the depth and the count, with "none" for what the book leaves out.`,
		Example: `  idaten book standard_book.db
  idaten book standard_book.db --json startpos moves 7g7f`,
		Args: needsArgument("name the book's FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" && input.file == "-" {
				return usagef("the book and --file cannot both be standard input")
			}
			b, err := interruptible(cmd.Context(), func() (*book.Book, error) {
				if args[0] == "-" {
					return book.Read(cmd.Context(), cmd.InOrStdin())
				}
				if sorted {
					return book.OpenSorted(cmd.Context(), args[0])
				}
				return book.Open(cmd.Context(), args[0])
			})
			if err != nil {
				return giveUp(cmd, input.json, 0, err)
			}
			defer b.Close() //nolint:errcheck // only read
			return input.answerPositions(cmd, args[1:], func(pos *position.Position) (answer, error) {
				moves, err := b.Lookup(pos)
				if err != nil {
					return nil, err
				}
				return newBookAnswer(pos, moves, input.file != ""), nil
			})
		},
	}
	input.register(cmd)
	cmd.Flags().BoolVar(&sorted, "sorted", false, "vouch that a large book is sorted by SFEN, and do not read it through first")
	cmd.ValidArgsFunction = nil // the first argument is a file
	return cmd
}

type bookAnswer struct {
	SFEN  string     `json:"sfen"`
	Moves []bookMove `json:"moves"`

	lines   []string
	oneLine bool
}

// bookMove has null for what the book leaves out.
type bookMove struct {
	Move   string  `json:"move"`
	Ponder *string `json:"ponder"`
	Score  *int    `json:"score"`
	Depth  *int    `json:"depth"`
	Count  *uint64 `json:"count"`
}

func newBookAnswer(pos *position.Position, moves []book.Move, oneLine bool) bookAnswer {
	a := bookAnswer{SFEN: pos.SFEN(), Moves: []bookMove{}, lines: names(moves), oneLine: oneLine}
	for _, m := range moves {
		a.Moves = append(a.Moves, bookMove{
			m.Move.String(), valueIf(m.Ponder != shogi.NoMove, m.Ponder.String()),
			valueIf(m.HasScore, m.Score), valueIf(m.HasDepth, m.Depth), valueIf(m.HasCount, m.Count),
		})
	}
	return a
}

func (a bookAnswer) text() string { return cmp.Or(joinFacts(a.lines, a.oneLine), "not in the book") }
