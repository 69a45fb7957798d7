package board

import "github.com/idaten-go/shogi"

// CountAlone is what [Replies.Count] adds for m, by the path that m takes there.
func (r *Replies) CountAlone(m shogi.Move) (n int, ok bool) {
	r.putOffs = 0
	if m.IsDrop() {
		n = r.sumDrops(HandUnit[m.DropType()], T.Square[m.To()], r.weights[m.To()].Moves())
	} else {
		n = r.sumBoardMoves([]shogi.Move{m})
	}
	n += r.countOthers()
	return n, len(r.rest) == 0
}
