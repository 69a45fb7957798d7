package position_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

func TestSFENOfTheCorpora(t *testing.T) {
	for _, name := range []string{"game.sfen", "stress.sfen"} {
		for _, sfen := range cases.Sample(cases.Lines(name), 1000) {
			require.Equal(t, sfen, parsed(t, sfen).SFEN())
		}
	}
}

func TestSFENMatchesTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for range cases.Sample(make([]struct{}, 500), 500) {
		want := oracle.Random(rng)
		p := parsed(t, want.SFEN())
		require.Equal(t, position.Setup{Squares: want.Squares, Hands: want.Hands, Turn: want.Turn, MoveNumber: 1}, p.Setup())
		require.Equal(t, want.SFEN(), p.String())
	}
}

func TestSFENAtTheLimits(t *testing.T) {
	assert.Equal(t, "9/9/9/9/9/9/9/9/9 b - 0", new(position.Position).SFEN())
	assert.Equal(t, "4k4/9/9/9/9/9/9/4K4/9 w - 1000000000", parsed(t, twoKings+" b - 1000000000 moves 5i5h").SFEN())
}
