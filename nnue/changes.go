package nnue

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/layers"
)

// changeBits sizes the table. More rows gain nothing, since they leave the cache too.
const changeBits = 9

// A changeTable remembers what recent moves added to an accumulator. A search makes
// the same moves over and over, and one row from here is quicker to read than the two
// or four that it sums up, which lie far apart among the network's weights.
//
// It has, for each of its rows in the bank, the move and the view that the row is for.
// The even ones serve Black's views and the odd ones White's. No move has the key 0.
type changeTable [2 << changeBits]uint64

// moveKey tells apart all moves whose rows differ. It leaves bits 26 to 32 for a view's bucket.
func moveKey(s *board.Played) uint64 {
	// A drop's or a capture's rows depend on how many of that type were in hand.
	traded := s.Captured | s.Piece&-shogi.Piece(s.Move>>14&1)
	return uint64(s.Move) | uint64(s.Piece)<<16 | uint64(s.Captured)<<21 | uint64(s.Hand&board.HandMask[traded&7])<<33
}

// find returns the bank's row for a move in a view, and whether it is there already.
func (t *changeTable) find(key uint64, v *view) (row uint32, found bool) {
	key |= uint64(v.bucket) << 26
	i := uint32(key*0x9e3779b97f4a7c15>>(64-changeBits))<<1 | uint32(v.player&1)
	found, t[i] = t[i] == key, key
	return firstChangeRow + i, found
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
