package nnue

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/layers"
)

// changeBytes is the most memory that a table's rows take.
const changeBytes = 2 << 20

// A changeTable remembers what recent moves added to an accumulator. A search makes
// the same moves over and over, and one row from here is quicker to read than the two
// or four that it sums up, which lie far apart among the network's weights.
type changeTable struct {
	// keys has, for each of the table's rows, the move and the view that it is for.
	// The even ones serve Black's views and the odd ones White's. No move has the key 0.
	keys  []uint64
	shift uint // takes a hash to a pair of rows
}

func newChangeTable(width int) changeTable {
	log := bits.Len(uint(changeBytes/(4*width))) - 1
	return changeTable{make([]uint64, 2<<log), uint(64 - log)}
}

// moveKey tells apart all moves whose rows differ. It leaves bits 26 to 32 for a view's bucket.
func moveKey(s *board.Played) uint64 {
	// A drop's or a capture's rows depend on how many of that type were in hand.
	traded := s.Captured | s.Piece&-shogi.Piece(s.Move>>14&1)
	return uint64(s.Move) | uint64(s.Piece)<<16 | uint64(s.Captured)<<21 | uint64(s.Hand&board.HandMask[traded&7])<<33
}

// find returns the place of a move in a player's view, and whether it is there already.
func (t *changeTable) find(key uint64, player int, v *view) (i uint32, found bool) {
	key |= uint64(v.bucket) << 26
	i = uint32(key*0x9e3779b97f4a7c15>>(t.shift&63))<<1 | uint32(player)
	found, t.keys[i] = t.keys[i] == key, key
	return i, found
}

// sumChange works out what a move adds to an accumulator, in a row of the bank.
func (e *Evaluator) sumChange(row uint32, v *view, s *board.Played) {
	n, mover, to := e.network, s.Piece.Color(), uint(s.Move)&127
	// A null move has no pieces, whose rows cancel.
	lifted, swaps := onBoard(s.Piece, uint(s.Move)>>board.FromShift&127), e.swaps[:1]
	if t := s.Piece.Type(); s.IsDrop() {
		lifted = inHand(mover, t, s.Hand.Held(t)-1)
	}
	swaps[0] = layers.Swap{In: n.rowOf(v, onBoard(s.Landed(), to)), Out: n.rowOf(v, lifted)}
	if t := shogi.PieceType(s.Captured & 7); s.Captured != shogi.NoPiece {
		swaps = append(swaps, layers.Swap{In: n.rowOf(v, inHand(mover, t, s.Hand.Held(t))), Out: n.rowOf(v, onBoard(s.Captured, to))})
	}
	e.bank.SwapRows(row, zeroRow, n.weights, swaps)
}
