package main

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/usitest"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

var (
	games     = flag.Int("games", 0, "play this many games against Fairy-Stockfish")
	mainTime  = flag.Duration("time", 5*time.Second, "this engine's time in each of those games")
	increment = flag.Duration("increment", 50*time.Millisecond, "the time added after each move")
)

// TestMatch fails on any foul by this engine. Losing is allowed.
func TestMatch(t *testing.T) {
	if *games == 0 {
		t.Skip("needs -games N")
	}
	program := filepath.Join(t.TempDir(), "engine.exe")
	output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput()
	require.NoError(t, err, "%s", output)
	ours := usi.Config{Command: program}
	theirs := usi.Config{Command: usitest.FairyStockfish(t), Settings: []usi.Setting{{Name: "UCI_Variant", Value: "shogi"}}}

	score := map[string]int{}
	for game := range *games {
		// Each opening is played from both sides.
		pos, us := opening(t, game/2), shogi.Color(game%2)
		var players [2]player
		ourEngine, theirEngine := newGame(t, ours), newGame(t, theirs)
		players[us], players[us.Opponent()] = overUSI(t, ourEngine), offTheClock(overUSI(t, theirEngine))
		result := referee(pos, players, *mainTime, *increment)
		ourEngine.Close()
		theirEngine.Close()

		outcome := "won"
		if result.drawn {
			outcome = "drawn"
		} else if result.loser == us {
			outcome = "lost"
		}
		score[outcome]++
		t.Logf("game %d as %v: %s after %d moves (%s)", game+1, us, outcome, pos.Ply(), result.how)
		if result.foul && result.loser == us {
			t.Errorf("foul after startpos moves %s", formatLine(pos.History()))
		}
	}
	t.Logf("won %d, drawn %d, lost %d", score["won"], score["drawn"], score["lost"])
}

func opening(t *testing.T, number int) *position.Position {
	t.Helper()
	const plies = 8
	records := cases.Lines("games.usi")
	pos := parse(t, records[number%len(records)])
	for pos.Ply() > plies {
		pos.Undo()
	}
	return pos
}

func newGame(t *testing.T, config usi.Config) *usi.Client {
	t.Helper()
	engine, err := usi.Start(t.Context(), config)
	require.NoError(t, err)
	t.Cleanup(engine.Close)
	require.NoError(t, engine.Ask(t.Context(), usi.DefaultTimeout, []string{"usinewgame", "isready"},
		func(line string) (bool, error) { return line == "readyok", nil }))
	return engine
}

func overUSI(t *testing.T, engine *usi.Client) player {
	return func(position, goCommand string) (move string, took time.Duration, err error) {
		start := time.Now()
		err = engine.Ask(t.Context(), *mainTime+longestGame**increment, []string{position, goCommand}, func(line string) (bool, error) {
			rest, found := strings.CutPrefix(line, "bestmove ")
			move, _, _ = strings.Cut(rest, " ")
			return found, nil
		})
		return move, time.Since(start), err
	}
}

// offTheClock gives a player a fixed time for each move. On a short clock
// Fairy-Stockfish often oversteps, which would cut the games short.
func offTheClock(p player) player {
	return func(position, _ string) (string, time.Duration, error) {
		move, _, err := p(position, "go movetime 50")
		return move, 0, err
	}
}
