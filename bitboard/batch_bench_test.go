package bitboard_test

import (
	"math/rand/v2"
	"testing"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
)

// benchmarkedSets is few enough for three slices to stay in the first-level cache.
const benchmarkedSets = 256

func benchmarkSlices() (dst, a, b []bitboard.Bitboard, squares []shogi.Square) {
	rng := rand.New(rand.NewPCG(9, 9))
	sets := func() []bitboard.Bitboard { return fillSets(rng, make([]bitboard.Bitboard, benchmarkedSets)) }
	for range benchmarkedSets {
		squares = append(squares, shogi.Square(rng.IntN(shogi.NumSquares)))
	}
	return sets(), sets(), sets(), squares
}

func timePerSet(b *testing.B, run func()) {
	b.Helper()
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/benchmarkedSets, "ns/set")
}

func BenchmarkSlices(b *testing.B) {
	dst, x, y, squares := benchmarkSlices()
	each := func(name string, run func()) {
		b.Run(name, func(b *testing.B) { backendtest.EachB(b, func(b *testing.B) { timePerSet(b, run) }) })
	}
	for _, op := range batchCombiners {
		each(op.name, func() { op.all(dst, x, y) })
	}
	for _, slider := range batchSliders {
		each(slider.name, func() { slider.all(dst, squares, x) })
	}
	each("CopyAndPopLowest", func() {
		copy(dst, x)
		bitboard.PopLowestEach(squares, dst)
	})
}

// BenchmarkSingleCall shows why the methods of Bitboard are Go: it sets one
// call of a back end for each set against Go's code for the same work.
func BenchmarkSingleCall(b *testing.B) {
	dst, x, y, squares := benchmarkSlices()
	compare := func(name string, inGo, oneByOne func()) {
		b.Run(name, func(b *testing.B) {
			b.Run("direct", func(b *testing.B) { timePerSet(b, inGo) })
			backendtest.EachB(b, func(b *testing.B) { timePerSet(b, oneByOne) })
		})
	}
	compare("And", func() {
		for i := range dst {
			dst[i] = x[i].And(y[i])
		}
	}, func() {
		for i := range dst {
			bitboard.AndEach(dst[i:i+1], x[i:i+1], y[i:i+1])
		}
	})
	compare("Rook", func() {
		for i := range dst {
			dst[i] = bitboard.RookAttacks(squares[i], x[i])
		}
	}, func() {
		for i := range dst {
			bitboard.RookAttacksEach(dst[i:i+1], squares[i:i+1], x[i:i+1])
		}
	})
}
