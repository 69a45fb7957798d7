package shogi

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var handLayout = []struct {
	piece         PieceType
	offset, width int
}{
	{Pawn, 0, 5}, {Lance, 8, 3}, {Knight, 12, 3}, {Silver, 16, 3}, {Bishop, 20, 2}, {Rook, 24, 2}, {Gold, 28, 3},
}

func TestHandCountsAndLimits(t *testing.T) {
	var full Hand
	for _, f := range handLayout {
		limit := 1<<f.width - 1
		full = must(full.Add(f.piece, limit))
		for n := range limit + 1 {
			h := must(Hand(0).Add(f.piece, n))
			assert.Equal(t, Hand(n)<<f.offset, h)
			assert.Equal(t, n, must(h.Count(f.piece)))
			assert.Equal(t, n, h.Held(f.piece))
			assert.Equal(t, n == 0, h.IsEmpty())
			assert.True(t, must(h.Sub(f.piece, n)).IsEmpty())
			for _, bad := range []int{-1, limit - n + 1, math.MaxInt, math.MinInt} {
				same, err := h.Add(f.piece, bad)
				require.Error(t, err)
				assert.Equal(t, h, same)
			}
			for _, bad := range []int{-1, n + 1, math.MaxInt, math.MinInt} {
				same, err := h.Sub(f.piece, bad)
				require.Error(t, err)
				assert.Equal(t, h, same)
			}
		}
	}
	for _, f := range handLayout {
		assert.Equal(t, 1<<f.width-1, must(full.Count(f.piece)))
	}
	for bit := range 31 {
		h, err := HandFromInt(1 << bit)
		assert.Equal(t, full&(1<<bit), h)
		assert.Equal(t, h == 0, err != nil, bit)
	}
	for _, n := range []int{-1, math.MinInt, math.MaxInt} {
		_, err := HandFromInt(n)
		assert.Error(t, err, n)
	}
}

func TestHandRefusesOtherTypes(t *testing.T) {
	for n := range 256 {
		if pt := PieceType(n); pt < Pawn || pt > Gold {
			count, countErr := handFields.Count(pt)
			_, addErr := Hand(0).Add(pt, 1)
			_, subErr := handFields.Sub(pt, 1)
			assert.Zero(t, count)
			assert.Zero(t, handFields.Held(pt))
			assert.Equal(t, []error{errHandType, errHandType, errHandType}, []error{countErr, addErr, subErr})
		}
	}
}

func TestHandCovers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		a := Hand(rng.Uint32()|rng.Uint32()) & handFields
		b := Hand(rng.Uint32()&rng.Uint32()) & handFields
		want := true
		for _, f := range handLayout {
			want = want && must(a.Count(f.piece)) >= must(b.Count(f.piece))
		}
		require.Equal(t, want, a.Covers(b), "%v %v", a, b)
		require.True(t, a.Covers(a))
	}
}
