package diff

import (
	"errors"
	"maps"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// Extra is a move that the engine lists and the rules forbid.
type Extra struct {
	Move string `json:"move"` // as the engine wrote it
	Rule string `json:"rule"` // the one that it breaks
}

// compareMoves fills in the missing, extra and repeated moves, each in the order
// of their text, and reports whether there are any.
func (r *Report) compareMoves(pos *position.Position, ours []perft.Branch, theirs []usi.MoveCount) bool {
	listed := map[string]int{}
	for _, branch := range theirs {
		listed[branch.Move]++
	}
	legal := map[string]bool{}
	for _, branch := range ours {
		legal[branch.Move.String()] = true
		if listed[branch.Move.String()] == 0 {
			r.Missing = append(r.Missing, branch.Move)
		}
	}
	for _, move := range slices.Sorted(maps.Keys(listed)) {
		if !legal[move] {
			r.Extra = append(r.Extra, Extra{move, brokenRule(pos, move)})
		}
		if listed[move] > 1 {
			r.Repeated = append(r.Repeated, move)
		}
	}
	return len(r.Missing)+len(r.Extra)+len(r.Repeated) > 0
}

// brokenRule says why text is not that of a legal move.
func brokenRule(pos *position.Position, text string) string {
	if m, err := shogi.ParseMove(text); err == nil {
		if illegal, ok := errors.AsType[*position.IllegalMoveError](pos.Clone().Play(m)); ok {
			return illegal.Reason
		}
	}
	return "it is not a move in USI notation"
}

// suspects returns the moves for which the engine does not give our count.
func suspects(ours []perft.Branch, theirs []usi.MoveCount) (moves []shogi.Move) {
	for _, branch := range ours {
		if !slices.Contains(theirs, usi.MoveCount{Move: branch.Move.String(), Nodes: branch.Nodes}) {
			moves = append(moves, branch.Move)
		}
	}
	return moves
}
