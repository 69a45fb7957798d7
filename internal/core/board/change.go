package board

import "github.com/idaten-go/shogi"

// Change is the effect of a move: one piece may leave the origin, one may leave
// the destination, and one lands there. Looking ahead and every kind of key
// are written in its terms.
type Change struct {
	Move shogi.Move
	// Lifted leaves the origin; it is NoPiece for a drop. Captured leaves the
	// destination, if it is not NoPiece, and Landed stands there afterwards.
	Lifted, Captured, Landed shogi.Piece
}

// additions is what a move adds to the piece that it lifts, by the mover and
// the move's top nine bits: the promotion, or for a drop the whole piece.
var additions [2][512]shogi.Piece

// handChanges is what a drop adds to a hand, by the move's top nine bits.
var handChanges [512]shogi.Hand

func init() {
	for c := range shogi.Color(2) {
		for t := shogi.Pawn; t <= shogi.Gold; t++ {
			additions[c][DropFlag>>FromShift|t] = shogi.NewPiece(c, t)
			handChanges[DropFlag>>FromShift|t] = -HandUnit[t]
		}
		for from := range shogi.NumSquares {
			additions[c][PromoteFlag>>FromShift|from] = Promoted
		}
	}
}

// Moved is the piece as it stands after m, which is well formed.
func (b *Board) Moved(m shogi.Move) shogi.Piece {
	return b.Squares[uint8(m>>FromShift)] | additions[b.Turn&1][m>>FromShift]
}

// Change is the effect of the candidate m.
func (b *Board) Change(m shogi.Move) Change {
	lifted := b.Squares[uint8(m>>FromShift)]
	return Change{Move: m, Lifted: lifted, Captured: b.Squares[m&127], Landed: lifted | additions[b.Turn&1][m>>FromShift]}
}

// From is the origin. For a drop it is under 8, and Lifted is NoPiece.
func (c Change) From() uint { return uint(c.Move>>FromShift) & 127 }

// To is the destination.
func (c Change) To() uint { return uint(c.Move) & 127 }

// HandChange is what the move adds to the mover's hand. For a drop it wraps
// around, and so subtracts.
func (c Change) HandChange() shogi.Hand {
	return handChanges[c.Move>>FromShift] + HandUnit[c.Captured&15]
}

// Apply makes the change. Position.Do is the same, unrolled for each kind of
// move so that it needs no call; a test holds the two together.
func (b *Board) Apply(c Change) {
	if c.Lifted != shogi.NoPiece {
		b.Toggle(c.Lifted, c.From())
		b.Squares[c.From()] = shogi.NoPiece
	}
	if c.Captured != shogi.NoPiece {
		b.Toggle(c.Captured, c.To())
	}
	b.Toggle(c.Landed, c.To())
	b.Squares[c.To()] = c.Landed
	if c.Landed.Type() == shogi.King {
		b.Kings[b.Turn&1] = uint8(c.To() + 1)
	}
	b.Hands[b.Turn&1] += c.HandChange()
	b.Turn ^= 1
}

// After fills next with the board after the candidate m. It is how queries
// look ahead without writing to a position.
func (b *Board) After(m shogi.Move, next *Board) {
	*next = *b
	next.Apply(b.Change(m))
}
