// Package board is the flat, pointer-free state of a position and the tables
// that the kernels read. The generators in asm take every offset from the
// types here.
package board

import "github.com/idaten-go/shogi"

// Board is a position without its history. The zero value is an empty board
// with Black to move.
//
// The kernels rely on the sets, the mailbox and the kings agreeing, and on
// there being no more pieces than a set holds. They rely on no rule of play.
type Board struct {
	// Sets is indexed by piece; the slot of type [Side] holds the whole side.
	Sets  [32]Set
	Hands [2]shogi.Hand
	// Kings holds each king's square plus one, or 0. Tables by king have an
	// empty row 0, so a missing king needs no branch.
	Kings [2]uint8
	Turn  shogi.Color
	// Squares is empty past the board, and has room for any byte as an index.
	// So a move's origin, taken with the drop flag, finds no piece for a drop.
	Squares [256]shogi.Piece
}

// Side stands for "any type" in [Board.Sets].
const Side shogi.PieceType = 15

// Fields of a move.
const (
	FromShift   = 7
	DropFlag    = 1 << 14
	PromoteFlag = 1 << 15
)

// Promoted is what promotion adds to a piece.
const Promoted = 8

// HandUnit is one piece in a hand, by type; a promoted type counts as its base.
var HandUnit = [16]shogi.Hand{
	1: 1, 1 << 8, 1 << 12, 1 << 16, 1 << 20, 1 << 24, 1 << 28,
	9: 1, 1 << 8, 1 << 12, 1 << 16, 1 << 20, 1 << 24,
}

// HandMask is the field of each type that a hand can hold.
var HandMask = [8]shogi.Hand{1: PawnsInHand, 7 << 8, 7 << 12, 7 << 16, 3 << 20, 3 << 24, 7 << 28}

// Adding HandCarry to a hand carries into bit 4*type+3 of HandTypes for every
// type that it holds, other than the pawn.
const (
	PawnsInHand = 31
	HandCarry   = 0x77777700
	HandTypes   = 0x88888800
)

// Of is the set of c's pieces of one type.
func (b *Board) Of(c shogi.Color, t shogi.PieceType) Set {
	return b.Sets[(uint(c)<<4|uint(t))&31]
}

// Occupied is the set of all pieces.
func (b *Board) Occupied() Set { return b.Sets[Side].Or(b.Sets[16+Side]) }

// King is c's king square, or NoSquare.
func (b *Board) King(c shogi.Color) shogi.Square { return shogi.Square(b.Kings[c&1]) - 1 }

// Toggle adds a piece to the sets, or takes it out of them.
func (b *Board) Toggle(piece shogi.Piece, sq uint) { b.Flip(uint(piece)&31, T.Square[sq&127]) }

// Flip is [Board.Toggle] for a piece under 32, on the squares at.
func (b *Board) Flip(piece uint, at Set) {
	b.Sets[piece].Flip(at)
	b.Sets[piece|uint(Side)].Flip(at)
}

// Shift toggles a piece on from, and on to what it becomes. Both are under 32.
func (b *Board) Shift(piece uint, from Set, landed uint, to Set) {
	b.Sets[piece].Flip(from)
	b.Sets[piece|uint(Side)].Flip(Set{from.Lo ^ to.Lo, from.Hi ^ to.Hi})
	b.Sets[landed].Flip(to)
}
