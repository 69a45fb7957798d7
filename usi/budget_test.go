package usi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

func TestBudget(t *testing.T) {
	for line, want := range map[string]Budget{
		"go btime 1000 wtime 59456":                {100 * ms, 400 * ms},
		"go btime 1000 wtime 30000":                {2500 * time.Microsecond, 10 * ms},
		"go btime 0 wtime 60700 binc 9 winc 500":   {1000 * ms, 3300 * ms},
		"go btime 0 wtime 60000 byoyomi 1000":      {1750 * ms, 4000 * ms},
		"go btime 0 wtime 0 binc 2000 winc 2000":   {1000 * ms, 1800 * ms},
		"go btime 0 wtime -1000 binc 9 winc 2000":  {800 * ms, 800 * ms},
		"go btime 0 wtime 0 byoyomi 1000":          {800 * ms, 800 * ms},
		"go btime 0 wtime 0 byoyomi 100":           {50 * ms, 50 * ms},
		"go btime 0 wtime 4001 movestogo 1":        {950 * ms, 3800 * ms},
		"go btime 0 wtime 91456 movestogo 9999999": {500 * ms, 2000 * ms},
		"go btime 0 wtime 0":                       {0, ms},
	} {
		limits, _, _ := parseGo(after(line))
		assert.Equal(t, want, limits.Clock.Budget(shogi.White, 200*ms), line)
	}
}

// clocksOfAMinuteOrMore has the edges, where an increment or a byoyomi is about
// as long as the lag, and then random clocks.
func clocksOfAMinuteOrMore(n int) (clocks []Clock) {
	add := func(main, extra time.Duration) {
		both := [2]time.Duration{main, main}
		clocks = append(clocks, Clock{Time: both, Byoyomi: extra}, Clock{Time: both, Increment: [2]time.Duration{extra, extra}})
	}
	for _, extra := range []time.Duration{0, 1, 100, 199, 200, 201, 300, 399, 400, 1000} {
		add(time.Minute, extra*ms)
	}
	add(10*time.Minute, 0)
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		add(time.Minute+time.Duration(random.IntN(1<<random.IntN(25)))*ms, time.Duration(random.IntN(1<<random.IntN(16)))*ms)
	}
	return clocks
}

func TestEveryHardBudgetAndTheLagFitAMinute(t *testing.T) {
	for _, start := range clocksOfAMinuteOrMore(1000) {
		clock := start
		for move := range 256 {
			budget := clock.Budget(shogi.Black, defaultOverhead)
			if budget.Soft > budget.Hard || !clock.Spend(shogi.Black, budget.Hard+200*ms) {
				t.Fatalf("%+v, at move %d with %+v", start, move+1, budget)
			}
		}
	}
}

func TestAnIncrementThatComesAfterTheMoveIsNotSpentBeforeIt(t *testing.T) {
	for _, start := range clocksOfAMinuteOrMore(1000) {
		clock := start
		for move := 0; move < 256 && start.Byoyomi == 0; move++ {
			took := clock.Budget(shogi.Black, defaultOverhead).Hard + 200*ms
			if took > clock.Time[shogi.Black] {
				t.Fatalf("%+v, at move %d", start, move+1)
			}
			clock.Spend(shogi.Black, took)
		}
	}
}

func TestMoreHardSharesLoseNoClock(t *testing.T) {
	for _, shares := range []int{8, 1000} {
		for _, start := range clocksOfAMinuteOrMore(100) {
			clock := start
			for move := range 256 {
				took := clock.budget(shogi.Black, defaultOverhead, defaultOverhead, shares).Hard + 200*ms
				require.True(t, clock.Spend(shogi.Black, took), "%d shares of %+v, at move %d", shares, start, move+1)
			}
		}
	}
	e := &Engine{HardShares: 8, Search: func(ctx context.Context, _ *position.Position, _ *Request) BestMove {
		<-ctx.Done()
		return BestMove{}
	}}
	assert.Equal(t, "6000 bestmove", play(t, e, "go btime 89056"), "two shares would be 1,880 ms")
}

func TestSpend(t *testing.T) {
	clock := Clock{Time: [2]time.Duration{0, 10 * ms}, Byoyomi: 5 * ms}
	assert.True(t, clock.Spend(shogi.White, 15*ms))
	assert.False(t, clock.Spend(shogi.White, 6*ms))
}

// simulate has an engine that spends every hard budget make 256 moves, each charged
// with its lag as well. It returns the time that each one thought.
func simulate(t *testing.T, start Clock, lag func(move int) time.Duration) (thought []time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		e := &Engine{Search: func(ctx context.Context, _ *position.Position, _ *Request) BestMove {
			<-ctx.Done()
			return BestMove{}
		}}
		in, commands := io.Pipe()
		answers, out := io.Pipe()
		go func() { assert.NoError(t, e.Serve(context.Background(), in, out)) }()
		defer fmt.Fprintln(commands, "quit")
		clock, lines := start, bufio.NewScanner(answers)
		for move := range 256 {
			asked := time.Now()
			fmt.Fprintf(commands, "position sfen 4k4/9/9/9/9/9/9/9/4K4 b - %d\n%v\n", 2*move+1, Limits{Clock: &clock})
			require.True(t, lines.Scan())
			thought = append(thought, time.Since(asked))
			require.True(t, clock.Spend(shogi.Black, thought[move]+lag(move)), "%+v, at move %d", start, move+1)
		}
	})
	return thought
}

func TestByDefaultNoClockOfAMinuteIsLostToTheLag(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, clock := range clocksOfAMinuteOrMore(2) {
		simulate(t, clock, func(int) time.Duration { return 200 * ms })
	}
	minute := Clock{Time: [2]time.Duration{time.Minute}}
	simulate(t, minute, func(int) time.Duration { return 30 * ms })
	simulate(t, minute, func(int) time.Duration { return time.Duration(random.IntN(201)) * ms })
}

func TestWithoutLagAShortClockIsUsed(t *testing.T) {
	thought := simulate(t, Clock{Time: [2]time.Duration{10 * time.Second}}, func(int) time.Duration { return 0 })
	assert.InDelta(t, 480, thought[1].Milliseconds(), 20, "a twentieth of the clock")

	oneStall := func(move int) time.Duration { return map[int]time.Duration{20: 300 * ms}[move] }
	thought = simulate(t, Clock{Time: [2]time.Duration{2 * time.Second}, Increment: [2]time.Duration{50 * ms}}, oneStall)
	for _, took := range thought[1:] {
		require.Greater(t, took, 40*ms)
	}
}

func TestTheRequestTellsTheTimeAfterAnEarlyPonderhit(t *testing.T) {
	e := &Engine{MoveOverhead: 100 * ms, Search: func(_ context.Context, _ *position.Position, r *Request) BestMove {
		_, hasBudget := r.Budget()
		_, hasClock := r.CurrentClock()
		assert.Equal(t, []any{false, false, time.Duration(0)}, []any{hasBudget, hasClock, r.Elapsed()})
		r.ScaleSoft(0.5)
		time.Sleep(5300 * ms)
		budget, _ := r.Budget()
		clock, _ := r.CurrentClock()
		assert.Equal(t, []any{Budget{500 * ms, 1900 * ms}, 2 * time.Second, 300 * ms}, []any{budget, clock.Increment[shogi.Black], r.Elapsed()})
		return BestMove{}
	}}
	assert.Equal(t, "5300 bestmove", play(t, e, "go ponder; 5s; ponderhit btime 0 wtime 0 binc 2000 winc 2000"))
	assert.Contains(t, converse(t, e, "usi"), "MoveOverhead type spin default 100 ")
}

func TestScaleSoft(t *testing.T) {
	for _, c := range []struct {
		command string
		factor  float64
		want    string
	}{
		{"go binc 2000", 0.3, "300"},
		{"go binc 2000", 1.5, "1500"},
		{"go binc 2000", 1e300, "1800"},
		{"go binc 2000", -1, "0"},
		{"go btime 80000 byoyomi 1000", 0.5, "1500"},
		{"go movetime 700", 0.5, "700"},
	} {
		e := &Engine{Search: func(_ context.Context, _ *position.Position, r *Request) BestMove {
			r.ScaleSoft(9)
			for r.ScaleSoft(c.factor); !r.Enough(); {
				time.Sleep(100 * ms)
			}
			return BestMove{}
		}}
		assert.Equal(t, c.want+" bestmove", play(t, e, c.command), c)
	}
}

func TestServeKeepsThreadsSpare(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("there is only one thread")
	}
	before, during := runtime.GOMAXPROCS(0), 0
	converse(t, &Engine{Search: func(context.Context, *position.Position, *Request) BestMove {
		during = runtime.GOMAXPROCS(0)
		return BestMove{}
	}}, "go depth 1")
	assert.Equal(t, []int{before + 2, before}, []int{during, runtime.GOMAXPROCS(0)})
}
