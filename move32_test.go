package shogi

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func move32(move, piece string) Move32 {
	return NewMove32(must(ParseMove(move)), must(ParsePiece(piece)))
}

func TestMove32(t *testing.T) {
	for _, c := range []struct{ move, piece, mirrored, flipped, flippedPiece string }{
		{"7g7f", "P", "3g3f", "3c3d", "p"},
		{"2b8h+", "+b", "8b2h+", "8h2b+", "+B"},
		{"1a1i", "+R", "9a9i", "9i9a", "+r"},
		{"G*4b", "g", "G*6b", "G*6h", "G"},
	} {
		m, piece, wide := must(ParseMove(c.move)), must(ParsePiece(c.piece)), move32(c.move, c.piece)
		assert.Equal(t, wide, must(Move32FromInt(int(piece)<<16|int(m))))
		assert.Equal(t, m, wide.Move())
		assert.Equal(t, piece, wide.Piece())
		assert.True(t, wide.IsValid())
		assert.False(t, wide.IsSpecial())
		assert.Equal(t, factsOf(m), moveFacts{
			wide.From(), wide.To(), wide.DropType(), wide.IsDrop(), wide.IsPromotion(), wide.Type(),
			wide.MirrorFile().Move(), wide.FlipSide().Move(), wide.String(),
		})
		assert.Equal(t, move32(c.mirrored, c.piece), wide.MirrorFile())
		assert.Equal(t, move32(c.flipped, c.flippedPiece), wide.FlipSide())
	}
}

func TestSpecialMove32(t *testing.T) {
	for m, word := range specialMoves {
		wide := must(Move32FromInt(int(m)))
		assert.True(t, wide.IsSpecial())
		assert.False(t, wide.IsValid())
		assert.Equal(t, word, wide.String())
		assert.Equal(t, wide, wide.FlipSide())
	}
}

func TestMalformedMove32(t *testing.T) {
	push := must(ParseMove("7g7f"))
	for _, m := range []Move32{
		NewMove32(push, NoPiece), NewMove32(push, 15), move32("7g7f", "P") | 1<<21, move32("7g7f", "P") | 1<<30,
		move32("8h2b+", "B"), move32("P*5e", "L"), move32("P*5e", "+P"), move32("resign", "P"), NewMove32(127, 1),
	} {
		_, err := Move32FromInt(int(m))
		require.Error(t, err, m)
		assert.False(t, m.IsValid(), m)
		assert.Equal(t, fmt.Sprintf("Move32(%d)", uint32(m)), m.String())
		assert.Equal(t, m, m.MirrorFile())
		assert.Equal(t, m, m.FlipSide())
	}
	_, err := Move32FromInt(-1)
	assert.Error(t, err)
}
