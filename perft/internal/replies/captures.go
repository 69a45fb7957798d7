package replies

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// captureChange is what a capture does to their moves on its destination.
//
// The square stays occupied, so no ray grows or shrinks there, and it takes no
// drop before or after. Three things change. The captured piece's own moves go.
// Their other pieces, which could not go to a square of their own side, now can.
// And a pawn's file opens to drops.
//
// The square that the move leaves adds its weight as for a quiet move. That is
// wrong only if the captured piece's own ray ended there, which [Counter.after]
// rules out first.
func (r *Counter) captureChange(to uint) tally {
	captured, occupied := r.b.Squares[to&127], r.outcome.occupied
	n := r.arrivals(to, occupied, r.theirs.AndNot(board.T.Square[to&127]))
	n += n.captures()

	open := r.theirs.Not().Half(to)
	n -= stepsOf(captured, to, open)
	if r.wantsCaptures {
		n -= stepsOf(captured, to, open&occupied.Half(to)).captures()
	}
	if slideDirections[captured&31] != 0 {
		n -= r.weights[to&127]
	}

	if opened := r.openedFile(to); opened.Any() {
		n += tally(opened.AndNot(occupied).Count())
	}
	return n
}

// openedFile is where they may drop a pawn only once we have moved to sq.
func (r *Counter) openedFile(sq uint) board.Set {
	if r.b.Squares[sq&127].Type() != shogi.Pawn || r.b.Hands[r.them&1]&board.PawnsInHand == 0 {
		return board.Set{}
	}
	return board.T.LineSquares[sq][board.FileLine].AndNot(board.T.Forward[r.them&1].Far[1])
}
