package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/usitest"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// playMatch runs a match and reads its records back.
func playMatch(t *testing.T, m *match) (games []*game.Game) {
	t.Helper()
	var records, log strings.Builder
	require.NoError(t, m.run(t.Context(), &records, &log))
	for g, err := range kifu.NewReader(strings.NewReader(records.String()), kifu.CSA).All() {
		require.NoError(t, err)
		games = append(games, g)
	}
	require.Len(t, games, m.games)
	return games
}

func newMatch(t *testing.T, args ...string) *match {
	t.Helper()
	m, err := parseFlags(args)
	require.NoError(t, err)
	for i := range m.engines {
		m.engines[i].Timeout = time.Minute
	}
	return m
}

func TestEachFaultLosesTheGame(t *testing.T) {
	sound := usitest.Mock(t, usitest.Sound)
	for _, fault := range []usitest.Fault{usitest.Dies, usitest.Garbles, usitest.Searches} {
		for i, g := range playMatch(t, newMatch(t, "-time", "2m", usitest.Mock(t, fault), sound)) {
			assert.Equal(t, game.Outcome{Ending: game.Foul, Winner: game.WonBy(shogi.Color(1 - i))}, g.Outcome(), fault)
		}
	}
	late := playMatch(t, newMatch(t, "-games", "1", "-time", "20ms", usitest.Mock(t, usitest.Ponders), sound))
	assert.Equal(t, game.Outcome{Ending: game.Timeout, Winner: game.WhiteWins}, late[0].Outcome())
}

// TestMain lets the test binary be an engine that plays its first legal move at
// once, and expects the opponent to play the first or the last.
func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != "engine" {
		m.Run()
		return
	}
	engine := usi.Engine{Name: "First", Search: func(_ context.Context, pos *position.Position, r *usi.Request) usi.BestMove {
		r.Report(usi.Info{Score: usi.Score{Kind: usi.Mated, Value: 2}})
		pos.Do(r.Moves[0])
		replies := slices.Collect(movegen.Moves(pos, movegen.LegalAll))
		return usi.BestMove{Move: r.Moves[0], Ponder: replies[pos.Ply()/2%2*(len(replies)-1)]}
	}}
	if err := engine.Serve(context.Background(), os.Stdin, os.Stdout); err != nil {
		panic(err)
	}
}

func TestPonderingEnginesPlayFromAnOpening(t *testing.T) {
	if testing.Short() {
		t.Skip("an emulated test binary cannot run itself")
	}
	engine, openings := `"`+os.Args[0]+`" engine`, filepath.Join(t.TempDir(), "openings.usi")
	require.NoError(t, os.WriteFile(openings, []byte("startpos moves 1g1f 9c9d 9g9f\n"), 0o600))
	m := newMatch(t, "-byoyomi", "1m", "-ponder", "-max-moves", "10", "-openings", openings, "-plies", "2", engine, engine)
	var transcript strings.Builder
	m.engines[0].Log = &transcript
	for _, g := range playMatch(t, m) {
		assert.Equal(t, game.Outcome{Ending: game.MoveLimit, Winner: game.Draw}, g.Outcome())
		assert.Equal(t, "First", g.Players[shogi.White].Name)
		for ply, node := range g.MainLine() {
			assert.Equal(t, ply >= 2, node.HasTime)
			if ply >= 2 { // each player thinks that it is being mated
				assert.Equal(t, (game.MateScore-2)*(ply%2*2-1), node.Score)
			}
		}
	}
	for _, command := range []string{"setoption name USI_Ponder value true", "position startpos moves 1g1f 9c9d", "ponderhit", "stop", "gameover draw"} {
		assert.Contains(t, transcript.String(), "> "+command+"\n")
	}
}

func TestBadFlags(t *testing.T) {
	for cause, args := range map[string]string{
		"two engines": "a", "more than 0": "-time 0s a b", "not both": "-increment 1s -byoyomi 1s a b", "ends as one of": "-openings x a b",
	} {
		_, err := parseFlags(strings.Fields(args))
		assert.ErrorContains(t, err, cause)
	}
}
