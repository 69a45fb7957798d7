package usi

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/idaten-go/shogi/position"
)

// Perft is an engine's answer to go perft.
type Perft struct {
	Nodes  uint64
	Divide []MoveCount   // in the engine's order; empty if it prints only a total
	Time   time.Duration // from the question to the total
}

// MoveCount is the number of nodes under one first move.
type MoveCount struct {
	Move  string // as the engine wrote it, which need not be a possible move
	Nodes uint64
}

// ErrNoPerft is wrapped by the error for an engine that lacks go perft.
var ErrNoPerft = errors.New(`the engine does not seem to have "go perft"`)

// pattern compiles on first use, so that an engine does not pay for it at start.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	// Wider than USI, so that a faulty move is reported and not overlooked.
	divideLine = pattern(`^(?:info string )?((?:[0-9]+[a-z]|\+?[A-Za-z][*@])[0-9]+[a-z][+=]?)\s*[: ]\s*([0-9]+)$`)
	totalLine  = pattern(`(?i)^(?:info string )?nodes searched\s*:?\s*([0-9]\S*)`)
	// What an engine prints if it takes the command for a search, or not at all.
	refusalLine = pattern(`(?i)^bestmove\b|^info .*\b(score|pv) |\b(unknown|unsupported|unrecogni[sz]ed) (command|argument|option|token)`)
)

// maxDivide is far above any position's moves, and bounds an endless answer.
const maxDivide = 1 << 16

// perftHabits is what the engine's earlier counts have shown. An answer does not
// name its question, so this is needed to know one that is printed twice.
type perftHabits struct {
	answers   bool  // it has go perft
	listsFrom int   // the least depth at which it has listed moves, or 0
	last      Perft // its last answer
}

// Perft has the engine count from pos, to a depth from 1. It expects what
// Stockfish and YaneuraOu print: a "7g7f: N" line for each move, then "Nodes
// searched: N". An answer printed twice counts once, and two different totals
// are an error. The limit is as in [Client.Ask].
func (c *Client) Perft(ctx context.Context, pos *position.Position, depth int, limit time.Duration) (Perft, error) {
	if pos == nil {
		return Perft{}, errNoPosition
	}
	if depth < 1 {
		return Perft{}, fmt.Errorf("the depth must be at least 1, not %d", depth)
	}
	if err := c.begin(ctx); err != nil {
		return Perft{}, err
	}
	defer c.busy.Store(false)
	// Always an SFEN, which even an engine that can only count will take.
	setup := positionCommand(pos, false)
	if !c.perft.answers && depth > 1 {
		// An engine that ignores the command shows it here, and not after limit.
		if _, err := c.count(ctx, setup, 1, c.timeout); err != nil {
			return Perft{}, err
		}
	}
	return c.count(ctx, setup, depth, limit)
}

func (c *Client) count(ctx context.Context, setup string, depth int, limit time.Duration) (Perft, error) {
	habits, question := &c.perft, fmt.Sprint("go perft ", depth)
	var answer Perft
	start := time.Now()
	err := c.ask(ctx, limit, []string{setup, question}, func(line string) (bool, error) {
		last, err := answer.read(line)
		// From an engine that lists its moves, a total without them is an earlier one.
		stale := len(answer.Divide) == 0 && answer.Nodes > 0 && habits.listsFrom > 0 && depth >= habits.listsFrom
		return last && !stale, err
	})
	answer.Time = time.Since(start)
	if errors.Is(err, ErrTimeout) && !habits.answers {
		err = fmt.Errorf("%w: %w", ErrNoPerft, err)
	}
	// isready would settle every doubt, but makes some engines clear a gigabyte.
	if err == nil && (!habits.answers || !answer.addsUp() || answer.repeats(habits.last)) {
		answer, err = c.settle(ctx, question, answer, start, limit)
	}
	if err != nil {
		return Perft{}, err
	}
	habits.answers, habits.last = true, Perft{Nodes: answer.Nodes, Divide: slices.Clone(answer.Divide)}
	if len(answer.Divide) > 0 && (habits.listsFrom == 0 || depth < habits.listsFrom) {
		habits.listsFrom = depth
	}
	return answer, nil
}

// settle reads all that the engine prints before readyok, and returns the true
// answer to the question: the given one, unless that was the last one over again.
func (c *Client) settle(ctx context.Context, question string, answer Perft, start time.Time, limit time.Duration) (Perft, error) {
	if limit > 0 { // the engine may still be counting
		limit = max(limit, c.timeout)
	}
	var next Perft
	err := c.ask(ctx, limit, []string{"isready"}, func(line string) (bool, error) {
		complete, err := next.read(line)
		switch {
		case errors.Is(err, ErrNoPerft):
			return false, nil // it has just shown otherwise
		case !complete || err != nil:
			return line == "readyok", err
		case next.repeats(answer):
		case c.perft.answers && answer.repeats(c.perft.last):
			answer = Perft{next.Nodes, next.Divide, time.Since(start)}
		default:
			return false, fmt.Errorf("the engine answered %q twice, with %d nodes and with %d", question, answer.Nodes, next.Nodes)
		}
		next = Perft{}
		return false, nil
	})
	return answer, err
}

// addsUp reports whether the total is the sum of the moves listed before it.
func (p *Perft) addsUp() bool {
	var sum uint64
	for _, branch := range p.Divide {
		sum += branch.Nodes
	}
	return len(p.Divide) > 0 && sum == p.Nodes
}

// repeats reports whether p is earlier over again, with or without its moves.
func (p *Perft) repeats(earlier Perft) bool {
	return p.Nodes == earlier.Nodes && (len(p.Divide) == 0 || slices.Equal(p.Divide, earlier.Divide))
}

// read takes one line of the answer, and reports whether it was the total.
func (p *Perft) read(line string) (last bool, err error) {
	if match := divideLine().FindStringSubmatch(line); match != nil {
		if len(p.Divide) == maxDivide {
			return false, fmt.Errorf("the engine lists over %d moves in one position", maxDivide)
		}
		nodes, err := parseCount(match[2])
		p.Divide = append(p.Divide, MoveCount{match[1], nodes})
		return false, err
	}
	if match := totalLine().FindStringSubmatch(line); match != nil {
		p.Nodes, err = parseCount(match[1])
		return true, err
	}
	if refusalLine().MatchString(line) {
		return false, fmt.Errorf("%w: it answered %.200q", ErrNoPerft, line)
	}
	return false, nil
}

func parseCount(digits string) (uint64, error) {
	n, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the engine's count %.40q is not a plain number within 64 bits", digits)
	}
	return n, nil
}
