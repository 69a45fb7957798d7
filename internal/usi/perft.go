package usi

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// Perft is an engine's answer to go perft.
type Perft struct {
	Nodes  uint64
	Divide []MoveCount // in the engine's order; empty if it prints only a total
}

// MoveCount is the number of nodes under one first move.
type MoveCount struct {
	Move  string // as the engine wrote it, which need not be a possible move
	Nodes uint64
}

// ErrNoPerft is wrapped by the error for an engine that lacks go perft.
var ErrNoPerft = errors.New(`the engine does not seem to have "go perft"`)

var (
	// Wider than USI, so that a faulty move is reported and not overlooked.
	divideLine = regexp.MustCompile(`^(?:info string )?((?:[0-9]+[a-z]|\+?[A-Za-z][*@])[0-9]+[a-z][+=]?)\s*[: ]\s*([0-9]+)$`)
	totalLine  = regexp.MustCompile(`(?i)^(?:info string )?nodes searched\s*:?\s*([0-9]\S*)`)
	// What an engine prints if it takes the command for a search, or not at all.
	refusalLine = regexp.MustCompile(`(?i)^bestmove\b|^info .*\b(score|pv) |\b(unknown|unsupported|unrecogni[sz]ed) (command|argument|option|token)`)
)

// maxDivide is far above any position's moves, and bounds an endless answer.
const maxDivide = 1 << 16

// Perft has the engine count to a depth from 1. The SFEN may be followed by
// "moves ...". It expects what Stockfish and YaneuraOu print: a "7g7f: N" line
// for each move, then "Nodes searched: N". The limit is as in Ask.
func (e *Engine) Perft(ctx context.Context, sfen string, depth int, limit time.Duration) (Perft, error) {
	if !e.counted && depth > 1 {
		// An engine that ignores the command shows it here, and not after limit.
		if _, err := e.Perft(ctx, sfen, 1, e.timeout); err != nil {
			return Perft{}, err
		}
	}
	var result Perft
	err := e.Ask(ctx, limit, []string{"position sfen " + sfen, fmt.Sprint("go perft ", depth)}, result.read)
	if errors.Is(err, ErrTimeout) && !e.counted {
		err = fmt.Errorf("%w: %w", ErrNoPerft, err)
	}
	if err != nil {
		return Perft{}, err
	}
	e.counted = true
	return result, nil
}

// read takes one line of the answer, and reports whether it was the last.
func (p *Perft) read(line string) (last bool, err error) {
	if match := totalLine.FindStringSubmatch(line); match != nil {
		p.Nodes, err = parseCount(match[1])
		return true, err
	}
	if match := divideLine.FindStringSubmatch(line); match != nil {
		if len(p.Divide) == maxDivide {
			return false, fmt.Errorf("the engine lists over %d moves in one position", maxDivide)
		}
		nodes, err := parseCount(match[2])
		p.Divide = append(p.Divide, MoveCount{match[1], nodes})
		return false, err
	}
	if refusalLine.MatchString(line) {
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
