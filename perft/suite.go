package perft

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi/position"
)

// Expectation is a count that a suite line states.
type Expectation struct {
	Depth int
	Nodes uint64
}

// The same white space as in a position, which includes the ideographic space.
var suiteField = regexp.MustCompile(`^[Dd]([0-9]+)[\s\pZ]+([0-9]+)$`)

// ParseSuiteLine reads a position and the counts that may follow it, as in
// "startpos ;D1 30 ;D2 900". It returns them by increasing depth.
func ParseSuiteLine(line string) (*position.Position, []Expectation, error) {
	text, fields, _ := strings.Cut(line, ";")
	pos, err := position.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	var all []Expectation
	for field := range strings.SplitSeq(fields, ";") {
		if field = strings.TrimSpace(field); field == "" {
			continue
		}
		e, err := parseExpectation(field)
		if err != nil {
			return nil, nil, fmt.Errorf("invalid count %.40q: %w", field, err)
		}
		if slices.ContainsFunc(all, func(o Expectation) bool { return o.Depth == e.Depth }) {
			return nil, nil, fmt.Errorf("depth %d is given twice", e.Depth)
		}
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b Expectation) int { return cmp.Compare(a.Depth, b.Depth) })
	return pos, all, nil
}

func parseExpectation(field string) (e Expectation, err error) {
	match := suiteField.FindStringSubmatch(field)
	if match == nil {
		return e, errors.New("want a depth and plain digits, as in ;D3 25470")
	}
	if e.Depth, err = strconv.Atoi(match[1]); err != nil || e.Depth > MaxDepth {
		return e, fmt.Errorf("the depth is over %d", MaxDepth)
	}
	if e.Nodes, err = strconv.ParseUint(match[2], 10, 64); err != nil {
		return e, ErrOverflow
	}
	return e, nil
}
