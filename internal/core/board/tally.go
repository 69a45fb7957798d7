package board

import "github.com/idaten-go/shogi"

// InASet is the number of pieces of each type that a hand can hold.
var InASet = [8]int{shogi.Pawn: 18, 4, 4, 4, 2, 2, 4}

// Tally counts pieces in a byte for each unpromoted type up to Gold, and in the
// byte of NoPieceType the values that are no piece.
type Tally uint64

// One is the tally of one piece of an unpromoted type.
func One(t shogi.PieceType) Tally { return 1 << (8 * (t & 7)) }

// Of is the number of pieces of an unpromoted type.
func (n Tally) Of(t shogi.PieceType) int { return int(uint8(n >> (8 * (t & 7)))) }

// Tallies is what each value on a square adds. An empty square and a king add nothing.
var Tallies = func() (table [256]Tally) {
	for value := 1; value < len(table); value++ {
		if piece := shogi.Piece(value); !piece.IsValid() {
			table[value] = One(shogi.NoPieceType)
		} else if piece.Type() != shogi.King {
			table[value] = One(piece.BaseType())
		}
	}
	return table
}()
