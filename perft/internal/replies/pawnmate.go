package replies

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// The weights count a pawn dropped in front of our king like any other, but it
// is no reply if it mates. Mostly one look shows that it mates after none of
// our moves. The moves that leave a doubt are made.
//
// No pawn drop mates just after our king has moved, so the square that it goes to
// needs no look. We were not in check, so nothing attacked the square that it
// left. A ray could get there anew only through the square that it went to, where
// it would have made the move illegal, and the pawn attacks only that square too.
// So the king can step back, and takes the pawn if it was dropped there.

// watchPawnMate marks as mustMake the squares whose change could decide whether
// a pawn mates our king where it stands. They have a pawn in hand.
func (r *Counter) watchPawnMate() {
	b := r.b
	if b.Kings[r.us&1] == 0 {
		return
	}
	view, king := b.View(r.us), uint(b.King(r.us))
	switch front := view.Front.AndNot(r.theirs); {
	case !front.Any():
	case !front.And(r.pawnSquares).Any():
		r.mark(b.Of(r.them, shogi.Pawn).And(board.T.LineSquares[king][board.FileLine]), mustMake) // its capture opens the file
	default:
		r.mark(r.pawnMateDoubts(view, king), mustMake)
	}
}

// pawnMateDoubts is those squares when the file is open. It looks for a defence
// that outlasts our move: a stepper that takes the pawn, or a square for the king.
//
// Our move gives them no new attack, except along a ray that it unblocks. So a
// stepper that is on none of their lines to our king cannot become pinned, and a
// square that is safe with our other pieces off the board stays safe. One move
// takes away only one such stepper, or fills only one such square.
func (r *Counter) pawnMateDoubts(view *board.KingView, king uint) board.Set {
	b, front := r.b, view.Front
	worst, ours := r.worstCase(), r.occupied.AndNot(r.theirs)
	exits, lines := view.Window(ours.Not().Or(front))&^worst.reach, worst.lines
	if bits.OnesCount64(exits) > 1 {
		return board.Set{}
	}
	frontSquare := front.Walk().Square()
	takers := r.takers(frontSquare).AndNot(lines)
	switch {
	case takers.Count() > 1:
		return board.Set{}
	case front.And(ours).Any():
		return front // no pawn is dropped unless that piece leaves
	case exits != 0:
		return board.T.Square[windowSquare(king, exits)].AndNot(front)
	case takers.Any():
		return takers
	}

	// With no such defence, all moves are made that touch what a mate depends on:
	// the window, what attacks it, and what could take the pawn. After any other
	// move the pawn mates if it does now. The king's are made for that reason alone.
	passed := *b
	passed.Turn = r.them
	if passed.PawnDropMates() {
		r.unpinned--
	}
	doubts := board.T.StepAttacks[king+1][shogi.King].Or(board.T.Square[king&127]).Or(b.Near(r.us)).Or(lines)
	sight := board.Attacks(shogi.NewPiece(r.them, shogi.Knight), frontSquare, r.occupied).
		Or(board.BishopAttacks(frontSquare, r.occupied)).Or(board.RookAttacks(frontSquare, r.occupied))
	if b.Attackers(r.us, frontSquare, r.occupied).Count() > 1 { // the king is one
		return doubts.Or(sight)
	}
	// No drop can get in a taker's way, so a drop in sight matters only if it is a taker itself.
	r.front = frontSquare
	for w := sight.Walk(); w.More(); w = w.Next() {
		r.marks[w.Square()&127] |= mustMake
	}
	return doubts
}
