package mate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

const (
	// mateIn7 is the shortest mate from here, though a longer one is found first.
	mateIn7 = "5+P1k1/9/5+rB2/9/9/9/9/9/9 b RPb4g4s4n4l16p 1"
	// hardToShorten is soon proved, but its shortest mate is not.
	hardToShorten = "3+R1gknl/4+B1s2/6pp1/5p3/8p/9/9/9/9 b RSNPb3g2s2n3l13p 1"
	// endless has far more checks than any test has time for, and a king that gets away.
	endless = "9/9/9/9/4k4/9/9/9/9 b 2R2B2G2S2N2L9P2g2s2n2l9p 1"
)

func TestALimitKeepsTheBestMateSoFar(t *testing.T) {
	s, pos := newSolver(t, 1), parse(t, mateIn7)
	for _, opts := range []Options{{}, {Any: true}, {Shortest: true}, {Tsume: true}, {Plies: 21}, {Tsume: true, Plies: 21}} {
		whole := solve(t, s, pos, opts)
		require.Equal(t, !opts.Any, whole.Shortest)
		proof := solve(t, s, pos, Options{Any: true, Plies: opts.Plies})
		require.Greater(t, proof.Plies, 7)
		for opts.Nodes = 1; opts.Nodes < whole.Nodes; opts.Nodes += max(1, min(opts.Nodes, (whole.Nodes-opts.Nodes)*2/3)) {
			result := solve(t, s, pos, opts)
			switch {
			case opts.Nodes < proof.Nodes:
				require.Equal(t, Result{Nodes: opts.Nodes}, result)
			case result.Shortest: // a book's search gives up its plain part to fit the limit
				require.True(t, opts.Tsume)
				require.Len(t, result.Moves, whole.Plies)
			default:
				requireMatingLine(t, pos, result)
				require.Equal(t, opts.Nodes, result.Nodes)
				require.True(t, result.Plies >= 7 && result.Plies <= proof.Plies, "%+v", result)
				require.True(t, result.Plies == 7 || opts.Tsume || opts.Nodes < whole.Nodes-1, "the last line, not the first")
			}
		}
		if opts.Nodes = whole.Nodes; !opts.Tsume {
			require.Equal(t, whole, solve(t, s, pos, opts), "no answer depends on an earlier one")
		}
	}
}

func TestShorteningIsBoundedByDefault(t *testing.T) {
	s, pos := newSolver(t, 16), parse(t, hardToShorten)
	proof, result := solve(t, s, pos, Options{Any: true}), solve(t, s, pos, Options{})
	requireMatingLine(t, pos, result)
	require.False(t, result.Shortest)
	require.Equal(t, 2*proof.Nodes+shorteningNodes, result.Nodes)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := s.Solve(ctx, pos, Options{Shortest: true, Progress: func(uint64) { cancel() }})
	require.NoError(t, err)
	requireMatingLine(t, pos, result)
	require.False(t, result.Shortest)
}

func TestDefenderFirst(t *testing.T) {
	s := newSolver(t, 1)
	for _, c := range []struct {
		sfen string
		opts Options
		want string
	}{
		{"6k2/9/5NG2/9/9/9/9/9/9 w G2r2b2g4s3n4l18p 1", Options{}, "mate 2"},
		{"6k2/9/5NG2/9/9/9/9/9/9 w G 1", Options{Tsume: true, Plies: 3}, "mate 2"},
		{"6k2/9/5NG2/9/9/9/9/9/9 w G 1", Options{Plies: 1}, "no-mate 0"},
		{"6k2/9/5NG2/9/9/9/9/9/K8 w G 1", Options{}, "no-mate 0"},
		{"6k2/9/5NG2/9/9/9/9/9/K8 w G 1", Options{DefenderFirst: true, Tsume: true}, "mate 2"},
		{"8k/8G/8P/9/9/9/9/9/9 w - 1", Options{}, "mate 0"},
		{"R7k/6+P2/8P/9/9/9/9/9/9 w - 1", Options{Tsume: true}, "mate 0"},
	} {
		result := solve(t, s, parse(t, c.sfen), c.opts)
		require.Equal(t, c.want, fmt.Sprint(result.Verdict, len(result.Moves)), c.sfen)
	}
	_, err := s.Solve(t.Context(), position.Start(), Options{DefenderFirst: true})
	require.ErrorContains(t, err, "not in check")
}

func TestAnyLineInterposesPawns(t *testing.T) {
	// Given a lance, the attacker could mate ten plies sooner.
	result := solve(t, newSolver(t, 1), parse(t, "8k/6+P2/8P/9/9/9/9/9/R8 b r2b4g4s4n4l16p 1"), Options{Any: true})
	require.Len(t, result.Moves, 15)
}

func TestCostsGrowLinearlyWhereLinesMeetAgain(t *testing.T) {
	// At every level the defender has two ways to the same node.
	const levels = 1000
	n := node{value: value{numbers: [2]uint32{unit, unit}}}
	for range levels {
		f := frame{node: &n, mover: defender, children: []node{n, n}}
		f.updateNumbers()
	}
	require.LessOrEqual(t, n.numbers[attacker], uint32(levels*(maxCounted+perSibling)))
}

func TestChildBoundReachesTheNodes(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range 1000 {
		f := frame{node: new(node), mover: defender, children: make([]node, 1+rng.IntN(4))}
		for i := range f.children {
			f.children[i].numbers = [2]uint32{1 + rng.Uint32N(2*maxCounted), unit}
		}
		f.updateNumbers()
		child, threshold := &f.children[0], f.node.numbers[attacker]+1+rng.Uint32N(maxCounted)
		child.numbers[attacker] = f.childThreshold(child, threshold)
		f.updateNumbers()
		require.Equal(t, threshold, f.node.numbers[attacker])
	}
}

// Do refuses to take a king, which an illegal move can leave open to that.
func TestKingLeftInCheck(t *testing.T) {
	pos := parse(t, "4k4/4g4/9/9/9/9/9/9/3RR4 w G 1")
	pos.Do(shogi.NewMove(pos.King(shogi.White)+1, pos.King(shogi.White)+10))
	_, err := newSolver(t, 1).Solve(t.Context(), pos, Options{Nodes: 1000})
	require.ErrorContains(t, err, "in check")
	_, length := Within(pos, 5)
	require.LessOrEqual(t, length, 1)
}

func TestStopsWithItsContext(t *testing.T) {
	s := newSolver(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := s.Solve(ctx, parse(t, endless), Options{Progress: func(uint64) { cancel() }})
	require.NoError(t, err)
	require.Equal(t, Unknown, result.Verdict)
	require.InDelta(t, progressNodes, result.Nodes, pollNodes)

	result, err = s.Solve(ctx, parse(t, mateIn7), Options{})
	require.NoError(t, err)
	require.Zero(t, result)
	result, err = s.Solve(lateTimer{t.Context()}, parse(t, mateIn7), Options{})
	require.NoError(t, err)
	require.Zero(t, result)
	require.Equal(t, Mate, solve(t, s, parse(t, mateIn7), Options{}).Verdict)
}

// lateTimer is a context that has not yet noticed its deadline.
type lateTimer struct{ context.Context }

func (lateTimer) Deadline() (time.Time, bool) { return time.Now().Add(-time.Second), true }

func TestTooDeepIsUnknown(t *testing.T) {
	s := newSolver(t, 1)
	s.deepest = 4
	require.Equal(t, Unknown, solve(t, s, parse(t, mateIn7), Options{}).Verdict)
}

func TestTooDeepIsNotShortest(t *testing.T) {
	s := newSolver(t, 1)
	s.best = solve(t, s, parse(t, mateIn7), Options{Any: true})
	s.budget, s.deepest = newBudget(t.Context(), Options{}), 2
	s.shorten()
	require.False(t, s.best.Shortest)
}

// A proof that was lost and found again can lead back to a position of the line.
func TestALineLeavesOutADetour(t *testing.T) {
	rng, s := rand.New(rand.NewPCG(12, 12)), newSolver(t, 1)
	for detours := 0; detours < 3; {
		pos := randomProblem(rng)
		if _, length := Within(pos, 3); length != 3 {
			continue
		}
		for round := range roundTrips(pos.Clone(), true) {
			s.budget = newBudget(t.Context(), Options{})
			s.start(pos, Options{})
			at := pos.Clone()
			for i, m := range round {
				at.Do(m)
				s.table.settle(at.BoardKey(), proof(pos.Hand(pos.Turn()), int16(6-i)), 1)
			}
			s.root.plies = 7
			line := s.anyLine()
			requireMatingLine(t, pos, Result{Verdict: Mate, Moves: line})
			detours += bit(line[0] != round[0])
		}
	}
}

func TestDeepestPathFitsItsMemory(t *testing.T) {
	// A frame's children never number maxMoves, and append at most rounds up to it.
	perPly := unsafe.Sizeof(frame{}) + unsafe.Sizeof(visit{}) + maxMoves*unsafe.Sizeof(node{})
	require.Less(t, maxDepth*perPly, uintptr(80<<20))
}

func TestMindsTheGame(t *testing.T) {
	// The players have tried the shortest mate's first check, and both moved back.
	// That is open to the attacker until it has been done three times.
	s := newSolver(t, 1)
	for _, c := range []struct {
		sfen, moves   string
		without, with int
	}{
		{"5K2k/9/8+p/6+R2/9/9/9/9/9 b GS 1", "3d3a 1a1b 3a3d 1b1a", 3, 5},
		{"9/9/9/9/1+P7/1+b7/N1k6/K8/3P5 w LP 1", "8f8g 9h9i 8g8f 9i9h", 3, 0},
		{"5S2k/6+B1l/8p/7N1/9/9/9/9/K8 b - 1", "3b3c 1a2a 3c3b 2a1a", 3, 0},
	} {
		for times, want := range []int{c.without, c.without, c.without, c.with} {
			text := c.sfen + " moves" + strings.Repeat(" "+c.moves, times)
			pos := parse(t, text)
			_, length := Within(pos, 7)
			require.Equal(t, want, length, text)
			require.Len(t, solve(t, s, pos, Options{Shortest: true}).Moves, want, text)
			require.Equal(t, want == 0, solve(t, s, pos, Options{}).Verdict == NoMate, text)
		}
	}
	// A null move is where the history ends.
	pos := parse(t, "9/9/9/9/1+P7/1+b7/N1k6/K8/3P5 w LP 1 moves"+strings.Repeat(" 8f8g 9h9i 8g8f 9i9h", 3))
	pos.Do(shogi.NullMove)
	pos.Do(shogi.NullMove)
	requireMatingLine(t, pos, solve(t, s, pos, Options{}))
	_, length := Within(pos, 3)
	require.Equal(t, 3, length)
}

// Here the mate after an interposition is taken is longer than against the
// other defences, so the interposition counts.
func TestInterpositionThatLengthensTheMate(t *testing.T) {
	s := newSolver(t, 1)
	for sfen, want := range map[string]int{
		"8k/6S2/9/7Pb/8L/9/9/9/9 b - 1":   7,
		"8k/5L3/8B/5+R2R/9/9/9/9/9 b - 1": 5,
	} {
		problem, err := Problem(parse(t, sfen))
		require.NoError(t, err)
		require.Equal(t, want, book{}.length(problem, want), sfen)
		require.Len(t, solve(t, s, problem, Options{Tsume: true}).Moves, want, sfen)
		require.Equal(t, NoMate, solve(t, s, problem, Options{Tsume: true, Plies: want - 2}).Verdict, sfen)
	}
}

func TestAttackerMindsItsOwnKing(t *testing.T) {
	s := newSolver(t, 1)
	for sfen, want := range map[string]int{
		"8k/9/8P/9/9/9/9/9/9 b G 1":    1,
		"8k/9/8P/9/9/9/9/9/K6r1 b G 1": 0, // it is in check
		"8k/9/7GP/9/9/9/9/7r1/9 b - 1": 1,
		"8k/9/r6GK/9/9/9/9/9/9 b - 1":  0, // its gold is pinned
		"8k/9/7G1/9/9/9/9/9/9 b P 1":   0, // the pawn may not mate
		"7nk/9/7G1/9/9/9/9/9/K8 b P 1": 0,
	} {
		pos := parse(t, sfen)
		_, length := Within(pos, 1)
		require.Equal(t, want, length, sfen)
		require.Len(t, solve(t, s, pos, Options{Plies: 1}).Moves, want, sfen)
	}
}

func TestBadInput(t *testing.T) {
	var s Solver
	for _, pos := range []*position.Position{parse(t, "9/9/9/9/9/9/9/9/4K4 b G 1"), new(position.Position)} {
		_, err := s.Solve(t.Context(), pos, Options{})
		require.ErrorIs(t, err, ErrNoKing)
		first, length := Within(pos, 5)
		require.Equal(t, shogi.NoMove, first)
		require.Zero(t, length)
	}
	_, err := s.Solve(t.Context(), nil, Options{})
	require.ErrorContains(t, err, "nil")
	_, err = (*Solver)(nil).Solve(t.Context(), position.Start(), Options{})
	require.ErrorContains(t, err, "nil")
	_, err = Problem(nil)
	require.ErrorContains(t, err, "nil")
	_, err = s.Solve(t.Context(), position.Start(), Options{Plies: -1})
	require.ErrorContains(t, err, "negative")
	_, err = s.Solve(t.Context(), position.Start(), Options{Any: true, Tsume: true})
	require.ErrorContains(t, err, "cannot go with")
	for _, mebibytes := range []int{-1, 0, maxMebibytes + 1} {
		_, err = NewSolver(mebibytes)
		require.ErrorContains(t, err, "out of range")
	}
	_, length := Within(nil, 3)
	require.Zero(t, length)
	require.Len(t, solve(t, &s, parse(t, mateIn7), Options{Plies: 1 << 30}).Moves, 7, "the zero value works")
	require.Equal(t, "unknown mate no-mate Verdict(3)", strings.Join([]string{Unknown.String(), Mate.String(), NoMate.String(), Verdict(3).String()}, " "))
}

func TestWithinEndsWhenTheChecksDo(t *testing.T) {
	_, length := Within(position.Start(), 1<<31-1)
	require.Zero(t, length)
}

func TestAllocations(t *testing.T) {
	s, mates, escapes := newSolver(t, 1), parse(t, mateIn7), parse(t, endless)
	game := parse(t, "startpos moves 7g7f 3c3d 8h2b+ 3a2b")
	require.Zero(t, testing.AllocsPerRun(10, func() {
		_, _ = s.Solve(context.Background(), escapes, Options{Nodes: 500})
		_, _ = s.Solve(context.Background(), game, Options{})
	}))
	// Under the race detector a pool loses one item in four, which many runs average away.
	require.Zero(t, testing.AllocsPerRun(100, func() { Within(mates, 7) }))
	require.Zero(t, testing.AllocsPerRun(100, func() { Within(game, 5) }))
}

func TestPositionIsOnlyRead(t *testing.T) {
	pos := parse(t, mateIn7)
	var group sync.WaitGroup
	for range 3 {
		s := newSolver(t, 1)
		group.Go(func() {
			result, err := s.Solve(t.Context(), pos, Options{Shortest: true})
			first, length := Within(pos, 7)
			assert.NoError(t, err)
			assert.Len(t, result.Moves, length)
			assert.True(t, slices.Contains(generated(pos, true), first))
		})
	}
	group.Wait()
	require.Equal(t, mateIn7, pos.SFEN())
}

func TestProblemGivesTheDefenderTheRest(t *testing.T) {
	for from, want := range map[string]string{
		"8k/6+P2/8P/9/9/9/9/9/R8 b G 1": "8k/6+P2/8P/9/9/9/9/9/R8 b Gr2b3g4s4n4l16p 1",
		"8k/9/9/9/9/9/9/9/K8 w 2P2r 5":  "8k/9/9/9/9/9/9/9/K8 w 2B4G4S4N4L18P2r 5",
		position.Start().SFEN():         position.Start().SFEN(),
	} {
		problem, err := Problem(parse(t, from))
		require.NoError(t, err)
		require.Equal(t, want, problem.SFEN())
	}
}
