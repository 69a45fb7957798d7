package shogi

import (
	"fmt"
	"strings"
)

// Move is a move in 16 bits, which says nothing of the player or, unless it is
// a drop, of the piece.
//
//	Bits 0-6   destination
//	Bits 7-13  origin, or the dropped piece type
//	Bit  14    drop
//	Bit  15    promotion
type Move uint16

// The special moves. Each has the same origin and destination, as no real move
// does, and prints as the word beside it.
const (
	NoMove     Move = 0   // none
	NullMove   Move = 129 // null: the mover passes
	ResignMove Move = 258 // resign
	WinMove    Move = 387 // win: the mover declares an entering-king win
	EndMove    Move = 516 // end: marks the end of a line of moves
)

const (
	fieldMask          = 0x7f
	originShift        = 7
	dropBit       Move = 1 << 14
	promotionBit  Move = 1 << 15
	specialStride      = NullMove // the distance from one special move to the next
)

var specialMoveNames = [...]string{"none", "null", "resign", "win", "end"}

// NewMove returns the move without promotion between two different, valid squares.
func NewMove(from, to Square) Move {
	return Move(from&fieldMask)<<originShift | Move(to&fieldMask)
}

// NewPromotion returns the promoting move between two different, valid squares.
func NewPromotion(from, to Square) Move { return NewMove(from, to) | promotionBit }

// NewDrop returns the drop of t, from [Pawn] to [Gold], on a valid square.
func NewDrop(t PieceType, to Square) Move { return NewMove(Square(t), to) | dropBit }

// MoveFromInt returns the move whose bits are n, which must be valid or special.
func MoveFromInt(n int) (Move, error) {
	if m := Move(n); int(m) == n && (m.IsValid() || m.IsSpecial()) {
		return m, nil
	}
	return NoMove, fmt.Errorf("invalid move %d: neither a well-formed 16-bit move nor a special one", n)
}

// ParseMove reads a USI move such as "7g7f", "8h2b+" or "P*5e", or the word of
// a special move. Whether the move is legal is for a position to say.
func ParseMove(s string) (Move, error) {
	if m := ordinaryMoveNamed(s); m != NoMove {
		return m, nil
	}
	for i, name := range specialMoveNames {
		if s == name {
			return Move(i) * specialStride, nil
		}
	}
	return NoMove, fmt.Errorf("invalid move %.32q: want USI such as 7g7f, 8h2b+ or P*5e", s)
}

// ordinaryMoveNamed returns the valid move that prints as s, or NoMove.
func ordinaryMoveNamed(s string) Move {
	s, promotes := strings.CutSuffix(s, "+")
	if len(s) != 4 {
		return NoMove
	}
	to := squareNamed(s[2:])
	m := NewMove(squareNamed(s[:2]), to)
	if s[1] == '*' {
		// A drop is always in capitals, and Black's pieces have the numbers of
		// their types. A lower-case letter therefore fails the test below.
		m = NewDrop(PieceType(pieceNamed(s[:1])), to)
	}
	if promotes {
		m |= promotionBit
	}
	if !m.IsValid() {
		return NoMove
	}
	return m
}

// From returns the origin, or [NoSquare] for a drop or a special move.
func (m Move) From() Square {
	from := int(m >> originShift & fieldMask)
	if m&^promotionBit>>originShift == m&fieldMask {
		from = int(NoSquare)
	}
	return Square(from) | Square(int16(m<<1)>>15) // the drop bit, spread to -1
}

// To returns the destination. It means nothing for a special move.
func (m Move) To() Square { return Square(m & fieldMask) }

// DropType returns the dropped type, or [NoPieceType] if m is not a drop.
func (m Move) DropType() PieceType {
	return PieceType(m>>originShift&fieldMask) & PieceType(int16(m<<1)>>15)
}

// IsDrop reports whether m puts a piece from the hand on the board.
func (m Move) IsDrop() bool { return m&dropBit != 0 }

// IsPromotion reports whether m promotes the piece that it moves.
func (m Move) IsPromotion() bool { return m&promotionBit != 0 }

// IsSpecial reports whether m is [NoMove], [NullMove], [ResignMove], [WinMove]
// or [EndMove].
func (m Move) IsSpecial() bool { return uint32(m) == min(uint32(m&7), 4)*uint32(specialStride) }

// IsValid reports whether m is a well-formed ordinary move: between two
// different squares of the board, or a drop without promotion of a type that a
// hand holds. It does not ask whether any piece moves that way.
func (m Move) IsValid() bool {
	from, to := m>>originShift&fieldMask, m&fieldMask
	if m&dropBit != 0 {
		return m < promotionBit && from-1 < Move(Gold) && to < NumSquares
	}
	return from < NumSquares && to < NumSquares && from != to
}

// Type tells drops, promotions and other moves apart. A special move is [Normal].
func (m Move) Type() MoveType {
	drop := m >> 14 & 1
	return MoveType(drop<<1 | m>>15&^drop)
}

// MirrorFile swaps left and right, so 7g7f becomes 3g3f. It returns a special
// or malformed move unchanged.
func (m Move) MirrorFile() Move { return m.mapSquares(Square.MirrorFile) }

// FlipSide turns the board by 180 degrees, so 7g7f becomes 3c3d. It returns a
// special or malformed move unchanged.
func (m Move) FlipSide() Move { return m.mapSquares(Square.FlipSide) }

func (m Move) mapSquares(f func(Square) Square) Move {
	switch {
	case !m.IsValid():
		return m
	case m.IsDrop():
		return NewDrop(m.DropType(), f(m.To()))
	}
	return NewMove(f(m.From()), f(m.To())) | m&promotionBit
}

// String returns the USI form, or the word of a special move.
func (m Move) String() string {
	switch {
	case m.IsSpecial():
		return specialMoveNames[m/specialStride]
	case !m.IsValid():
		return fmt.Sprintf("Move(%d)", uint16(m))
	case m.IsDrop():
		return m.DropType().String() + "*" + m.To().String()
	case m.IsPromotion():
		return m.From().String() + m.To().String() + "+"
	}
	return m.From().String() + m.To().String()
}
