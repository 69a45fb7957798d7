package shogi

import "fmt"

// Piece is a piece type with its owner: color*16 + type.
type Piece uint8

// NoPiece is what an empty square holds.
const NoPiece Piece = 0

const whiteBit Piece = 16

// Sets of pieces, one bit a piece.
const (
	promotablePieces = promotableTypes | promotableTypes<<whiteBit
	promotedPieces   = promotedTypes | promotedTypes<<whiteBit
	realPieces       = realTypes | realTypes<<whiteBit
)

const wantPiece = "want one of P L N S G B R K +P +L +N +S +B +R, in either case"

var whitePieceNames = [...]string{
	"", "p", "l", "n", "s", "b", "r", "g", "k", "+p", "+l", "+n", "+s", "+b", "+r",
}

// NewPiece returns c's piece of type t, and [NoPiece] for [NoPieceType].
func NewPiece(c Color, t PieceType) Piece {
	p := uint32(c)<<4 | uint32(t)
	if t == NoPieceType {
		p = 0
	}
	return Piece(p)
}

// PieceFromInt returns the piece numbered n: 0 for [NoPiece], 1 to 14 for
// Black's and 17 to 30 for White's.
func PieceFromInt(n int) (Piece, error) {
	if p := Piece(n); int(p) == n && (p == NoPiece || p.IsValid()) {
		return p, nil
	}
	return NoPiece, fmt.Errorf("invalid piece %d: want 0 to 14 or 17 to 30", n)
}

// ParsePiece reads a USI piece: in capitals Black's, such as "P", and in lower
// case White's, such as "+b".
func ParsePiece(s string) (Piece, error) {
	p := pieceNamed(s)
	if p == NoPiece {
		return NoPiece, fmt.Errorf("invalid piece %.32q: %s", s, wantPiece)
	}
	return p, nil
}

// pieceNamed returns the piece that prints as s, or NoPiece.
func pieceNamed(s string) Piece {
	for t := Pawn; t <= Dragon; t++ {
		switch s {
		case pieceTypeNames[t]:
			return NewPiece(Black, t)
		case whitePieceNames[t]:
			return NewPiece(White, t)
		}
	}
	return NoPiece
}

// Color returns the owner. It is [Black] for [NoPiece].
func (p Piece) Color() Color { return Color(p >> 4 & 1) }

// Type returns the piece's type, promoted or not.
func (p Piece) Type() PieceType { return PieceType(p & 15) }

// BaseType returns the unpromoted type, which is what a capture puts in hand.
func (p Piece) BaseType() PieceType { return p.Type().Demote() }

// IsValid reports whether p is one of the 28 real pieces. [NoPiece] is not.
func (p Piece) IsValid() bool { return realPieces>>p&1 != 0 }

// IsPromoted reports whether p is a promoted piece.
func (p Piece) IsPromoted() bool { return promotedPieces>>p&1 != 0 }

// Promote returns the promoted form of p, or p if it has none.
func (p Piece) Promote() Piece { return p | Piece(promotablePieces>>p&1)<<3 }

// Demote returns the unpromoted form of p, or p if it is not promoted.
func (p Piece) Demote() Piece { return p &^ (Piece(promotedPieces>>p&1) << 3) }

// String returns the USI form, such as "P" or "+p", and "" for [NoPiece].
func (p Piece) String() string {
	switch {
	case p != NoPiece && !p.IsValid():
		return fmt.Sprintf("Piece(%d)", uint8(p))
	case p.Color() == White:
		return whitePieceNames[p.Type()]
	}
	return pieceTypeNames[p.Type()]
}
