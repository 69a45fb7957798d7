package replies

import "github.com/idaten-go/shogi/internal/core/board"

// answers counts their replies to a check, other than the king's moves.
//
// Nothing answers two checks. One is answered by taking the checker, or by a
// move or a drop between it and the king. A pinned piece does neither: it has to
// stay on its own line, which meets the check's only at the king.
//
// A pawn dropped between does not mate our king. Of the moves that are counted
// here, the only ones that allow that mate touch no line through the pawn's
// square, so they give no check across it.
func (r *Counter) answers(to uint) (n tally) {
	o := &r.outcome
	if o.checks > 1 {
		return 0
	}
	movers := r.theirs.AndNot(board.T.Square[to&127]).AndNot(o.pinned)
	n = r.arrivals(o.checker, o.occupied, movers)
	n += n.captures()

	between := board.Between(r.enemyKing.square, o.checker)
	if !between.Any() {
		return n
	}
	n += tally(between.And(r.pawnSquares.Or(r.openedFile(to))).Count())
	for w := between.Walk(); w.More(); w = w.Next() {
		n += r.arrivals(w.Square(), o.occupied, movers) + r.drops[0][w.Square()%9]
	}
	return n
}
