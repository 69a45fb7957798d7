package planes_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
)

// someSets is the full set, the empty one, each square alone, then random sets.
func someSets(n int) []bitboard.Bitboard {
	sets := []bitboard.Bitboard{bitboard.All(), {}}
	for sq := range shogi.Square(shogi.NumSquares) {
		sets = append(sets, bitboard.FromSquare(sq))
	}
	for rng := rand.New(rand.NewPCG(1, 1)); len(sets) < n; {
		sets = append(sets, bitboard.FromLanesMasked(rng.Uint64(), rng.Uint64()))
	}
	return sets[:n]
}

func check[T uint8 | float32](t *testing.T, expand func([]T, []bitboard.Bitboard)) {
	t.Helper()
	const stale = 7
	for _, n := range []int{0, 1, 2, 3, 16, 96, 1024 + 16 + 5} {
		sets := guard.SliceAtEnd[bitboard.Bitboard](t, n)
		copy(sets, someSets(n))
		want := make([]T, n*shogi.NumSquares)
		for i := range want {
			if sets[i/shogi.NumSquares].Has(shogi.Square(i % shogi.NumSquares)) {
				want[i] = 1
			}
		}
		backendtest.Each(t, func(t *testing.T) {
			for _, dst := range [][]T{guard.SliceAtEnd[T](t, len(want)), guard.SliceAtStart[T](t, len(want)+40)} {
				for i := range dst {
					dst[i] = stale
				}
				expand(dst, sets)
				require.True(t, slices.Equal(want, dst[:len(want)]), "%d sets", n)
				require.True(t, slices.Equal(slices.Repeat([]T{stale}, len(dst)-len(want)), dst[len(want):]), "after %d sets", n)
			}
		})
	}
	short := make([]T, 2*shogi.NumSquares)
	assert.Panics(t, func() { expand(short[:len(short)-1], someSets(2)) })
	assert.Zero(t, slices.Max(short))
}

func TestBytes(t *testing.T) { check(t, planes.Bytes) }

func TestFloats(t *testing.T) { check(t, planes.Floats) }

func TestStream(t *testing.T) { check(t, planes.Stream) }

func TestArgumentsStayOnTheStack(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			var sets [1]bitboard.Bitboard
			var bytes [shogi.NumSquares]uint8
			var floats [shogi.NumSquares]float32
			planes.Bytes(bytes[:], sets[:])
			planes.Floats(floats[:], sets[:])
		}))
	})
}

func benchmark[T uint8 | float32](b *testing.B, expand func([]T, []bitboard.Bitboard)) {
	b.Helper()
	sets := someSets(160)[96:]
	dst := make([]T, len(sets)*shogi.NumSquares)
	backendtest.EachB(b, func(b *testing.B) {
		for b.Loop() {
			expand(dst, sets)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(sets)), "ns/plane")
	})
}

func BenchmarkBytes(b *testing.B) { benchmark(b, planes.Bytes) }

func BenchmarkFloats(b *testing.B) { benchmark(b, planes.Floats) }
