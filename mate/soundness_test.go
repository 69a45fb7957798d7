package mate

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

var soak = flag.Int("soak", 1, "multiply the number of random positions by `N`")

// rounds is n, but fewer under -short.
func rounds(n int) int {
	if testing.Short() {
		return n / 25
	}
	return n * *soak
}

// solvers is one with a table of 1 MiB, and one whose table holds next to nothing.
func solvers(t *testing.T) []*Solver {
	t.Helper()
	cramped := newSolver(t, 1)
	cramped.table.entries = cramped.table.entries[:1:64]
	return []*Solver{newSolver(t, 1), cramped}
}

func describe(pos *position.Position) []any {
	start := pos.Clone()
	for start.Ply() > 0 {
		start.Undo()
	}
	return []any{"%s moves %v", start.SFEN(), pos.History()}
}

// requireLength checks a result against the length of the shortest mate, which is never if there is none.
func requireLength(t *testing.T, pos *position.Position, opts Options, result Result, length int) {
	t.Helper()
	switch {
	case result.Verdict == Unknown:
		require.Equal(t, opts.Nodes, result.Nodes, describe(pos)...)
	case length == never:
		require.Equal(t, NoMate, result.Verdict, describe(pos)...)
	default:
		requireMatingLine(t, pos, result)
		require.GreaterOrEqual(t, result.Plies, max(length, len(result.Moves)), describe(pos)...)
		require.True(t, result.Shortest || opts.Any || result.Nodes == opts.Nodes, describe(pos)...)
		if result.Shortest {
			require.Len(t, result.Moves, length, describe(pos)...)
		}
	}
}

func TestAgreesWithTheWholeGraph(t *testing.T) {
	rng, solvers := rand.New(rand.NewPCG(1, 1)), solvers(t)
	var mates, others, unknown int
	for i := range rounds(2500) {
		pos := randomProblem(rng)
		if i%2 == 0 {
			pos = withHistory(rng, pos)
		}
		length, whole := graphLength(pos, 1000, gameKeys(pos))
		if !whole {
			continue
		}
		if length == never {
			others++
		} else {
			mates++
		}
		for _, s := range solvers {
			for _, opts := range []Options{{Nodes: 20_000, Any: true}, {Nodes: 20_000, Shortest: true}} {
				result := solve(t, s, pos, opts)
				requireLength(t, pos, opts, result, length)
				if result.Verdict == Unknown {
					unknown++
				}
			}
		}
	}
	t.Logf("%d mates, %d others, %d unknown", mates, others, unknown)
	require.Greater(t, min(mates, others), 10*unknown)
}

// The defender could interpose what the attacker holds, so a proof against a distant check needs that too.
func TestProofsKeepWhatTheDefenderCouldInterpose(t *testing.T) {
	for _, sfen := range []string{
		"5R1nk/9/4+b4/5+R3/5+L3/9/9/9/9 b Bp 1",
		"9/6+p1k/9/5RR2/9/9/9/9/9 b Pb 1",
		"9/9/9/9/2+r6/3l5/+n8/9/K2+N5 w N2p 1",
	} {
		pos, opts := parse(t, sfen), Options{Shortest: true}
		result := solve(t, newSolver(t, 1), pos, opts)
		requireLength(t, pos, opts, result, plainLength(pos, result.Plies))
	}
}

func TestAgreesWithEveryLineTried(t *testing.T) {
	rng, solvers, mates := rand.New(rand.NewPCG(2, 2)), solvers(t), 0
	for i := range rounds(1500) {
		pos, plies := randomProblem(rng), 7
		switch i % 3 {
		case 0:
			pos = withHistory(rng, pos)
		case 1:
			if pos, plies = parse(t, oracle.Random(rng).SFEN()), 3; pos.King(pos.Turn().Opponent()) == shogi.NoSquare {
				continue
			}
		}
		want := plainLength(pos, plies)
		first, length := Within(pos, plies)
		require.Equal(t, want, length, describe(pos)...)
		if want == 0 {
			want = never
		} else {
			mates++
			game := gameKeys(pos)
			require.NoError(t, pos.Play(first))
			require.True(t, pos.InCheck() && !game[pos.Key()] && plainMate(pos, false, want-1, game), describe(pos)...)
			pos.Undo()
		}
		for _, s := range solvers {
			opts := Options{Plies: plies + i%2, Nodes: 50_000}
			requireLength(t, pos, opts, solve(t, s, pos, opts), want)
			if opts = (Options{Nodes: 1000, Any: i%2 == 0}); want != never {
				requireLength(t, pos, opts, solve(t, s, pos, opts), want)
			} else if result := solve(t, s, pos, opts); result.Verdict == Mate {
				requireMatingLine(t, pos, result)
			}
		}
	}
	require.Positive(t, mates)
}

func TestDefenderFirstAgreesWithEveryLineTried(t *testing.T) {
	const plies = 4
	rng, solvers, mates := rand.New(rand.NewPCG(8, 8)), solvers(t), 0
	for i := range rounds(1000) {
		pos := randomProblem(rng)
		checks := generated(pos, true)
		if len(checks) == 0 {
			continue
		}
		pos.Do(checks[rng.IntN(len(checks))])
		want := never
		for length := plies; length >= 0 && plainMate(pos, false, length, nil); length -= 2 {
			want = length
		}
		mates += bit(want != never)
		opts := Options{DefenderFirst: true, Plies: plies + i%2, Any: i%3 == 0, Nodes: 50_000}
		for _, s := range solvers {
			requireLength(t, pos, opts, solve(t, s, pos, opts), want)
		}
		if opts.Any, opts.Tsume = false, true; want != never {
			problem, err := opts.Problem(pos)
			require.NoError(t, err)
			result := solve(t, solvers[0], pos, opts)
			if want = (book{}).length(problem, plies); want > plies {
				require.Equal(t, NoMate, result.Verdict, problem.SFEN())
			} else {
				require.True(t, result.Shortest && len(result.Moves) == want, problem.SFEN())
			}
		}
	}
	require.Positive(t, mates)
}

// The hand of a proof or disproof claims the same result for other ways of sharing the pieces.
func TestProofAndDisproofHandsHold(t *testing.T) {
	const plies = 5
	rng, s, generalised := rand.New(rand.NewPCG(3, 3)), newSolver(t, 1), 0
	for range rounds(3000) {
		pos := randomProblem(rng)
		us, them := pos.Turn(), pos.Turn().Opponent()
		solve(t, s, pos, Options{Plies: plies})
		v := s.table.settled(pos.BoardKey(), pos.Hand(us), plies).value
		if v.hand == pos.Hand(us) {
			continue
		}
		generalised++
		setup := pos.Setup()
		setup.Hands[us], setup.Hands[them] = v.hand, setup.Hands[us]+setup.Hands[them]-v.hand
		other, err := position.New(&setup)
		require.NoError(t, err)
		require.Equal(t, v.proved(), plainMate(other, true, min(int(v.plies), 7), nil), "%s from %s", other.SFEN(), pos.SFEN())
	}
	require.Positive(t, generalised)
}

// A line that fails by returning to the path says nothing of its positions on
// another path: the graph history interaction (GHI) problem.
func TestStoredDisproofsHoldOnAnyPath(t *testing.T) {
	rng, s, checked := rand.New(rand.NewPCG(7, 7)), newSolver(t, 1), 0
	var walk func(pos *position.Position, plies int)
	walk = func(pos *position.Position, plies int) {
		attacking := pos.Ply()%2 == 0
		if e := s.table.settled(pos.BoardKey(), pos.Hand(pos.Turn()), unlimited); attacking && e != nil && e.disproved() {
			_, length := Within(parse(t, pos.SFEN()), 5)
			require.Zero(t, length, describe(pos)...)
			checked++
		}
		for _, m := range generated(pos, attacking) {
			if pos.Do(m); plies > 0 && s.table.first(pos.BoardKey()) != 0 {
				walk(pos, plies-1)
			}
			pos.Undo()
		}
	}
	for range rounds(1500) {
		pos := randomProblem(rng)
		if _, length := Within(pos, 3); length == 0 {
			continue
		}
		// The solver would stop at the mate, so it is made to search the other checks too.
		s.budget = newBudget(t.Context(), Options{Nodes: 1000})
		s.start(pos, Options{})
		checks := slices.Clone(s.options(&s.root, attacker))
		s.path.push(s.root.key, s.root.attackerHand)
		s.frames = []*frame{new(frame)}
		for _, check := range checks {
			s.childMatesWithin(check, defender, unlimited)
		}
		walk(pos, 4)
	}
	require.Positive(t, checked)
}

func TestTsumeAgreesWithItsRule(t *testing.T) {
	const plies = 5
	rng, solvers, shortened := rand.New(rand.NewPCG(4, 4)), solvers(t), 0
	for range rounds(500) {
		pos := randomProblem(rng)
		problem, err := Problem(pos)
		require.NoError(t, err)
		if solve(t, solvers[0], problem, Options{Nodes: 3000, Any: true}).Verdict != Mate {
			continue
		}
		want := book{}.length(problem, plies)
		for _, s := range solvers {
			result := solve(t, s, pos, Options{Tsume: true, Plies: plies, Nodes: 50_000})
			if result.Nodes == 50_000 && s != solvers[0] {
				continue
			}
			if want > plies {
				require.Equal(t, NoMate, result.Verdict, problem.SFEN())
				continue
			}
			require.Len(t, result.Moves, want, problem.SFEN())
			end := replay(t, problem, result.Moves)
			require.Zero(t, book{}.length(parse(t, end.SFEN()), 0), problem.SFEN())
			if len(movesOf(end)) > 0 {
				shortened++
			}
		}
	}
	require.True(t, shortened > 0 || testing.Short())
}
