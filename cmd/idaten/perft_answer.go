package main

import (
	"fmt"
	"strings"

	"github.com/idaten-go/shogi/perft"
)

// perftCounts is perft.Counts, with the statistics only if they were counted.
type perftCounts struct {
	Nodes      uint64  `json:"nodes"`
	Captures   *uint64 `json:"captures,omitempty"`
	Promotions *uint64 `json:"promotions,omitempty"`
	Checks     *uint64 `json:"checks,omitempty"`
	Mates      *uint64 `json:"mates,omitempty"`
}

func newPerftCounts(c *perft.Counts, stats bool) perftCounts {
	if !stats {
		return perftCounts{Nodes: c.Nodes}
	}
	return perftCounts{c.Nodes, &c.Captures, &c.Promotions, &c.Checks, &c.Mates}
}

type perftBranch struct {
	Move string `json:"move"`
	perftCounts
}

// perftTotal is what both perft and merge print.
type perftTotal struct {
	perftCounts
	Divide []perftBranch `json:"divide,omitzero"`
}

func newPerftTotal(r *perft.Result, divide, stats bool) perftTotal {
	t := perftTotal{perftCounts: newPerftCounts(&r.Counts, stats)}
	if divide {
		t.Divide = make([]perftBranch, len(r.Divide))
		for i, b := range r.Divide {
			t.Divide[i] = perftBranch{b.Move.String(), newPerftCounts(&b.Counts, stats)}
		}
	}
	return t
}

func (t *perftTotal) lines() (lines []string) {
	for _, b := range t.Divide {
		lines = append(lines, fmt.Sprintf("%s: %d", b.Move, b.Nodes))
	}
	if t.Captures != nil {
		lines = append(lines, fmt.Sprint("Captures: ", *t.Captures), fmt.Sprint("Promotions: ", *t.Promotions),
			fmt.Sprint("Checks: ", *t.Checks), fmt.Sprint("Mates: ", *t.Mates))
	}
	return append(lines, fmt.Sprint("Nodes searched: ", t.Nodes))
}

func (t *perftTotal) text() string { return strings.Join(t.lines(), "\n") }

type perftAnswer struct {
	perftTotal
	Seconds float64           `json:"seconds"`
	Backend string            `json:"backend"`
	Hash    int               `json:"hash_mb,omitempty"`
	Seed    *uint64           `json:"seed,omitempty"`
	Shard   *perft.ShardLabel `json:"shard,omitempty"`

	oneLine bool
}

func (a *perftAnswer) text() string {
	if a.Shard != nil {
		return fmt.Sprintf("Shard: %v\n%s", a.Shard.Shard, a.perftTotal.text())
	}
	return joinFacts(a.lines(), a.oneLine)
}
