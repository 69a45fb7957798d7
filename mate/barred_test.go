package mate

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// A game that bars a chosen position is long and hard to make up, so these tests
// put the barred positions straight into the solver's path.

func solveBarring(t *testing.T, s *Solver, pos *position.Position, opts Options, barred []*position.Position) Result {
	t.Helper()
	s.budget = newBudget(t.Context(), opts)
	s.start(pos, opts)
	for _, b := range barred {
		s.path.push(b.BoardKey(), b.Hand(pos.Turn()))
	}
	s.path.barred = len(barred)
	return s.solve(opts)
}

func keysOf(positions []*position.Position) map[uint64]bool {
	keys := map[uint64]bool{}
	for _, pos := range positions {
		keys[pos.Key()] = true
	}
	return keys
}

// withHand is pos with the pieces in hand shared so that c has hand.
func withHand(t *testing.T, pos *position.Position, c shogi.Color, hand shogi.Hand) *position.Position {
	t.Helper()
	setup := pos.Setup()
	setup.Hands[c], setup.Hands[c.Opponent()] = hand, setup.Hands[0]+setup.Hands[1]-hand
	other, err := position.New(&setup)
	require.NoError(t, err)
	return other
}

// someOfTheMate is a position on the line of a mate from pos, short of its end, if there is such a line.
func someOfTheMate(t *testing.T, rng *rand.Rand, s *Solver, pos *position.Position, barred []*position.Position) []*position.Position {
	t.Helper()
	line := solveBarring(t, s, pos, Options{Any: true, Nodes: 300}, barred).Moves
	if len(line) < 3 {
		return nil
	}
	pos = pos.Clone()
	for _, m := range line[:1+rng.IntN(len(line)-1)] {
		pos.Do(m)
	}
	return []*position.Position{pos}
}

func TestBarredPositionsAgreeWithTheWholeGraph(t *testing.T) {
	rng, solvers, spoilt := rand.New(rand.NewPCG(9, 9)), solvers(t), 0
	for range rounds(1500) {
		pos := randomProblem(rng)
		var barred []*position.Position
		for range 1 + rng.IntN(3) {
			barred = append(barred, someOfTheMate(t, rng, solvers[0], pos, barred)...)
		}
		if len(barred) == 0 {
			continue
		}
		if length, whole := graphLength(pos, 500, keysOf(barred)); whole {
			spoilt++
			for _, s := range solvers {
				for _, opts := range []Options{{Nodes: 20_000, Any: true}, {Nodes: 20_000, Shortest: true}} {
					result := solveBarring(t, s, pos, opts, barred)
					requireLength(t, pos, opts, result, length)
					at := pos.Clone()
					for _, m := range result.Moves {
						at.Do(m)
						require.False(t, keysOf(barred)[at.Key()], "%v in %s", result.Moves, pos.SFEN())
					}
				}
			}
		}
	}
	require.Positive(t, spoilt)
}

// The game bars a board with one hand only. So a proof with another hand must not be
// taken for that one, nor the disproof with that hand for another.
func TestBarredPositionsLimitTheHandsThatAResultServes(t *testing.T) {
	const plies = 5
	rng, s, differ := rand.New(rand.NewPCG(10, 10)), newSolver(t, 1), 0
	for range rounds(4000) {
		pos := randomProblem(rng)
		us := pos.Turn()
		barred := someOfTheMate(t, rng, s, pos, nil)
		if barred == nil || pos.Hand(us)+pos.Hand(us.Opponent()) == 0 {
			continue
		}
		shares := []*position.Position{pos, withHand(t, pos, us, 0), withHand(t, pos, us, pos.Hand(us)+pos.Hand(us.Opponent()))}
		for _, solved := range shares {
			verdict := solveBarring(t, s, solved, Options{Any: true, Plies: plies}, barred).Verdict
			for _, other := range shares {
				mates := plainMate(other, true, plies, keysOf(barred))
				differ += bit(mates != (verdict == Mate))
				if e := s.table.settled(other.BoardKey(), other.Hand(us), plies); e != nil {
					require.Equal(t, mates, e.proved(), "%s from %s, barring %s", other.SFEN(), solved.SFEN(), barred[0].SFEN())
				}
			}
		}
	}
	require.Positive(t, differ)
}
