package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

func newMovesCommand() *cobra.Command {
	var input inputFlags
	var modeName, to string
	var labels bool
	cmd := &cobra.Command{
		Use:   "moves [POSITION]",
		Short: "List a position's moves",
		Long:  "List a position's moves in USI, sorted, on one line, which is empty if there are none.",
		Example: `  idaten moves startpos moves 7g7f 3c3d
  idaten moves --mode captures --to 2b startpos moves 7g7f 3c3d
  idaten moves --labels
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
				moves := list.Moves()
				slices.SortFunc(moves, func(a, b shogi.Move) int { return strings.Compare(a.String(), b.String()) })
				a := movesAnswer{SFEN: pos.SFEN(), Moves: names(moves)}
				if labels {
					return withLabels(a, moves, pos.Turn())
				}
				return a, nil
			})
		},
	}
	input.register(cmd)
	cmd.Flags().StringVar(&modeName, "mode", movegen.LegalAll.String(), "list the moves of `MODE`, such as legal, captures or checks-all")
	cmd.Flags().StringVar(&to, "to", "", "list only the moves that end on `SQUARE`, such as 5e")
	cmd.Flags().BoolVar(&labels, "labels", false, "add each move's policy label, as in 7g7f:59; in JSON, the compact one too")
	completeFlag(cmd, "mode", names(movegen.Modes())...)
	completeFlag(cmd, "to", squareNames(bitboard.All())...)
	return cmd
}

type movesAnswer struct {
	SFEN  string   `json:"sfen"`
	Moves []string `json:"moves"`
}

func (a movesAnswer) text() string { return strings.Join(a.Moves, " ") }

// labelledMoves has one label of each kind for each move.
type labelledMoves struct {
	movesAnswer
	Labels  []policy.Label        `json:"labels"`
	Compact []policy.CompactLabel `json:"compact_labels"`
}

func withLabels(a movesAnswer, moves []shogi.Move, turn shogi.Color) (answer, error) {
	labels, err := policy.AppendLabels([]policy.Label{}, moves, turn)
	if err != nil {
		return nil, err
	}
	compact, err := policy.AppendLabels([]policy.CompactLabel{}, moves, turn)
	if err != nil {
		return nil, err
	}
	return labelledMoves{a, labels, compact}, nil
}

func (a labelledMoves) text() string {
	words := make([]string, len(a.Moves))
	for i, m := range a.Moves {
		words[i] = fmt.Sprintf("%s:%d", m, a.Labels[i])
	}
	return strings.Join(words, " ")
}
