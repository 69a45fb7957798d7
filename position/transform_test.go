package position_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

func TestTransformsByExample(t *testing.T) {
	p := parsed(t, "7k1/9/6+R2/9/9/9/9/9/K8 b G2p 7 moves 9i9h")
	assert.Equal(t, "1k7/9/2+R6/9/9/9/9/8K/9 w G2p 8", p.MirrorFile().SFEN())
	assert.Equal(t, "9/8k/9/9/9/9/2+r6/9/1K7 b 2Pg 8", p.FlipSide().SFEN())
	assert.Zero(t, p.MirrorFile().Ply())
	assert.Zero(t, p.FlipSide().Ply())
	assert.Equal(t, 1, p.Ply())
}

func TestTransformsKeepTheGame(t *testing.T) {
	for _, c := range []struct {
		position func(*position.Position) *position.Position
		move     func(shogi.Move) shogi.Move
	}{
		{(*position.Position).MirrorFile, shogi.Move.MirrorFile},
		{(*position.Position).FlipSide, shogi.Move.FlipSide},
	} {
		for _, sfen := range cases.Sample(cases.Lines("stress.sfen"), 100) {
			image := c.position(parsed(t, sfen))
			require.Equal(t, parsed(t, image.SFEN()), image, "sets, kings and key")
			require.Equal(t, sfen, c.position(image).SFEN())
			for _, m := range oracle.Parse(sfen).Moves("legal-all", shogi.NoSquare) {
				require.True(t, image.IsLegal(c.move(m)), "%s: %v", sfen, m)
			}
		}
	}
}

func TestTransformsAfterAnIllegalMove(t *testing.T) {
	p := position.Start()
	p.Do(shogi.NewMove(shogi.NewSquare(6, 6), shogi.NewSquare(5, 5))) // a second pawn on file 6
	assert.Equal(t, p.SFEN(), p.MirrorFile().MirrorFile().SFEN())
	assert.Equal(t, p.SFEN(), p.FlipSide().FlipSide().SFEN())
}
