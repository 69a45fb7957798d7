package perft

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// slowCounts makes every move. The last one is judged on the position it leaves.
func slowCounts(pos *position.Position, depth int) (sum Counts) {
	if depth == 0 {
		return Counts{Nodes: 1}
	}
	for _, m := range slices.Collect(movegen.Moves(pos, movegen.LegalAll)) {
		before := pos.Occupied().Count()
		pos.Do(m)
		c := slowCounts(pos, depth-1)
		if depth == 1 {
			one := map[bool]uint64{true: 1}
			c.Captures = one[!m.IsDrop() && pos.Occupied().Count() < before]
			c.Promotions = one[m.IsPromotion()]
			c.Checks = one[pos.InCheck()]
			c.Mates = one[pos.InCheck() && movegen.Count(pos, movegen.LegalAll) == 0]
		}
		pos.Undo()
		sum.add(&c, 1)
	}
	return sum
}

func slowResult(pos *position.Position, depth int) Result {
	if depth == 0 {
		return Result{Counts: Counts{Nodes: 1}}
	}
	if depth == 1 {
		return Result{Counts: slowCounts(pos, 1)}
	}
	var r Result
	for _, m := range slices.Collect(movegen.Moves(pos, movegen.LegalAll)) {
		pos.Do(m)
		b := Branch{m, slowCounts(pos, depth-1)}
		pos.Undo()
		r.Divide = append(r.Divide, b)
		r.add(&b.Counts, 1)
	}
	sortBranches(r.Divide)
	return r
}

func TestOptionsDoNotChangeTheCounts(t *testing.T) {
	table := newTable(t, 1, 7) // shared on purpose: no run may spoil it for the next
	roots := map[string]int{small: 4, twoKings: 4, mated: 3, oneMove: 3, "startpos moves 7g7f 3c3d": 2}
	for text, deepest := range roots {
		for depth := range deepest + 1 {
			want := slowResult(parse(t, text), depth)
			for i := range 48 {
				opts := Options{Leaves: Leaves(i / 16), Threads: 1 + i&1*4, Divide: i&2 != 0, Stats: i&4 != 0}
				if i&8 != 0 {
					opts.Table = table
				}
				got, what := run(t, text, depth, opts), fmt.Sprintf("%s, depth %d, %+v", text, depth, i)
				counted := func(c Counts) Counts {
					if opts.Stats {
						return c
					}
					return Counts{Nodes: c.Nodes}
				}
				require.Equal(t, counted(want.Counts), got.Counts, what)
				switch {
				case !opts.Divide || depth == 0:
					require.Empty(t, got.Divide, what)
				case depth == 1:
					require.Len(t, got.Divide, int(want.Nodes), what)
				default:
					require.Len(t, got.Divide, len(want.Divide), what)
					for j, b := range want.Divide {
						require.Equal(t, Branch{b.Move, counted(b.Counts)}, got.Divide[j], what)
					}
				}
			}
		}
	}
}

func TestRandomPlacementsAgainstTheOracle(t *testing.T) {
	rng, table := rand.New(rand.NewPCG(1, 2)), newTable(t, 1, 0)
	for range cases.Sample(make([]struct{}, 20), 20) {
		p := oracle.Random(rng)
		got := run(t, p.SFEN(), 2, Options{Table: table, Stats: true})
		require.Equal(t, p.Perft(2), got.Nodes, p.SFEN())
		require.Equal(t, slowCounts(parse(t, p.SFEN()), 2), got.Counts, p.SFEN())
	}
}

func TestSharedStatisticsEqualThoseOfPlayedMoves(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		var sum Counts
		for _, row := range cases.Sample(cases.Table("perft.tsv"), 200) {
			want := run(t, row.Get("sfen"), 2, Options{Stats: true, Leaves: Play})
			require.Equal(t, want, run(t, row.Get("sfen"), 2, Options{Stats: true}), row.Get("sfen"))
			sum.add(&want.Counts, 1)
		}
		require.Positive(t, sum.Checks)
	})
}

func TestRunLeavesThePositionAlone(t *testing.T) {
	pos := parse(t, "startpos moves 7g7f 3c3d")
	before := pos.SFEN()
	_, err := Run(t.Context(), pos, 4, Options{Shard: Shard{0, 2}})
	require.NoError(t, err)
	require.Equal(t, before, pos.SFEN())
	require.Equal(t, 2, pos.Ply())
}

func TestOneRootMoveStillGivesEveryThreadWork(t *testing.T) {
	require.EqualValues(t, 1, run(t, oneMove, 1, Options{}).Nodes)
	f, err := newFrontier(t.Context(), parse(t, oneMove), 6, &Options{Threads: 16})
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(f.parts()), 128*16)
}

func TestBadOptions(t *testing.T) {
	for cause, c := range map[string]struct {
		depth int
		opts  Options
	}{
		"depth -1": {-1, Options{}}, "depth 33": {33, Options{}},
		"-1 threads": {1, Options{Threads: -1}}, "4097 threads": {1, Options{Threads: 4097}},
		"leaves": {1, Options{Leaves: 3}}, "NewTable": {1, Options{Table: new(Table)}},
		"shard 2/2": {1, Options{Shard: Shard{2, 2}}}, "shard 1/0": {1, Options{Shard: Shard{1, 0}}},
	} {
		_, err := Run(t.Context(), position.Start(), c.depth, c.opts)
		require.ErrorContains(t, err, cause)
	}
}

func TestAnInvalidPositionIsAnError(t *testing.T) {
	for cause, c := range map[string]struct{ sfen, move string }{
		"Black is in check": {"4k4/4r4/9/9/9/9/9/4G4/4K4 b - 1", "5h4h"},
		"two black pawns":   {"4k4/9/9/9/9/9/P8/9/4K4 b P 1", "P*9e"},
		"9a can never move": {"4k4/9/9/9/9/9/9/9/4K4 b N 1", "N*9a"},
	} {
		pos := parse(t, c.sfen)
		m, err := shogi.ParseMove(c.move)
		require.NoError(t, err)
		pos.Do(m)
		for _, opts := range []Options{{Threads: 1}, {Threads: 2}, {Threads: 2, Stats: true}, {Shard: Shard{0, 2}}} {
			_, err := Run(t.Context(), pos, 4, opts)
			require.ErrorContains(t, err, cause)
		}
	}
	_, err := Run(t.Context(), nil, 1, Options{})
	require.ErrorContains(t, err, "nil")
	got, err := Run(t.Context(), new(position.Position), 3, Options{})
	require.NoError(t, err)
	require.Zero(t, got.Nodes, "an empty board has no moves")
}

func TestThreadsDoNotCopyTheHistory(t *testing.T) {
	allocated := func(moves int) uint64 {
		pos := parse(t, "startpos moves"+strings.Repeat(" 5i5h 5a5b 5h5i 5b5a", moves/4))
		var before, after runtime.MemStats
		runtime.GC() // twice, to empty the pool of walkers
		runtime.GC()
		runtime.ReadMemStats(&before)
		_, err := Run(t.Context(), pos, 3, Options{Threads: 2})
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		return after.TotalAlloc - before.TotalAlloc
	}
	const moves, bytesAMove = 20_000, 16
	require.Less(t, allocated(moves), allocated(0)+moves*bytesAMove)
}

func TestProgressRisesToTheTotal(t *testing.T) {
	var seen []int
	parts := 0
	run(t, "startpos", 4, Options{Progress: func(done, total int) { seen, parts = append(seen, done), total }})
	require.True(t, slices.IsSorted(seen))
	require.Equal(t, []int{0, parts}, []int{seen[0], seen[len(seen)-1]})
	require.Positive(t, parts)
}

// A run of depth 20 only ends by being cancelled, here in the middle of its parts.
func TestCancelGivesNoCountAndSpoilsNoTable(t *testing.T) {
	table := newTable(t, 1, 0)
	for _, opts := range []Options{{}, {Stats: true}, {Leaves: Play}, {Table: table}, {Table: table, Stats: true}} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		opts.Progress = func(int, int) {
			if calls++; calls == 2 {
				cancel()
			}
		}
		got, err := Run(ctx, position.Start(), 20, opts)
		require.ErrorIs(t, err, context.Canceled)
		require.Zero(t, got)
		cancel()
	}
	for i := range table.buckets {
		for j := range table.buckets[i] {
			require.Less(t, table.buckets[i][j].data.Load()&depthMask, uint64(12), "a node that cannot have been finished")
		}
	}
}

// bigCount is the perft in numbers of any size, for roots with few descendants.
func bigCount(pos *position.Position, depth int, known map[[2]uint64]*big.Int) *big.Int {
	k := [2]uint64{pos.Key(), uint64(depth)}
	if depth == 0 {
		return big.NewInt(1)
	} else if known[k] != nil {
		return known[k]
	}
	sum := new(big.Int)
	for _, m := range slices.Collect(movegen.Moves(pos, movegen.LegalAll)) {
		pos.Do(m)
		sum.Add(sum, bigCount(pos, depth-1, known))
		pos.Undo()
	}
	known[k] = sum
	return sum
}

func TestCountsPast64BitsAreAnError(t *testing.T) {
	if testing.Short() {
		t.Skip("visits every placement of two kings at many depths")
	}
	pos, known, depth := parse(t, twoKings), map[[2]uint64]*big.Int{}, 1
	for bigCount(pos, depth+1, known).IsUint64() {
		depth++
	}
	table := newTable(t, 32, 0)
	for _, opts := range []Options{{Threads: 1}, {Threads: 2, Divide: true}, {Threads: 1, Stats: true}, {Shard: Shard{0, 1}}} {
		opts.Table = table
		require.Equal(t, bigCount(pos, depth, known).Uint64(), run(t, twoKings, depth, opts).Nodes)
		for _, deeper := range []int{depth + 1, MaxDepth} {
			got, err := Run(t.Context(), pos, deeper, opts)
			require.ErrorIs(t, err, ErrOverflow)
			require.Zero(t, got)
		}
	}
	// Each shard fits, and their sum does not.
	_, err := Merge(runShards(t, twoKings, depth+1, 32, Options{Table: table}))
	require.ErrorIs(t, err, ErrOverflow)
}
