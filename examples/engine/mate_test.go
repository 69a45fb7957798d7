package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
)

// mateInThree is a traditional problem.
const mateInThree = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1"

func TestGoMate(t *testing.T) {
	for sfen, want := range map[string]string{
		"8k/9/8P/9/9/9/9/9/9 b G 1": "G*1b",
		"8k/9/9/9/9/9/9/9/9 b P 1":  "nomate",
		"startpos":                  "nomate",
		"9/9/9/9/9/9/9/9/9 b G 1":   "nomate",
	} {
		assert.Equal(t, []string{"checkmate " + want}, converse(t, "position "+sfen, "go mate 600000"), sfen)
	}
	assert.Regexp(t, `^checkmate 1f5b\+ (4a5b S\*4b|6a5b S\*6b)$`, last(converse(t, "position sfen "+mateInThree, "go mate 600000")))

	const endless = "9/9/9/9/4k4/9/9/9/9 b 2B4N4L4P2r4g4s14p 1"
	assert.Equal(t, "checkmate timeout", last(converse(t, "position sfen "+endless, "go mate 1")))
	assert.Equal(t, "checkmate timeout", last(converse(t, "position sfen "+endless, "go mate infinite", "stop")))
}

// slowMate reports whether checks mate within an odd number of plies.
func slowMate(p oracle.Position, plies int) bool {
checks:
	for _, check := range p.Moves("legal-checks-all", shogi.NoSquare) {
		checked := p.After(check)
		for _, evasion := range checked.Moves("legal-all", shogi.NoSquare) {
			if plies == 1 || !slowMate(checked.After(evasion), plies-2) {
				continue checks
			}
		}
		return true
	}
	return false
}

func TestTheSolverAgreesWithTheSlowRules(t *testing.T) {
	found := 0
	for _, game := range cases.Sample(cases.Lines("games.usi"), 40) {
		pos := parse(t, game)
		for range 4 {
			pos.Undo()
			s := solver{pos: pos, limit: newLimit(t.Context(), order{}), root: pos.Ply()}
			_, v := s.attack(3)
			require.Equal(t, slowMate(oracle.Parse(pos.SFEN()), 3), v == mates, pos)
			if v != mates {
				continue
			}
			found++
			line := solve(pos.Clone(), s.limit)
			assert.LessOrEqual(t, len(strings.Fields(line)), 3, pos)
			assert.True(t, movegen.IsMated(parse(t, pos.SFEN()+" moves "+line)), pos)
		}
	}
	assert.Positive(t, found)
}
