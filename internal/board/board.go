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
	Sets [32]Set
	// Squares has room for any 7-bit index, and is empty past the board.
	Squares [128]shogi.Piece
	Hands   [2]shogi.Hand
	// Kings holds each king's square plus one, or 0. Tables by king have an
	// empty row 0, so a missing king needs no branch.
	Kings [2]uint8
	Turn  shogi.Color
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
func (b *Board) Toggle(piece shogi.Piece, sq uint) {
	at := T.Square[sq&127]
	b.Sets[piece&31].Flip(at)
	b.Sets[piece&31|15].Flip(at)
}

// Moved is the piece as it stands after m, which is well formed.
func (b *Board) Moved(m shogi.Move) shogi.Piece {
	if m&DropFlag != 0 {
		return shogi.Piece(b.Turn<<4) | shogi.Piece(m>>FromShift&7)
	}
	return b.Squares[m>>FromShift&127] | shogi.Piece(m>>15*Promoted)
}

// After fills next with the board after the candidate m. It is how queries
// look ahead without writing to a position.
func (b *Board) After(m shogi.Move, next *Board) {
	*next = *b
	us, to, piece := b.Turn&1, uint(m&127), b.Moved(m)
	if m&DropFlag != 0 {
		next.Hands[us] -= HandUnit[piece&15]
	} else {
		from := uint(m >> FromShift & 127)
		next.Toggle(b.Squares[from], from)
		next.Squares[from] = shogi.NoPiece
	}
	if captured := b.Squares[to]; captured != shogi.NoPiece {
		next.Toggle(captured, to)
		next.Hands[us] += HandUnit[captured&15]
	}
	if piece.Type() == shogi.King {
		next.Kings[us] = uint8(to + 1)
	}
	next.Toggle(piece, to)
	next.Squares[to] = piece
	next.Turn ^= 1
}
