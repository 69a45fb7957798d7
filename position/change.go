package position

import "github.com/idaten-go/shogi"

// Change is what one move of the history did to the pieces. It is all that an
// evaluation needs to update an accumulator, at once or some plies later.
type Change struct {
	// Move gives the squares. A null move changes no piece.
	Move shogi.Move
	// Lifted left the origin, and is NoPiece for a drop. Captured left the
	// destination, or is NoPiece. Landed stood there afterwards.
	Lifted, Captured, Landed shogi.Piece
	// Hand is the mover's before the move. A drop took one piece out of it, and a
	// capture added Captured's base type.
	Hand shogi.Hand
}

// ChangeAt is the change made by move number ply of the history, counted from 0.
// Like indexing a slice, it panics unless ply is under [Position.Ply].
func (p *Position) ChangeAt(ply int) Change {
	s := &p.history[ply]
	c := Change{Move: s.Move, Lifted: s.Piece, Captured: s.Captured, Landed: s.Landed(), Hand: s.Hand}
	if s.IsDrop() {
		c.Lifted = shogi.NoPiece
	}
	return c
}

// BoardKeyAt is what [Position.BoardKey] was when [Position.Ply] was ply. It
// panics unless ply is from 0 to the present Ply.
func (p *Position) BoardKeyAt(ply int) uint64 {
	if ply == len(p.history) {
		return p.key
	}
	return p.history[ply].Key
}
