package game_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

func move(t *testing.T, text string) shogi.Move {
	t.Helper()
	m, err := shogi.ParseMove(text)
	require.NoError(t, err)
	return m
}

func TestTree(t *testing.T) {
	g := game.New(parsed(t, "moves 7g7f 3c3d 8h3c+"))
	g.Headers = []game.Header{{Key: game.HeaderEvent, Value: "first"}, {Key: game.HeaderEvent, Value: "second"}}
	g.Root.Add(move(t, "2g2f")).Add(move(t, "8c8d"))
	assert.False(t, g.Outcome().IsOver())
	g.Last().Add(move(t, "9c9d")).Foul = true

	assert.Equal(t, "first", g.Header(game.HeaderEvent))
	assert.Empty(t, g.Header(game.HeaderSite))
	assert.Equal(t, 3, g.Len())
	assert.Equal(t, "foul black", words(g.Outcome()))
	foul, ok := g.Foul()
	assert.True(t, ok)
	assert.Equal(t, "9c9d", foul.String())

	g.Last().End(game.Outcome{Ending: game.Timeout, Winner: game.WhiteWins})
	assert.Equal(t, "timeout white", words(g.Outcome()))
	var all []string
	for n := range g.All() {
		all = append(all, n.Move.String())
	}
	assert.Equal(t, []string{"7g7f", "3c3d", "8h3c+", "9c9d", "end", "2g2f", "8c8d"}, all)

	pos, err := g.Position(2)
	require.NoError(t, err)
	assert.Equal(t, parsed(t, "moves 7g7f 3c3d").SFEN(), pos.SFEN())
	assert.Equal(t, 2, pos.Ply())
	for _, ply := range []int{-1, 4} {
		_, err = g.Position(ply)
		assert.ErrorContains(t, err, "the game has 3 moves")
	}
}

func TestAnUnstatedMateIsFound(t *testing.T) {
	assert.Equal(t, "mate black", words(game.New(parsed(t, "7k1/9/7P1/9/9/9/9/9/9 b G 1 moves G*2b")).Outcome()))
}

func TestAnIllegalMoveIsRefused(t *testing.T) {
	var g game.Game
	g.Root.Add(move(t, "7g7e"))
	_, err := g.Position(1)
	assert.ErrorAs(t, err, new(*position.IllegalMoveError))
	assert.False(t, g.Outcome().IsOver())
}

func TestEmptyGames(t *testing.T) {
	for _, g := range []*game.Game{nil, {}, game.New(nil), {Root: game.Node{Next: []*game.Node{nil}}}} {
		pos, err := g.Position(0)
		require.NoError(t, err)
		assert.Equal(t, position.Start().SFEN(), pos.SFEN())
		assert.Zero(t, g.Len())
		assert.Empty(t, slices.Collect(g.All()))
		assert.Empty(t, g.Header(game.HeaderEvent))
		assert.False(t, g.Outcome().IsOver())
		assert.False(t, g.Last().IsPlayed())
		_, fouled := g.Foul()
		assert.False(t, fouled)
	}
}
