package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/usitest"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// matchOf runs a match between two mock engines, on a clock that no load can use up.
func matchOf(t *testing.T, first, second usitest.Fault, flags ...string) outcome {
	t.Helper()
	return idaten(t, append([]string{"match", usitest.Mock(t, first), usitest.Mock(t, second), "--time", "10m"}, flags...)...)
}

func gamesOfMatch(t *testing.T, path string) (games []*game.Game) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	format, _ := kifu.FormatOf(path)
	for g, err := range kifu.NewReader(strings.NewReader(string(text)), format).All() {
		require.NoError(t, err)
		games = append(games, g)
	}
	return games
}

func TestEnginesThatRepeatAGameGetOtherOpenings(t *testing.T) {
	assert.Contains(t, matchOf(t, usitest.Sound, usitest.Sound, "--games", "12").ok(t), "\ngames that repeated an earlier one: 2\n")
	assert.NotContains(t, matchOf(t, usitest.Sound, usitest.Sound, "--games", "12", "--nodes", "1").ok(t), "repeated")
}

func TestMatchReports(t *testing.T) {
	out := matchOf(t, usitest.Sound, usitest.Dies, "--games", "4")
	assert.Equal(t, `ENGINE1 won 4, drew 0 and lost 0: 100.0%
pairs of 0, 0.5, 1, 1.5 and 2 points: 0 0 0 0 2
Elo: ? (the pairs are too few or too much alike to tell)
ENGINE2 lost 4 by a foul or a crash, and 0 on time
`, out.ok(t))
	assert.Contains(t, out.stderr, "\n2/4  +2 =0 -0  Elo ?  game 2, win as white (foul, 0 moves): ENGINE2: the engine ended")

	lines := strings.Split(matchOf(t, usitest.Resigns, usitest.Sound, "--sprt", "-400,0", "--nodes", "1", "--json").ok(t), "\n")
	assert.JSONEq(t, `{"game":1,"color":"black","result":"loss","ending":"resignation","moves":0}`, lines[0])
	assert.Regexp(t, `^{"games":10,"wins":0,"draws":0,"losses":10,"score":0,"pairs":\[5,0,0,0,0\],"elo":null,"elo_margin":null,.*"accepted":"H0"}}$`, lines[10])
}

func TestMatchGivesEloWithItsMargin(t *testing.T) {
	// The second opening leaves one move to play, so the second engine gets to
	// resign only as Black. Pairs of 2 and 1½ points take turns.
	openings := tempFile(t, "openings.usi", "startpos\nstartpos moves 7g7f 3c3d 2g2f\n")
	lines := decodeLines[matchResult](t, matchOf(t, usitest.Sound, usitest.Resigns,
		"--games", "16", "--concurrency", "2", "--openings", openings, "--plies", "2", "--max-moves", "3", "--json").ok(t))
	last := lines[len(lines)-1]
	assert.Equal(t, []int{12, 4, 0}, []int{last.Wins, last.Draws, last.Losses})
	assert.InDelta(t, 338.04, *last.Elo, 0.01)
	assert.InDelta(t, 165.54, *last.EloMargin, 0.01)
}

func TestAMatchsGamesBecomeTrainingRecords(t *testing.T) {
	for _, name := range []string{"games.csa", "games.kif", "games.jkf"} {
		path := tempFile(t, name, "an earlier match")
		matchOf(t, usitest.ShiftJIS, usitest.Sound, "--max-moves", "6", "--out", path).ok(t)
		games := gamesOfMatch(t, path)
		require.Len(t, games, 2)
		assert.Equal(t, [2]game.Player{{Name: "Mock"}, {Name: "将棋ソフト"}}, games[1].Players)

		records := filepath.Join(t.TempDir(), "records.hcpe")
		idaten(t, "convert", path, "--to", "hcpe", "--out", records).ok(t)
		data, err := os.ReadFile(records)
		require.NoError(t, err)
		size := record.HCPE.Size()
		require.Len(t, data, 12*size, name)
		for ; len(data) > 0; data = data[size:] {
			rec, err := record.HCPE.Decode(data[:size], new(position.Position))
			require.NoError(t, err)
			assert.EqualValues(t, 7, rec.Score, "the mock's, from the mover's view")
		}
	}
}

// interrupter is a standard error whose first line interrupts the command.
type interrupter context.CancelFunc

func (interrupt interrupter) Write(b []byte) (int, error) {
	interrupt()
	return len(b), nil
}

func TestAnInterruptedMatchHasItsGamesAndItsResult(t *testing.T) {
	engine, path := usitest.Mock(t, usitest.Resigns), filepath.Join(t.TempDir(), "games.csa")
	ctx, interrupt := context.WithCancel(t.Context())
	var stdout strings.Builder
	args := []string{"match", engine, engine, "--nodes", "1", "--games", "100", "--out", path}
	assert.Equal(t, statusFailure, run(ctx, args, nil, &stdout, interrupter(interrupt)))
	assert.Contains(t, stdout.String(), "ENGINE1 won 0, drew 0 and lost 1:")
	assert.Len(t, gamesOfMatch(t, path), 1)
}

// No name and no illegal move may keep a game out of the file.
func TestEveryGameCanBeWritten(t *testing.T) {
	for _, format := range kifu.Formats() {
		if format == kifu.USI {
			continue
		}
		path := filepath.Join(t.TempDir(), "games."+format.String())
		matchOf(t, usitest.OddName, usitest.Searches, "--games", "1", "--out", path).ok(t)
		games := gamesOfMatch(t, path)
		require.Len(t, games, 1, format)
		assert.Equal(t, game.Outcome{Ending: game.Foul, Winner: game.BlackWins}, games[0].Outcome(), format)
		assert.Contains(t, games[0].Players[0].Name, "Mock", format)
	}
}

func TestAMatchThatPlaysNothingLeavesItsOutputAlone(t *testing.T) {
	path := tempFile(t, "games.csa", "an earlier match")
	for cause, flags := range map[string][]string{
		`ENGINE2: Style takes one of plain, all promotions, not "odd"`:   {"--option2", "Style=odd"},
		`ENGINE1: the engine refused an option: "No such option: Stile"`: {"--option1", "Stile=plain"},
		"bad.usi: line 2":  {"--openings", tempFile(t, "bad.usi", "startpos\nstartpos moves 7g7e\n")},
		"the game is over": {"--openings", tempFile(t, "mated.usi", "sfen 8k/8G/8P/9/9/9/9/9/K8 w - 1\n")},
	} {
		matchOf(t, usitest.Sound, usitest.Sound, append(flags, "--out", path, "--concurrency", "2")...).fails(t, statusFailure, cause)
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, "an earlier match", string(text))
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
	idaten(t, "match", "a", "b", "--out", filepath.Join(path, "x.csa")).fails(t, statusFailure, "x.csa")
}

func TestMatchUsage(t *testing.T) {
	openings := tempFile(t, "openings.csa", "PI\n+\n+7776FU\n")
	for args, cause := range map[string]string{
		"a":                               "name two engines",
		"a b --games 0":                   "at least 1",
		"a b --concurrency 0":             "from 1 to",
		"a b --nodes 0":                   "from 1 to",
		"a b --time 0":                    "at least 1ms",
		"a b --byoyomi -1s":               "negative",
		"a b --increment 1s --byoyomi 1s": "not both",
		"a b --sprt 5,0":                  "the lower first",
		"a b --sprt 5":                    "two differences",
		"a b --sprt NaN,1":                "two differences",
		"a b --plies 4":                   "goes with --openings",
		"a b --option2 Threads":           "--option2: an option is NAME=VALUE",
		"a 'b":                            "ENGINE2",
		"a b --out games.hcpe":            "another format",
		"a b --out games.usi":             "could not hold the scores",
		"a b --out O --openings O":        "would replace the openings",
	} {
		words := strings.Fields("match " + args)
		for i, word := range words {
			if word == "O" {
				words[i] = openings
			}
		}
		idaten(t, words...).fails(t, statusUsage, cause)
	}
}
