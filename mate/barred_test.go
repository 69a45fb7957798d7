package mate

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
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
	rng, solvers := rand.New(rand.NewPCG(9, 9)), solvers(t)
	for spoilt := 0; spoilt < rounds(100); {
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

func TestABarredPositionIsNoOption(t *testing.T) {
	const sfen = "8k/9/9/9/9/9/9/9/9 b N 1"
	s := newSolver(t, 1)
	solveBarring(t, s, parse(t, sfen), Options{}, nil)
	require.Len(t, s.options(&s.root, attacker), 1)
	solveBarring(t, s, parse(t, sfen), Options{}, []*position.Position{parse(t, sfen+" moves N*2c")})
	require.Empty(t, s.options(&s.root, attacker))
}

func TestOccurrencesWithOtherHandsBarNothing(t *testing.T) {
	// In each round Black gives up a pawn, and White's king comes back.
	game := parse(t, "8k/9/9/9/9/9/9/9/K8 b 3P 1 moves"+strings.Repeat(" P*1b 1a1b 9i9h 1b2a 9h9i 2a1a", 3))
	var p path
	p.start(game.Clone(), shogi.Black)
	require.Zero(t, p.barred)
	require.False(t, shortSearchIn(game, game).repeats())
}

// shortSearchIn is a search of pos that minds the history of another game.
func shortSearchIn(game, pos *position.Position) *shortSearch {
	s := &shortSearch{game: game}
	s.scratch.CopyFrom(pos)
	return s
}

// roundTrips yields the rounds of four moves that lead back to pos. During each, pos is at the round's end.
func roundTrips(pos *position.Position, attacking bool) iter.Seq[[]shogi.Move] {
	back := func(m shogi.Move) shogi.Move { return shogi.NewMove(m.To(), m.From()) }
	return func(yield func([]shogi.Move) bool) {
		ply, key := pos.Ply(), pos.Key()
		for _, first := range generated(pos, attacking) {
			pos.Do(first)
			for _, second := range generated(pos, false) {
				pos.Do(second)
				found := !first.IsDrop() && !second.IsDrop() && pos.Play(back(first)) == nil &&
					(!attacking || pos.InCheck()) && pos.Play(back(second)) == nil && pos.Key() == key
				if found && !yield(pos.History()[ply:]) {
					return
				}
				for pos.Ply() > ply+1 {
					pos.Undo()
				}
			}
			pos.Undo()
		}
	}
}

// Where the mate by a promotion runs into a barred position, the same move without it may still mate.
func TestANonPromotionAvoidsABarredPosition(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(11, 11)), newSolver(t, 1)
	for saved := 0; saved < 3+rounds(20); {
		pos := randomProblem(rng)
		check, length := Within(pos, 3)
		if length != 3 || !outranksNonPromotion(board.Of(pos), check) {
			continue
		}
		game := pos.Clone()
		game.Do(check)
		game.Do(generated(game, false)[0])
		barred := game.Clone()
		for round := range roundTrips(game, false) {
			for _, m := range slices.Repeat(round, 2) {
				game.Do(m)
			}
			found := shortSearchIn(game, pos).attack(3)
			require.Equal(t, plainMate(pos, true, 3, gameKeys(game)), found != shogi.NoMove, describe(game)...)
			require.NotEqual(t, check, found, describe(game)...)

			result := solveBarring(t, s, pos, Options{Plies: 3}, []*position.Position{barred})
			require.Equal(t, plainMate(pos, true, 3, keysOf([]*position.Position{barred})), result.Verdict == Mate, describe(barred)...)
			saved += bit(found == check&^board.PromoteFlag)
			break
		}
	}
}
