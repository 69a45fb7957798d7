package bench

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// batchSize is few enough sets for all the slices to stay in the first-level cache.
const batchSize = 256

// A batch is the operands of the bitboard routines: a and b are the occupied
// squares of the corpus's first and second batchSize positions. A shorter corpus
// starts over.
type batch struct {
	dst, a, b       []bitboard.Bitboard
	squares, lowest []shogi.Square
}

func bitboardWorkloads(load func() *games) []workload {
	routine := func(name string, call func(*batch)) workload {
		return workload{name: "bitboard/" + name, unit: "set", prepare: func() job {
			b := newBatch(load())
			return job{items: batchSize, pass: quick(func() { call(b) }), outputs: b.outputs}
		}}
	}
	return []workload{
		routine("and", func(b *batch) { bitboard.AndEach(b.dst, b.a, b.b) }),
		routine("or", func(b *batch) { bitboard.OrEach(b.dst, b.a, b.b) }),
		routine("and-not", func(b *batch) { bitboard.AndNotEach(b.dst, b.a, b.b) }),
		routine("pop-lowest", func(b *batch) {
			copy(b.dst, b.a)
			bitboard.PopLowestEach(b.lowest, b.dst)
		}),
		routine("lance", func(b *batch) { bitboard.LanceAttacksEach(b.dst, shogi.Black, b.squares, b.a) }),
		routine("bishop", func(b *batch) { bitboard.BishopAttacksEach(b.dst, b.squares, b.a) }),
		routine("rook", func(b *batch) { bitboard.RookAttacksEach(b.dst, b.squares, b.a) }),
	}
}

func newBatch(g *games) *batch {
	b := &batch{dst: make([]bitboard.Bitboard, batchSize), lowest: make([]shogi.Square, batchSize)}
	for i := range batchSize {
		b.a = append(b.a, g.all[i%len(g.all)].Occupied())
		b.b = append(b.b, g.all[(batchSize+i)%len(g.all)].Occupied())
		b.squares = append(b.squares, shogi.Square(i%shogi.NumSquares))
	}
	return b
}

// outputs gives each square of dst, numbered on from set to set, and lowest.
func (b *batch) outputs(emit func(uint64)) {
	for i, set := range b.dst {
		for sq := range set.Squares() {
			emit(uint64(i*shogi.NumSquares) + uint64(sq))
		}
		emit(uint64(b.lowest[i]))
	}
	clear(b.dst)
	clear(b.lowest)
}
