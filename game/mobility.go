package game

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/position"
)

// surelyHasMove finds a legal move in most positions for a small part of what
// generating one costs. When it returns false, there may still be one.
func surelyHasMove(pos *position.Position) bool {
	// Position.InCheck does less work, but its branches are guessed wrongly so often
	// in a random game that it takes longer.
	b := board.Of(pos)
	if b.InCheck() {
		return false
	}
	// All but knights and bishops can step straight ahead. Out of check, that is
	// legal for any piece that no pin can hold, unless its own side is in the way.
	us := b.Turn & 1
	own, forward := b.Of(us, board.Side), &board.T.Forward[us]
	unfit := b.Of(us, shogi.Knight).Or(b.Of(us, shogi.Bishop)).Or(forward.Far[1]).Or(kingLines[b.Kings[us]&127])
	free := own.AndNot(unfit)
	return board.Set{Lo: free.Lo * forward.PawnFactor >> 1, Hi: free.Hi * forward.PawnFactor >> 1}.AndNot(own).Any()
}

// kingLines is a king's square, its rank and its diagonals: a pin along its file
// stops no step ahead. Like Board.Kings it counts squares from 1, with 0 for none.
var kingLines = func() (lines [128]board.Set) {
	for sq := range uint(shogi.NumSquares) {
		lines[sq+1] = board.BishopAttacks(sq, board.Set{}).Or(board.Ranks(1 << (sq % 9)))
	}
	return lines
}()
