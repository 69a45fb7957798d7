package shogi

import "fmt"

// PieceType is a kind of piece, whoever owns it.
type PieceType uint8

// The piece types. Promotion adds 8.
const (
	NoPieceType PieceType = iota
	Pawn
	Lance
	Knight
	Silver
	Bishop
	Rook
	Gold
	King
	ProPawn
	ProLance
	ProKnight
	ProSilver
	Horse
	Dragon
	// GoldLike stands for all that move as a gold: Gold and ProPawn to
	// ProSilver. It is for piece-set queries only; no piece has this type.
	GoldLike
)

// Sets of piece types, one bit a type, so that a test needs no branch.
const (
	promotableTypes uint32 = 1<<Pawn | 1<<Lance | 1<<Knight | 1<<Silver | 1<<Bishop | 1<<Rook
	promotedTypes          = promotableTypes << 8
	handTypes              = promotableTypes | 1<<Gold
	realTypes              = handTypes | 1<<King | promotedTypes
)

var pieceTypeNames = [...]string{
	"", "P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R", "GoldLike",
}

// PieceTypeFromInt returns the piece type numbered n, from 0 to 14. It refuses
// [GoldLike].
func PieceTypeFromInt(n int) (PieceType, error) {
	if n < 0 || n > int(Dragon) {
		return NoPieceType, fmt.Errorf("invalid piece type %d: want 0 to 14", n)
	}
	return PieceType(n), nil
}

// ParsePieceType reads a USI piece such as "P" or "+b", in either letter case.
func ParsePieceType(s string) (PieceType, error) {
	p := pieceNamed(s)
	if p == NoPiece {
		return NoPieceType, fmt.Errorf("invalid piece type %.32q: %s", s, wantPiece)
	}
	return p.Type(), nil
}

// CanPromote reports whether t has a promoted form.
func (t PieceType) CanPromote() bool { return promotableTypes>>t&1 != 0 }

// IsPromoted reports whether t is the promoted form of another type.
func (t PieceType) IsPromoted() bool { return promotedTypes>>t&1 != 0 }

// Promote returns the promoted form of t, or t if it has none.
func (t PieceType) Promote() PieceType { return t | PieceType(promotableTypes>>t&1)<<3 }

// Demote returns the unpromoted form of t, or t if it is not promoted.
func (t PieceType) Demote() PieceType { return t &^ (PieceType(promotedTypes>>t&1) << 3) }

// fitsHand reports whether t is one of the seven types that a hand holds.
func (t PieceType) fitsHand() bool { return handTypes>>t&1 != 0 }

// String returns the USI form in capitals, such as "P" or "+B", and "" for
// [NoPieceType].
func (t PieceType) String() string {
	if t > GoldLike {
		return fmt.Sprintf("PieceType(%d)", uint8(t))
	}
	return pieceTypeNames[t]
}
