package replies

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// CountAlone is what [Counter.Count] adds for m, by the path that m takes there.
func (r *Counter) CountAlone(m shogi.Move) (n int, ok bool) {
	r.putOffs = 0
	if m.IsDrop() {
		n = r.sumDrops(board.HandUnit[m.DropType()], board.T.Square[m.To()], r.weights[m.To()].Moves())
	} else {
		n = r.sumBoardMoves([]shogi.Move{m})
	}
	n += r.countOthers()
	return n, len(r.rest) == 0
}
