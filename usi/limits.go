package usi

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/idaten-go/shogi"
)

// Limits is what a go command says. A search ends at the first limit that it
// reaches, and zero is no limit.
type Limits struct {
	Clock       *Clock // nil off the clock
	MoveTime    time.Duration
	Depth       int
	Nodes       uint64
	SearchMoves []shogi.Move // the moves to choose from; none means all
	Infinite    bool         // answer only after stop
	Ponder      bool         // answer only after ponderhit or stop
}

// String returns the go command.
func (l Limits) String() string {
	var line strings.Builder
	line.WriteString("go")
	if l.Ponder {
		line.WriteString(" ponder")
	}
	if c := l.Clock; c != nil {
		fmt.Fprintf(&line, " btime %d wtime %d", c.Time[shogi.Black].Milliseconds(), c.Time[shogi.White].Milliseconds())
		incremental := c.Increment != [2]time.Duration{}
		if incremental {
			fmt.Fprintf(&line, " binc %d winc %d", c.Increment[shogi.Black].Milliseconds(), c.Increment[shogi.White].Milliseconds())
		}
		if c.Byoyomi > 0 || !incremental {
			fmt.Fprint(&line, " byoyomi ", c.Byoyomi.Milliseconds())
		}
		writePositive(&line, "movestogo", c.MovesToGo)
	}
	if l.MoveTime > 0 {
		writePositive(&line, "movetime", max(l.MoveTime.Milliseconds(), 1))
	}
	writePositive(&line, "depth", l.Depth)
	writePositive(&line, "nodes", l.Nodes)
	if l.Infinite {
		line.WriteString(" infinite")
	}
	if len(l.SearchMoves) > 0 { // last, since engines take the rest of the line
		line.WriteString(" searchmoves " + joinMoves(l.SearchMoves))
	}
	return line.String()
}

func writePositive[T int | int64 | uint64](line *strings.Builder, name string, n T) {
	if n > 0 {
		fmt.Fprintf(line, " %s %d", name, n)
	}
}

// bounded reports whether there is any limit to reach.
func (l Limits) bounded() bool { return l.Clock != nil || l.MoveTime > 0 || l.Depth > 0 || l.Nodes > 0 }

// task is what a go command asks for.
type task uint8

const (
	playTask    task = iota // go
	mateTask                // go mate, with its time in MoveTime
	perftTask               // go perft, with its depth in Depth
	commandTask             // one of Engine.Commands
)

// maxMilliseconds keeps sums of times within a time.Duration.
const maxMilliseconds = 1e12

// parseGo reads the words after go. Every go must be answered, so it cannot
// fail: an unknown word is skipped, and a limit without a usable number is the
// least possible. The complaints say what was wrong.
func parseGo(rest words) (l Limits, t task, complaints []string) {
	var name string
	number := func(least, most int64) int64 {
		n, ok := rest.number()
		if !ok {
			complaints = append(complaints, name+" has no number")
		}
		return min(max(n, least), most)
	}
	duration := func(least int64) time.Duration {
		return time.Duration(number(least, maxMilliseconds)) * time.Millisecond
	}
	clock := func() *Clock {
		if l.Clock == nil {
			l.Clock = new(Clock)
		}
		return l.Clock
	}
	movesToGo, skipped := 0, false
	for len(rest) > 0 {
		switch name = rest.next(); name {
		case "btime": // some interfaces let a clock run below zero
			clock().Time[shogi.Black] = duration(-maxMilliseconds)
		case "wtime":
			clock().Time[shogi.White] = duration(-maxMilliseconds)
		case "binc":
			clock().Increment[shogi.Black] = duration(0)
		case "winc":
			clock().Increment[shogi.White] = duration(0)
		case "byoyomi":
			clock().Byoyomi = duration(0)
		case "movestogo":
			movesToGo = int(number(0, math.MaxInt32))
		case "movetime":
			l.MoveTime = duration(1)
		case "depth":
			l.Depth = int(number(1, math.MaxInt32))
		case "nodes":
			l.Nodes = uint64(number(1, math.MaxInt64))
		case "searchmoves":
			l.SearchMoves = append(l.SearchMoves, rest.moves()...)
		case "infinite":
			l.Infinite = true
		case "ponder":
			l.Ponder = true
		case "mate":
			t = mateTask
			if n, ok := rest.number(); ok {
				l.MoveTime = time.Duration(min(max(n, 1), maxMilliseconds)) * time.Millisecond
			}
		case "perft":
			t, l.Depth = perftTask, int(number(0, math.MaxInt32))
		default:
			if !skipped {
				complaints, skipped = append(complaints, fmt.Sprintf("skipped %.40q", name)), true
			}
		}
	}
	if l.Clock != nil {
		l.Clock.MovesToGo = movesToGo
	}
	return l, t, complaints
}

// number takes the next word if it is a number, and returns its whole part.
// Interfaces that scale their times may write a fraction.
func (w *words) number() (n int64, ok bool) {
	if len(*w) == 0 {
		return 0, false
	}
	whole, _, _ := strings.Cut((*w)[0], ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) { // one out of range gives the nearest value
		return 0, false
	}
	w.next()
	return n, true
}
