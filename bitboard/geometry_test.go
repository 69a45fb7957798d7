package bitboard_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func TestFileAndRank(t *testing.T) {
	for _, n := range []int{math.MinInt, -7, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 64, 256, math.MaxInt} {
		assert.Equal(t, setWhere(func(s shogi.Square) bool { return s.File() == n }).bitboard(), bitboard.File(n), n)
		assert.Equal(t, setWhere(func(s shogi.Square) bool { return s.Rank() == n }).bitboard(), bitboard.Rank(n), n)
	}
}

func TestPromotionZone(t *testing.T) {
	assert.Equal(t, setWhere(func(s shogi.Square) bool { return s.Rank() < 3 }).bitboard(), bitboard.PromotionZone(shogi.Black))
	assert.Equal(t, setWhere(func(s shogi.Square) bool { return s.Rank() > 5 }).bitboard(), bitboard.PromotionZone(shogi.White))
	assert.Zero(t, bitboard.PromotionZone(2))
}

func TestBetweenAndLine(t *testing.T) {
	squares := setWhere(shogi.Square.IsValid).squares()
	for _, a := range cases.Sample(squares, len(squares)) {
		for _, b := range squares {
			files, ranks := b.File()-a.File(), b.Rank()-a.Rank()
			aligned := a != b && (files == 0 || ranks == 0 || files == ranks || files == -ranks)
			line := setWhere(func(s shogi.Square) bool {
				return aligned && (s.File()-a.File())*ranks == (s.Rank()-a.Rank())*files
			})
			// Square numbers rise or fall steadily along any line.
			between := setWhere(func(s shogi.Square) bool { return line[s] && min(a, b) < s && s < max(a, b) })
			require.Equal(t, line.bitboard(), bitboard.Line(a, b), "%v %v", a, b)
			require.Equal(t, between.bitboard(), bitboard.Between(a, b), "%v %v", a, b)
		}
	}
}

func TestGeometryOffTheBoard(t *testing.T) {
	for _, bad := range []shogi.Square{shogi.NoSquare, 81, 127, -128} {
		for _, pair := range [][2]shogi.Square{{bad, 0}, {0, bad}, {bad, bad}} {
			assert.Zero(t, bitboard.Between(pair[0], pair[1]))
			assert.Zero(t, bitboard.Line(pair[0], pair[1]))
		}
	}
}
