package match

import (
	"context"
	"io"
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
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// TestMain lets the test binary be an engine that plays its first legal move at
// once, and expects the opponent to play the first or the last. It writes its
// folder and its input to a file.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "-transcript" {
		m.Run()
		return
	}
	engine := usi.Engine{Name: "First", Search: func(_ context.Context, pos *position.Position, r *usi.Request) usi.BestMove {
		r.Report(usi.Info{Score: usi.Score{Kind: usi.Mated, Value: 2}})
		r.Report(usi.Info{MultiPV: 2, Score: usi.Score{Kind: usi.Mated, Value: 1}})
		pos.Do(r.Moves[0])
		replies := slices.Collect(movegen.Moves(pos, movegen.LegalAll))
		return usi.BestMove{Move: r.Moves[0], Ponder: replies[pos.Ply()/2%2*(len(replies)-1)]}
	}}
	folder, _ := os.Getwd()
	transcript, _ := os.Create(os.Args[2])
	_, _ = transcript.WriteString(folder + "\n")
	if err := engine.Serve(context.Background(), io.TeeReader(os.Stdin, transcript), os.Stdout); err != nil {
		panic(err)
	}
}

// recorded returns that engine's command, and a function that reads its file.
func recorded(t *testing.T) (command string, transcript func() []string) {
	t.Helper()
	usitest.Mock(t, usitest.Sound) // which skips where the binary cannot run itself
	self, err := os.Executable()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "transcript")
	return `"` + self + `" -transcript "` + path + `"`, func() []string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.Split(strings.TrimSpace(string(text)), "\n")
	}
}

func between(first, second string) Config {
	return Config{
		Engines: [2]Engine{{Command: first}, {Command: second}}, Games: 2, Concurrency: 1,
		Clock: &usi.Clock{Byoyomi: 2 * time.Minute}, Rules: game.Rules{MaxMoves: 10}, Note: func(string) {},
	}
}

// play returns the games in the order of their numbers.
func play(t *testing.T, config Config) (games []Game, tally *Tally) {
	t.Helper()
	tally, err := Run(t.Context(), config, func(g Game, _ *Tally) error { games = append(games, g); return nil })
	require.NoError(t, err)
	slices.SortFunc(games, func(a, b Game) int { return a.Number - b.Number })
	return games, tally
}

func TestWhatAnEngineIsTold(t *testing.T) {
	engine, transcript := recorded(t)
	config := between(engine, usitest.Mock(t, usitest.Searches))
	config.Clock, config.Nodes, config.Rules.MaxMoves = nil, 500, 1
	config.Engines[0].Settings = []usi.Setting{{Name: "moveoverhead", Value: "5"}}
	play(t, config)
	self, _ := os.Executable()
	folder, _ := filepath.EvalSymlinks(filepath.Dir(self))
	lines := transcript()
	lines[0], _ = filepath.EvalSymlinks(lines[0])
	assert.Equal(t, []string{
		folder, "usi", "setoption name USI_Ponder value false", "setoption name MoveOverhead value 5",
		"isready", "usinewgame", "position startpos", "go nodes 500", "gameover draw",
		"isready", "usinewgame", "gameover draw", "quit",
	}, lines)
}

func TestAnOptionThatIsTakenInSilenceIsNotedOnce(t *testing.T) {
	engine, _ := recorded(t)
	config := between(engine, usitest.Mock(t, usitest.Sound))
	config.Engines[0].Settings = []usi.Setting{{Name: "USI_Hash", Value: "5"}, {Name: "USI_Hsah", Value: "5"}}
	var notes []string
	config.Concurrency, config.Note = 2, func(text string) {
		if !strings.HasPrefix(text, "still waiting") { // as a busy machine may be
			notes = append(notes, text)
		}
	}
	play(t, config)
	assert.Equal(t, []string{"ENGINE1 lists no option USI_Hsah, and may have ignored it"}, notes)
}

func TestPonderingEnginesPlayFromAnOpening(t *testing.T) {
	first, transcript := recorded(t)
	second, _ := recorded(t)
	config := between(first, second)
	config.Ponder, config.Openings = true, []*position.Position{parse(t, "moves 1g1f 9c9d")}
	games, _ := play(t, config)
	require.Len(t, games, 2)
	for _, g := range games {
		assert.Equal(t, game.Outcome{Ending: game.MoveLimit, Winner: game.Draw}, g.Outcome())
		for ply, node := range g.MainLine() {
			assert.Equal(t, []bool{ply >= 2, ply >= 2}, []bool{node.HasTime, node.HasScore})
			if ply >= 2 { // each player thinks that it is being mated
				assert.Equal(t, (game.MateScore-2)*(ply%2*2-1), node.Score)
			}
		}
	}
	assert.Subset(t, transcript(), []string{"setoption name USI_Ponder value true", "position startpos moves 1g1f 9c9d", "ponderhit", "stop"})
}

func TestEachFaultLosesOneGame(t *testing.T) {
	for fault, cause := range map[usitest.Fault]string{
		usitest.Dies: "assertion failed", usitest.Garbles: "has no move", usitest.Searches: "7g7f", usitest.Declares: "27-point rule",
	} {
		games, tally := play(t, between(usitest.Mock(t, fault), usitest.Mock(t, usitest.Sound)))
		assert.Equal(t, [2]int{2, 0}, tally.Fouls, fault)
		for i, g := range games {
			assert.Equal(t, game.Outcome{Ending: game.Foul, Winner: game.WonBy(shogi.Color(1 - i))}, g.Outcome(), fault)
			assert.Regexp(t, "^ENGINE1.*"+cause, g.Cause)
		}
	}
}

func TestALateOrSilentEngineLosesOnTime(t *testing.T) {
	for _, fault := range []usitest.Fault{usitest.Ponders, usitest.Ignores} {
		config := between(usitest.Mock(t, fault), usitest.Mock(t, usitest.Sound))
		config.Games, config.Clock = 1, &usi.Clock{Byoyomi: 20 * time.Millisecond}
		games, _ := play(t, config)
		assert.Equal(t, game.Outcome{Ending: game.Timeout, Winner: game.WhiteWins}, games[0].Outcome())
		assert.Contains(t, games[0].Cause, "and had 20ms")
	}
}

func TestAnSPRTEndsWithWholePairs(t *testing.T) {
	config := between(usitest.Mock(t, usitest.Sound), usitest.Mock(t, usitest.Resigns))
	config.Games, config.Concurrency, config.SPRT = 1000, 3, &SPRT{0, 200}
	games, tally := play(t, config)
	assert.Equal(t, H1, tally.Verdict)
	assert.Equal(t, Pairs{4: len(games) / 2}, tally.Pairs)
	assert.Equal(t, 2*tally.Pairs.Len(), tally.Wins)
	assert.Less(t, len(games), config.Games)
}

func TestAnInterruptKeepsTheGamesThatHaveEnded(t *testing.T) {
	// The first game is resigned at once, and the second never ends.
	config := between(usitest.Mock(t, usitest.Resigns), usitest.Mock(t, usitest.Ignores))
	config.Concurrency = 2
	ctx, interrupt := context.WithCancel(t.Context())
	tally, err := Run(ctx, config, func(Game, *Tally) error { interrupt(); return nil })
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []int{1, 1}, []int{tally.Games(), tally.Losses})

	_, err = Run(t.Context(), config, func(Game, *Tally) error { return assert.AnError })
	assert.ErrorIs(t, err, assert.AnError)
}

func TestFairyStockfishPlays(t *testing.T) {
	config := between(usitest.FairyStockfish(t), usitest.Mock(t, usitest.Sound))
	config.Clock, config.Nodes, config.Ponder, config.Rules.MaxMoves = nil, 500, true, 200
	_, tally := play(t, config)
	assert.Equal(t, []any{2, [2]int{}}, []any{tally.Wins, tally.Fouls})
}
