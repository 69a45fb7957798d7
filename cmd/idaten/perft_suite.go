package main

import (
	"fmt"
	"strings"

	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

// suiteAnswer is the verdict on a suite line: "ok", "mismatch" or "skipped".
// The counts are those of the last depth that was checked, if any was.
type suiteAnswer struct {
	Suite    string  `json:"suite"`
	Depth    *int    `json:"depth,omitempty"`
	Expected *uint64 `json:"expected,omitempty"`
	*perftAnswer
}

// checkSuite stops at the shallowest mismatch, which is the easiest to trace.
func (p *perftCommand) checkSuite(pos *position.Position, depth int, expected []perft.Expectation) (answer, error) {
	if p.stored() {
		return nil, usagef("--checkpoint and --shard do not go with a suite line")
	}
	a := suiteAnswer{Suite: "skipped"}
	for _, e := range expected {
		if e.Depth > depth {
			break
		}
		counted, err := p.count(pos, e.Depth)
		if err != nil {
			return nil, err
		}
		a = suiteAnswer{"ok", &e.Depth, &e.Nodes, counted}
		if counted.Nodes != e.Nodes {
			a.Suite = "mismatch"
			return a, fmt.Errorf("mismatch at depth %d: counted %d, expected %d", e.Depth, counted.Nodes, e.Nodes)
		}
	}
	return a, nil
}

func (a suiteAnswer) text() string {
	if a.perftAnswer == nil {
		return "skipped: every count is deeper"
	}
	verdict := fmt.Sprintf("%s: D%d %d", a.Suite, *a.Depth, a.Nodes)
	if a.Nodes != *a.Expected {
		verdict += fmt.Sprint(", expected ", *a.Expected)
	}
	lines := a.lines()
	return strings.Join(append([]string{verdict}, lines[:len(lines)-1]...), "\t") // the last is the count again
}
