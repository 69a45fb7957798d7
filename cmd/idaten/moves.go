package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func newMovesCommand() *cobra.Command {
	var input inputFlags
	var modeName, to string
	cmd := &cobra.Command{
		Use:   "moves [POSITION]",
		Short: "List a position's moves",
		Long:  "List a position's moves in USI, sorted, on one line, which is empty if there are none.",
		Example: `  idaten moves startpos moves 7g7f 3c3d
  idaten moves --mode captures --to 2b startpos moves 7g7f 3c3d
  idaten moves --file positions.sfen --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			mode, err := movegen.ParseMode(modeName)
			if err != nil {
				return usagef("--mode: %w", err)
			}
			if cmd.Flags().Changed("to") {
				sq, err := shogi.ParseSquare(to)
				if err != nil {
					return usagef("--to: %w", err)
				}
				mode = mode.To(sq)
			}
			var list movegen.List
			return input.answerPositions(cmd, args, func(pos *position.Position) (answer, error) {
				movegen.Generate(pos, mode, &list)
				moves := names(list.Moves())
				slices.Sort(moves)
				return movesAnswer{SFEN: pos.SFEN(), Moves: moves}, nil
			})
		},
	}
	input.register(cmd)
	cmd.Flags().StringVar(&modeName, "mode", movegen.LegalAll.String(), "list the moves of `MODE`, such as legal, captures or checks-all")
	cmd.Flags().StringVar(&to, "to", "", "list only the moves that end on `SQUARE`, such as 5e")
	completeFlag(cmd, "mode", names(movegen.Modes())...)
	completeFlag(cmd, "to", squareNames(bitboard.All())...)
	return cmd
}

type movesAnswer struct {
	SFEN  string   `json:"sfen"`
	Moves []string `json:"moves"`
}

func (a movesAnswer) text() string { return strings.Join(a.Moves, " ") }
