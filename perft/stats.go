package perft

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

// addStats adds the counts of a depth of at most tailDepth to sum.
func (w *walker) addStats(depth int, sum *Counts) {
	switch depth {
	case 0:
		sum.Nodes++
	case 1:
		w.addLastMoves(sum)
	default:
		for _, m := range w.moves(depth) {
			w.pos.Do(m)
			w.addStats(depth-1, sum)
			w.pos.Undo()
		}
	}
}

// addLastMoves sorts the legal moves into kinds. Short of Play, it makes only the checks.
func (w *walker) addLastMoves(sum *Counts) {
	pos, moves := &w.pos, w.moves(1)
	if w.tail.leaves == Play {
		for _, m := range moves {
			pos.Do(m)
			w.addLastMove(sum)
			pos.Undo()
		}
		return
	}
	var captures, promotions uint64
	for _, m := range moves {
		captures += (uint64(pos.Piece(m.To())) + 255) >> 8 // 1 for any piece, without a branch
		promotions += uint64(m >> 15)
	}
	sum.Nodes += uint64(len(moves))
	sum.Captures += captures
	sum.Promotions += promotions

	checks := &w.plies[1].list
	movegen.Generate(pos, movegen.LegalChecksAll, checks)
	sum.Checks += uint64(checks.Len())
	for _, m := range checks.Moves() {
		pos.Do(m)
		if movegen.IsMated(pos) {
			sum.Mates++
		}
		pos.Undo()
	}
}

// addLastMove counts the move that was just made.
func (w *walker) addLastMove(sum *Counts) {
	sum.Nodes++
	if w.pos.Captured() != shogi.NoPiece {
		sum.Captures++
	}
	if w.pos.LastMove().IsPromotion() {
		sum.Promotions++
	}
	if w.pos.InCheck() {
		sum.Checks++
		if movegen.IsMated(&w.pos) {
			sum.Mates++
		}
	}
}
