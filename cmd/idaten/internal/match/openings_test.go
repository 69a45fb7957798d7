package match

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/position"
)

func parse(t *testing.T, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

func TestOpeningsComeInTurn(t *testing.T) {
	a, b := parse(t, "moves 7g7f"), parse(t, "moves 2g2f")
	o := newOpenings([]*position.Position{a, b})
	assert.Equal(t, []*position.Position{a, b, a}, []*position.Position{o.next(false), o.next(false), o.next(false)})
}

func TestVariedOpeningsNeverRepeat(t *testing.T) {
	o, seen := newOpenings(nil), map[uint64]bool{}
	for i := range 2000 {
		pos := o.next(true)
		require.False(t, seen[pos.Key()])
		require.Equal(t, min(i, 1)*addedMoves, pos.Ply())
		seen[pos.Key()] = true
	}
}

func TestAVariedOpeningFinishesItsExchange(t *testing.T) {
	opening := parse(t, "moves 7g7f 3c3d 8h2b+")
	o := newOpenings([]*position.Position{opening})
	assert.Same(t, opening, o.next(true))
	for range 20 {
		assert.Equal(t, "2b", o.next(true).History()[3].To().String())
	}
}
