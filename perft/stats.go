package perft

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/movegen"
)

// addStats adds the counts of a depth of at most tailDepth to sum.
func (w *walker) addStats(depth int, sum *Counts) {
	switch {
	case depth == 0:
		sum.Nodes++
	case depth == 1:
		w.addLastMoves(sum)
	case w.tail.leaves == Count && w.sorter.Prepare(board.Of(&w.pos)):
		w.addSharedReplies(sum)
	default:
		for _, m := range w.moves(depth) {
			w.pos.Do(m)
			w.addLastMoves(sum)
			w.pos.Undo()
		}
	}
}

// addSharedReplies adds the last two plies. It makes a move only for what its
// replies do not share with the replies to a pass.
func (w *walker) addSharedReplies(sum *Counts) {
	pos := &w.pos
	if w.sorter.MayCheck() {
		pos.Do(shogi.NullMove)
		checks := w.checks()
		pos.Undo()
		w.sorter.Watch(checks)
	}
	s := w.sorter.Sort(w.moves(tailDepth))
	sum.add(&Counts{Nodes: s.Replies, Captures: s.Captures, Promotions: s.Promotions, Checks: s.Checks, Mates: s.Mates}, 1)
	for _, m := range s.OtherChecks {
		pos.Do(m)
		w.addChecks(sum)
		pos.Undo()
	}
	for _, m := range s.Rest {
		pos.Do(m)
		w.addLastMoves(sum)
		pos.Undo()
	}
}

// addLastMoves sorts the legal moves into kinds. Short of Play, it makes none.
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
	w.addChecks(sum)
}

// checks is the legal checks of the position, valid until the next list of last moves.
func (w *walker) checks() []shogi.Move {
	list := &w.plies[1].list
	movegen.Generate(&w.pos, movegen.LegalChecksAll, list)
	return list.Moves()
}

// addChecks adds the checks of the position, and the mates among them.
func (w *walker) addChecks(sum *Counts) {
	checks := w.checks()
	sum.Checks += uint64(len(checks))
	sum.Mates += board.Of(&w.pos).CountMates(checks)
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
