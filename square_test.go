package shogi

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSquaresOnTheBoard(t *testing.T) {
	for text, sq := range map[string]Square{"1a": 0, "7g": 60, "9i": 80} {
		assert.Equal(t, sq, must(ParseSquare(text)))
	}
	for file := range 9 {
		for rank := range 9 {
			sq := NewSquare(file, rank)
			assert.True(t, sq.IsValid())
			assert.Equal(t, []int{file*9 + rank, file, rank}, []int{int(sq), sq.File(), sq.Rank()})
			assert.Equal(t, NewSquare(8-file, rank), sq.MirrorFile())
			assert.Equal(t, NewSquare(8-file, 8-rank), sq.FlipSide())
			assert.Equal(t, fmt.Sprintf("%d%c", file+1, 'a'+rank), sq.String())
			assert.Equal(t, sq, must(ParseSquare(sq.String())))
		}
	}
}

func TestSquaresOffTheBoard(t *testing.T) {
	for _, n := range []int{-1, 9, 256, math.MinInt, math.MaxInt} {
		assert.Equal(t, NoSquare, NewSquare(n, 4))
		assert.Equal(t, NoSquare, NewSquare(4, n))
	}
	for n := NumSquares; n < 256; n++ {
		sq := Square(n)
		assert.False(t, sq.IsValid())
		assert.Equal(t, sq, sq.MirrorFile())
		assert.Equal(t, sq, sq.FlipSide())
	}
	assert.Equal(t, "none", Square(-1).String())
	assert.Equal(t, "Square(99)", Square(99).String())
	assert.Equal(t, "Square(-2)", Square(-2).String())
	checkFromInt(t, SquareFromInt, between(-1, 80))
	checkRefused(t, ParseSquare, "", "7", "0a", "1j", "7G", "g7", "77", "7g7", "é")
}
