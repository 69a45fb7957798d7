package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/idaten-go/shogi"
)

type task uint8

const (
	playTask  task = iota // go
	mateTask              // go mate
	countTask             // go perft
)

// order is a parsed go command. A limit of zero is no limit.
type order struct {
	task     task
	infinite bool
	depth    int
	nodes    int64
	hard     time.Duration // break off here
	soft     time.Duration // begin no iteration after this
}

// maxArgument keeps sums of milliseconds within a time.Duration.
const maxArgument = 1e12

// parseOrder reads the arguments of go for the player us.
func parseOrder(args []string, us shogi.Color) (order, error) {
	if len(args) > 0 && args[0] == "mate" && (len(args) == 1 || args[1] == "infinite") {
		return order{task: mateTask, infinite: true}, nil
	}
	o := order{infinite: len(args) == 0}
	var (
		clocks [2]clock
		timed  bool
	)
	durations := map[string]*time.Duration{
		"btime": &clocks[shogi.Black].left, "binc": &clocks[shogi.Black].increment,
		"wtime": &clocks[shogi.White].left, "winc": &clocks[shogi.White].increment,
		"byoyomi": &clocks[us].byoyomi,
	}
	for i := 0; i < len(args); i++ {
		name, value := args[i], ""
		if name == "infinite" {
			o.infinite = true
			continue
		}
		if i++; i < len(args) {
			value = args[i]
		}
		n, err := strconv.ParseInt(value, 10, 64)
		least, most := int64(1), int64(maxArgument)
		switch name {
		case "btime", "wtime", "binc", "winc", "byoyomi":
			// Some interfaces let a clock run below zero.
			*durations[name], timed, least = time.Duration(max(n, 0))*time.Millisecond, true, -most
		case "movetime":
			o.hard = time.Duration(n) * time.Millisecond
		case "nodes":
			o.nodes = n
		case "depth":
			o.depth = int(min(n, maxPly))
		case "mate":
			o.task, o.hard = mateTask, time.Duration(n)*time.Millisecond
		case "perft":
			o.task, o.depth, most = countTask, int(n), maxPly
		default:
			return order{}, fmt.Errorf("unknown argument %.40q", name)
		}
		if err != nil || n < least || n > most {
			return order{}, fmt.Errorf("%s takes a number from %d to %d, not %.40q", name, max(least, 0), most, value)
		}
	}
	if timed && !o.infinite && o.hard == 0 {
		o.soft, o.hard = clocks[us].budget()
	}
	return o, nil
}

// clock is one player's time.
type clock struct{ left, increment, byoyomi time.Duration }

const (
	movesToGo = 30                     // the main time is spread over this many moves
	overhead  = 200 * time.Millisecond // kept back for the pipe and the scheduler
)

// budget is the time to spend on one move. The increment comes only after the
// move, so it cannot be spent in advance.
func (c clock) budget() (soft, hard time.Duration) {
	available := c.left + c.byoyomi
	available -= min(overhead, available/2)
	hard = max(min(c.left/movesToGo+c.increment+c.byoyomi, available), time.Millisecond)
	if c.byoyomi > 0 {
		return hard, hard // what is saved of a byoyomi is lost
	}
	return hard / 2, hard
}

// limit counts nodes and says when to break off.
type limit struct {
	ctx     context.Context
	order   order
	start   time.Time
	nodes   int64
	reached bool
}

func newLimit(ctx context.Context, o order) *limit {
	return &limit{ctx: ctx, order: o, start: time.Now()}
}

// visit counts a node, or returns false if there is to be no other.
func (l *limit) visit() bool {
	const pollEvery = 256 // reading the time at every node would cost too much
	if l.reached {
		return false
	}
	if l.nodes++; l.nodes == l.order.nodes {
		l.reached = true
	} else if l.nodes%pollEvery == 0 {
		l.reached = l.ctx.Err() != nil || l.past(l.order.hard)
	}
	return !l.reached
}

func (l *limit) past(d time.Duration) bool { return d > 0 && time.Since(l.start) >= d }
