package shogi

import "fmt"

// Move32 is a [Move] in the low 16 bits, and in bits 16-20 the [Piece] as it
// stands after the move. A special move has no piece.
type Move32 uint32

const pieceShift = 16

// NewMove32 joins m and the piece that stands on its destination afterwards,
// which for a promotion is the promoted piece.
func NewMove32(m Move, piece Piece) Move32 { return Move32(m) | Move32(piece)<<pieceShift }

// Move32FromInt returns the move whose bits are n, which must be valid, or
// special and without a piece.
func Move32FromInt(n int) (Move32, error) {
	if m := Move32(n); n >= 0 && int(m) == n && m.isValidOrSpecial() {
		return m, nil
	}
	return 0, fmt.Errorf("invalid move %d: neither a well-formed move with a piece that fits it nor a special one", n)
}

// Move returns the move without its piece.
func (m Move32) Move() Move { return Move(m) }

// Piece returns the piece as it stands after the move.
func (m Move32) Piece() Piece { return Piece(m >> pieceShift) }

// From returns the origin, or [NoSquare] for a drop or a special move.
func (m Move32) From() Square { return Move(m).From() }

// To returns the destination. It means nothing for a special move.
func (m Move32) To() Square { return Move(m).To() }

// DropType returns the dropped type, or [NoPieceType] if m is not a drop.
func (m Move32) DropType() PieceType { return Move(m).DropType() }

// IsDrop reports whether m puts a piece from the hand on the board.
func (m Move32) IsDrop() bool { return Move(m).IsDrop() }

// IsPromotion reports whether m promotes the piece that it moves.
func (m Move32) IsPromotion() bool { return Move(m).IsPromotion() }

// IsSpecial reports whether m is one of the special moves; see [Move.IsSpecial].
func (m Move32) IsSpecial() bool { return Move(m).IsSpecial() }

// Type tells drops, promotions and other moves apart. A special move is [Normal].
func (m Move32) Type() MoveType { return Move(m).Type() }

// IsValid reports whether m is a well-formed ordinary move (see [Move.IsValid])
// with a piece that fits: the dropped one for a drop, a promoted one for a
// promotion, and any otherwise.
func (m Move32) IsValid() bool {
	piece := m.Piece()
	switch {
	case m != NewMove32(m.Move(), piece) || !m.Move().IsValid():
		return false
	case m.IsPromotion():
		return piece.IsPromoted()
	}
	return piece.IsValid() && (!m.IsDrop() || piece.Type() == m.DropType())
}

func (m Move32) isValidOrSpecial() bool {
	return m.IsValid() || m.IsSpecial() && m>>pieceShift == 0
}

// MirrorFile swaps left and right and keeps the piece. It returns a special or
// malformed move unchanged.
func (m Move32) MirrorFile() Move32 {
	if !m.IsValid() {
		return m
	}
	return NewMove32(m.Move().MirrorFile(), m.Piece())
}

// FlipSide returns the same move as the other player would make it: the board
// is turned by 180 degrees and the piece changes colour. It returns a special
// or malformed move unchanged.
func (m Move32) FlipSide() Move32 {
	if !m.IsValid() {
		return m
	}
	return NewMove32(m.Move().FlipSide(), m.Piece()^whiteBit)
}

// String returns the USI form, which leaves out the piece, or the word of a
// special move.
func (m Move32) String() string {
	if !m.isValidOrSpecial() {
		return fmt.Sprintf("Move32(%d)", uint32(m))
	}
	return m.Move().String()
}
