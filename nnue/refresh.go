package nnue

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/layers"
	"github.com/idaten-go/shogi/position"
)

// A kept accumulator is the last one that refresh made for a bucket. All rows
// change when a king moves, and this is then much nearer than the parent's.
type kept struct {
	pieces snapshot
	valid  bool
}

// refresh makes a player's accumulator for a ply of pos without its parent's, and
// returns its row.
func (e *Evaluator) refresh(pos *position.Position, ply, player int) uint32 {
	n, here, d := e.network, e.node(ply), &e.difference
	v := &n.views[player][here.kings[player]]
	k, row := &e.kept[player][v.bucket], uint32(firstKeptRow+2*int(v.bucket)+player)
	if !k.valid {
		*k = kept{snapshot{kings: here.kings}, true}
		n.start(e.bank.Row(row), v, here.kings)
	}
	var pieces snapshot
	pieces.take(pos, ply, here)
	if d.find(&k.pieces, &pieces); d.n > 0 {
		swaps := e.swaps[:d.n]
		for i := range swaps {
			swaps[i] = layers.Swap{In: n.rowOf(v, d.came[i]), Out: n.rowOf(v, d.went[i])}
		}
		e.bank.SwapRows(row, row, n.weights, swaps)
	}
	k.pieces = pieces
	return row
}

// start makes the accumulator of two kings with every other piece out of play.
func (n *Network) start(values []int16, v *view, kings [2]uint8) {
	add := func(it item, times int16) {
		for i, w := range n.weights[n.rowOf(v, it):][:len(values)] {
			values[i] += times * w
		}
	}
	copy(values, n.biases)
	add(outOfPlay, piecesInSet)
	if n.shape.kings {
		add(kingItem(shogi.Black, kings[shogi.Black]), 1)
		add(kingItem(shogi.White, kings[shogi.White]), 1)
	}
}

// rowOf is where the weights of an item start.
func (n *Network) rowOf(v *view, it item) uint32 {
	return (v.firstRow + uint32(v.numbers[it%numItems])) * uint32(n.shape.width)
}
