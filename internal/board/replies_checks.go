package board

// answers counts their replies to a check, other than the king's moves, unless
// one of them may be a pawn-drop mate.
//
// Nothing answers two checks. One is answered by taking the checker, or by a
// move or a drop between it and the king. A pinned piece does neither: it has to
// stay on its own line, which meets the check's only at the king.
func (r *Replies) answers(to uint) (n ReplyCount, ok bool) {
	o := &r.outcome
	if o.checks > 1 {
		return 0, true
	}
	movers := r.theirs.AndNot(T.Square[to&127]).AndNot(o.pinned)
	n = r.arrivals(o.checker, o.occupied, movers)
	n += n.captures()

	between := Between(r.enemyKing.square, o.checker)
	if !between.Any() {
		return n, true
	}
	pawnDrops := between.And(r.pawnSquares.Or(r.openedFile(to)))
	if pawnDrops.And(r.b.View(r.us).Front).Any() {
		return 0, false
	}
	n += ReplyCount(pawnDrops.Count())
	for w := between.Walk(); w.More(); w = w.Next() {
		n += r.arrivals(w.Square(), o.occupied, movers) + r.drops[0][w.Square()%9]
	}
	return n, true
}
