package usi

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// timeline notes when each line was printed.
type timeline struct {
	mu    sync.Mutex
	start time.Time
	lines []string
}

func (l *timeline) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, fmt.Sprint(time.Since(l.start).Milliseconds(), " ", strings.Fields(string(b))[0]))
	return len(b), nil
}

// play runs a script on a clock of the test's own, so that every time is exact.
// Its steps are separated by "; ", and one such as "2s" is a pause.
func play(t *testing.T, e *Engine, script string) (printed string) {
	synctest.Test(t, func(t *testing.T) {
		in, commands := io.Pipe()
		go func() {
			for step := range strings.SplitSeq(script, "; ") {
				if pause, err := time.ParseDuration(step); err == nil {
					time.Sleep(pause)
				} else {
					fmt.Fprintln(commands, step)
				}
			}
			time.Sleep(time.Hour)
			_ = commands.Close()
		}()
		out := &timeline{start: time.Now()}
		require.NoError(t, e.Serve(t.Context(), in, out))
		printed = strings.Join(out.lines, ", ")
	})
	return printed
}

func TestWhenTheAnswerComes(t *testing.T) {
	tireless := &Engine{
		NewGame: func() { time.Sleep(300 * ms) },
		Search: func(ctx context.Context, _ *position.Position, _ *Request) BestMove {
			<-ctx.Done()
			return BestMove{}
		},
		Mate: func(ctx context.Context, _ *position.Position, _ *Request) Checkmate {
			<-ctx.Done()
			return Checkmate{}
		},
	}
	for script, want := range map[string]string{
		"go btime 0 wtime 0 binc 2000 winc 2000":                       "1800 bestmove",
		"setoption name MoveOverhead value 50; go byoyomi 1000":        "950 bestmove",
		"usinewgame; go byoyomi 1000":                                  "800 bestmove",
		"go movetime 70; go movetime 70":                               "70 bestmove, 140 bestmove",
		"go movetime 5000 byoyomi 1000":                                "800 bestmove",
		"go mate 250":                                                  "250 checkmate",
		"go mate infinite; 1s; stop":                                   "1000 checkmate",
		"go ponder byoyomi 1000; 5s; ponderhit":                        "5800 bestmove",
		"go ponder; 5s; ponderhit btime 0 wtime 0 byoyomi 500":         "5300 bestmove",
		"go ponder; 5s; ponderhit":                                     "5000 bestmove",
		"go ponder byoyomi 1000; 5s; stop; go byoyomi 1000":            "5000 bestmove, 5800 bestmove",
		"go ponder byoyomi 1000; 5s; gameover win; isready":            "5000 bestmove, 5000 readyok",
		"go infinite byoyomi 10; 1s; isready; 1s; stop; stop":          "1000 readyok, 2000 bestmove",
		"go depth 64; go depth 1; usinewgame; isready; 1s; stop":       "0 readyok, 1000 bestmove, 1000 bestmove",
		"go infinite; 1s; go movetime 5":                               "1000 bestmove, 1005 bestmove",
		"go ponder movetime 9; setoption name USI_Hash; 1s; ponderhit": "1009 bestmove",
	} {
		assert.Equal(t, want, play(t, tireless, script), script)
	}

	hasty := answering(BestMove{})
	assert.Equal(t, "0 bestmove", play(t, hasty, "go byoyomi 1000"))
	assert.Equal(t, "1000 bestmove", play(t, hasty, "go infinite; 1s; stop"))
	assert.Equal(t, "1000 bestmove", play(t, hasty, "go ponder byoyomi 1000; 1s; ponderhit"))
}

func TestTheSoftBudgetCountsFromPonderhit(t *testing.T) {
	e := &Engine{Search: func(ctx context.Context, _ *position.Position, r *Request) BestMove {
		for r.Pondering() {
			time.Sleep(300 * ms)
		}
		r.Report(Info{Depth: 1})
		for !r.Enough() && ctx.Err() == nil {
			time.Sleep(100 * ms)
		}
		return BestMove{}
	}}
	const script = "go ponder binc 2000 winc 2000; 5s; ponderhit"
	assert.Equal(t, "5100 info, 6000 bestmove", play(t, e, script))
	e.Budget = func(_ *position.Position, c Clock, overhead time.Duration) Budget {
		return Budget{Soft: 2 * overhead, Hard: c.Available(shogi.Black)}
	}
	assert.Equal(t, "5100 info, 5400 bestmove", play(t, e, script))
}

func TestReportFillsInTheSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var late *Request
		e := &Engine{Search: func(_ context.Context, _ *position.Position, r *Request) BestMove {
			time.Sleep(500 * ms)
			r.Report(Info{Nodes: 100})
			late = r
			return BestMove{Move: shogi.ResignMove}
		}}
		e.NewGame = func() { late.Report(Info{Text: "after the answer"}) }
		assert.Equal(t, "info nodes 100 nps 200 time 500\nbestmove resign\n", converse(t, e, "go depth 1", "usinewgame"))
	})
	new(Request).Report(Info{Nodes: 1})
}

// TestCommandsInAnyOrder is at its best under the race detector: the engine's
// functions share variables and have no lock.
func TestCommandsInAnyOrder(t *testing.T) {
	commands := []string{
		"usi", "isready", "isready", "usinewgame", "setoption name N value 2", "setoption name MultiPV value 2", "stop", "stop",
		"ponderhit", "ponderhit byoyomi 1", "gameover draw", "position startpos moves 7g7f", "position startpos", "position nonsense",
		"go", "go infinite", "go ponder", "go ponder byoyomi 2", "go depth 1", "go depth 99", "go movetime 1", "go btime 0 wtime 0",
		"go searchmoves 7g7f nodes 1", "go mate 1", "go mate infinite", "go perft 1", "go perft 30", "go what", "nonsense",
	}
	rounds := 400
	if testing.Short() {
		rounds = 40
	}
	for seed := range uint64(rounds) {
		random := rand.New(rand.NewPCG(seed, 15))
		n, calls := 1, 0
		think := func(ctx context.Context, r *Request) {
			calls += n
			r.Report(Info{Depth: r.MultiPV})
			if r.Depth != 1 && calls%3 > 0 {
				<-ctx.Done()
			}
		}
		e := &Engine{
			Options: []Option{SpinOption("N", &n, 1, 2)}, MaxMultiPV: 2,
			Ready: func() error { calls += n; return nil }, NewGame: func() { calls++ }, GameOver: func(Outcome) { calls++ },
			Search: func(ctx context.Context, _ *position.Position, r *Request) BestMove { think(ctx, r); return BestMove{} },
			Mate: func(ctx context.Context, _ *position.Position, r *Request) Checkmate {
				think(ctx, r)
				return Checkmate{}
			},
		}
		var script []string
		for range 30 {
			script = append(script, commands[random.IntN(len(commands))])
		}
		script = append(script, "stop", []string{"quit", ""}[seed%2])

		in, w := io.Pipe()
		go func() {
			for _, command := range script {
				fmt.Fprintln(w, command)
				if random.IntN(10) == 0 {
					time.Sleep(time.Duration(random.IntN(300)) * time.Microsecond)
				} else if random.IntN(2) == 0 {
					runtime.Gosched()
				}
			}
			_ = w.Close()
		}()
		var out strings.Builder
		require.NoError(t, e.Serve(t.Context(), in, &out))

		printed := strings.Split(out.String(), "\n")
		require.Equal(t, kinds(script, "go perft", "perft", "go mate", "mate", "go", "move"),
			kinds(printed, "Nodes searched", "perft", "info string perft", "perft", "checkmate", "mate", "bestmove", "move"), script)
		require.Equal(t, kinds(script, "isready", "ready"), kinds(printed, "readyok", "ready"), script)
	}
}

// kinds takes pairs of a prefix and a kind, and lists the kinds of the lines that have one.
func kinds(lines []string, pairs ...string) (found []string) {
	for _, line := range lines {
		for pair := range slices.Chunk(pairs, 2) {
			if strings.HasPrefix(line, pair[0]) {
				found = append(found, pair[1])
				break
			}
		}
	}
	return found
}
