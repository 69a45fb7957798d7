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
	mode, to := movegen.LegalAll, shogi.NoSquare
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
			if to != shogi.NoSquare {
				mode = mode.To(to)
			}
			var list movegen.List
			texts := make([]string, 1<<16) // of the moves met so far
			return input.answerPositions(cmd, args, func(pos *position.Position) (answer, error) {
				movegen.Generate(pos, mode, &list)
				moves := list.Moves()
				sortAsText(moves)
				a := movesAnswer{Moves: make([]string, len(moves))}
				for i, m := range moves {
					if texts[m] == "" {
						texts[m] = m.String()
					}
					a.Moves[i] = texts[m]
				}
				if input.json {
					a.SFEN = pos.SFEN()
				}
				if labels {
					return withLabels(a, moves, pos.Turn())
				}
				return a, nil
			})
		},
	}
	input.register(cmd)
	parsedFlag(cmd, &mode, "mode", "list the moves of `MODE`, such as legal, captures or checks-all (default legal-all)", movegen.ParseMode, names(movegen.Modes())...)
	parsedFlag(cmd, &to, "to", "list only the moves that end on `SQUARE`, such as 5e", shogi.ParseSquare, squareNames(bitboard.All())...)
	cmd.Flags().BoolVar(&labels, "labels", false, "add each move's policy label, as in 7g7f:59; in JSON, the compact one too")
	return cmd
}

// dropOrder is each type's place among the letters B G L N P R S.
var dropOrder = [8]uint32{shogi.Bishop: 0, shogi.Gold: 1, shogi.Lance: 2, shogi.Knight: 3, shogi.Pawn: 4, shogi.Rook: 5, shogi.Silver: 6}

// sortAsText puts moves in the order of their USI text without writing it.
// Squares are numbered in the order of their names, and letters follow digits.
func sortAsText(moves []shogi.Move) {
	keys := make([]uint32, len(moves))
	for i, m := range moves {
		origin := uint32(m.From())
		if m.IsDrop() {
			origin = shogi.NumSquares + dropOrder[m.DropType()]
		}
		// The move itself comes last: its promotion is its highest bit.
		keys[i] = origin<<24 | uint32(m.To())<<16 | uint32(m)
	}
	slices.Sort(keys)
	for i, key := range keys {
		moves[i] = shogi.Move(key)
	}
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
