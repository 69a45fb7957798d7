package mate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// checker replays a whole proof tree by the oracle's rules alone. All that it
// takes from a solver is the attacker's moves, and it trusts none of them.
type checker struct {
	attack func(line []shogi.Move) shogi.Move
	// won is the positions that it has finished, and onPath those that it is in the middle of.
	won, onPath map[oracle.Position]bool
}

func checkProof(p oracle.Position, attack func(line []shogi.Move) shogi.Move) error {
	c := checker{attack, map[oracle.Position]bool{}, map[oracle.Position]bool{}}
	return c.check(p, nil)
}

func (c *checker) check(p oracle.Position, line []shogi.Move) error {
	if c.won[p] {
		return nil
	}
	if c.onPath[p] {
		return fmt.Errorf("%v repeats a position", line)
	}
	c.onPath[p] = true
	m := c.attack(line)
	if !m.IsValid() || !slices.Contains(p.Moves("legal-checks-all", m.To()), m) {
		return fmt.Errorf("after %v, %v is no legal check", line, m)
	}
	checked := p.After(m)
	for _, defence := range movesOf(checked) {
		if err := c.check(checked.After(defence), append(slices.Clip(line), m, defence)); err != nil {
			return err
		}
	}
	c.won[p] = true
	return nil
}

// tableAttack reads the attacker's moves from what one search of pos left in the
// table, and searches no further.
func tableAttack(s *Solver, pos *position.Position) func([]shogi.Move) shogi.Move {
	return func(line []shogi.Move) shogi.Move {
		n := node{key: pos.BoardKey(), attackerHand: pos.Hand(pos.Turn())}
		s.scratch.CopyFrom(pos)
		for i, m := range line {
			parent := n
			n.follow(&s.scratch, &parent, role(i%2), m, ordinary)
			s.scratch.Do(m)
		}
		best, mates := movegen.MateInOne(&s.scratch)
		if limit := int16(unlimited); !mates {
			for _, c := range s.options(&n, attacker) {
				if plies, ok := s.knownLength(&c, limit); ok {
					best, limit = c.move, plies-1
				}
			}
		}
		return best
	}
}

func TestWholeProofTreesHold(t *testing.T) {
	rng, s, checked := rand.New(rand.NewPCG(5, 5)), newSolver(t, 4), 0
	var problems []*position.Position
	for _, row := range cases.Sample(rows(t, "mates.tsv"), 250) {
		problems = append(problems, parse(t, row[0]))
	}
	for range rounds(1000) {
		problems = append(problems, randomProblem(rng))
	}
	for _, pos := range problems {
		if result := solve(t, s, pos, Options{Nodes: 150, Any: true}); result.Verdict == Mate {
			require.NoError(t, checkProof(oracle.Parse(pos.SFEN()), tableAttack(s, pos)), pos.SFEN())
			checked++
		}
	}
	require.Greater(t, checked, len(problems)/10)
}

func TestCheckerRefusesFalseProofs(t *testing.T) {
	p := oracle.Parse("8k/9/9/9/9/9/9/9/7R1 b - 1")
	firstCheck := func(line []shogi.Move) shogi.Move {
		now := p
		for _, m := range line {
			now = now.After(m)
		}
		return append(checksOf(now), shogi.NoMove)[0]
	}
	require.Error(t, checkProof(p, firstCheck))
	quiet := shogi.NewMove(p.King(shogi.White)+17, p.King(shogi.White)+16)
	require.ErrorContains(t, checkProof(p, func([]shogi.Move) shogi.Move { return quiet }), "no legal check")
}
