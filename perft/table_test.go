package perft

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func TestKeysOfChildrenEqualKeysFromScratch(t *testing.T) {
	keys, seen := &newTable(t, 1, 3).keys, map[key]position.Setup{}
	var list movegen.List
	for _, row := range cases.Sample(cases.Table("perft.tsv"), 200) {
		pos := parse(t, row.Get("sfen"))
		moves := sortedMoves(pos, &list)
		for i, k := range keys.children(nil, pos, 5, keys.of(pos, 5), moves) {
			pos.Do(moves[i])
			if other, ok := seen[k]; k != keys.of(pos, 4) || ok && other != pos.Setup() {
				require.Failf(t, "wrong or repeated key", "after %v in %s", moves[i], row.Get("sfen"))
			}
			seen[k] = pos.Setup()
			pos.Undo()
		}
	}
}

func TestKeysTellEveryFactApart(t *testing.T) {
	seen := map[key]bool{}
	for _, seed := range []uint64{0, 1, 1 << 63} {
		keys := &newTable(t, 1, seed).keys
		for _, rest := range []string{"b -", "w -", "b P", "b p", "b 2P", "b Pp", "b 18P", "b 2P16p", "b G", "b R"} {
			for _, depth := range []int{2, 3, MaxDepth} {
				k := keys.of(parse(t, "4k4/9/9/9/9/9/9/9/4K4 "+rest), depth)
				require.False(t, seen[k], "seed %d, %s, depth %d", seed, rest, depth)
				seen[k] = true
			}
		}
	}
}

func TestTableSize(t *testing.T) {
	require.EqualValues(t, 3<<20, len(newTable(t, 3, 0).buckets)*int(unsafe.Sizeof(bucket{})))
	for _, mebibytes := range []int{-1, 0, maxMebibytes + 1} {
		_, err := NewTable(mebibytes, 0)
		require.ErrorContains(t, err, "out of range")
	}
}

func TestEntryChecks75BitsAndTheDepth(t *testing.T) {
	table, k := newTable(t, 1, 0), key{0x0123456789abcdef, 0x8080808080808080}
	_, ok := table.load(key{}, minTableDepth)
	require.False(t, ok, "an empty entry")

	table.store(k, MaxDepth, 1<<48-1)
	count, ok := table.load(k, MaxDepth)
	require.True(t, ok)
	require.Equal(t, uint64(1<<48-1), count)
	_, ok = table.load(k, MaxDepth-1)
	require.False(t, ok)

	checked := 0
	for bit := range 64 {
		for _, other := range []key{k.xor(key{check: 1 << bit}), k.xor(key{place: 1 << bit})} {
			if _, ok := table.load(other, MaxDepth); !ok && table.bucket(other) == table.bucket(k) {
				checked++
			}
		}
	}
	require.Equal(t, 75, checked)

	table.store(k, 9, 1<<48)
	_, ok = table.load(k, 9)
	require.False(t, ok, "a count that does not fit")
}

func TestDeepEntriesOutliveShallowOnes(t *testing.T) {
	table := newTable(t, 1, 0)
	for i := range uint64(100) {
		table.store(key{check: i}, 2+int(max(i, 3)-i), i) // depths 5, 4, 3, 2, 2, ...
	}
	for i, depth := range map[uint64]int{0: 5, 1: 4, 2: 3, 99: 2} {
		count, ok := table.load(key{check: i}, depth)
		require.True(t, ok)
		require.Equal(t, i, count)
	}
}

func TestRacingStoresNeverGiveAWrongCount(t *testing.T) {
	table := newTable(t, 1, 0)
	var checks [8]uint64 // all in one bucket
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range checks {
		checks[i] = rng.Uint64()
	}
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			rng := rand.New(rand.NewPCG(seed, 0))
			for range 100_000 {
				i := rng.Uint64N(8)
				if count, ok := table.load(key{check: checks[i]}, 2); !ok {
					table.store(key{check: checks[i]}, 2, i)
				} else if count != i {
					assert.Equal(t, i, count)
					return
				}
			}
		})
	}
	group.Wait()
}

// touched is how many MiB of a table a run may have read or written.
func touched(table *Table) uint64 {
	return max(table.inUse.Load(), table.claimed.Load()) / bucketsPerMiB
}

func TestAShortCountTouchesLittleOfTheTable(t *testing.T) {
	table := newTable(t, 256, 0)
	require.EqualValues(t, 719731, run(t, "startpos", 4, Options{Table: table}).Nodes)
	require.LessOrEqual(t, touched(table), uint64(8))
}

func TestTheTableGrowsToItsWholeSize(t *testing.T) {
	table, rng := newTable(t, 67, 0), rand.New(rand.NewPCG(2, 2))
	var sizes []uint64
	for stores := 0; table.inUse.Load() < uint64(len(table.buckets)); stores++ {
		if stores > 10*bucketsPerMiB {
			require.Fail(t, "the table did not grow")
		}
		sizes = append(sizes, table.inUse.Load()/bucketsPerMiB)
		table.store(key{rng.Uint64(), rng.Uint64()}, 2, 1)
		for table.claimPage() {
			continue
		}
		if table.claimed.Load() < table.inUse.Load() {
			require.Fail(t, "pages are used before they are claimed")
		}
	}
	require.Equal(t, []uint64{1, 8}, slices.Compact(sizes))
}

func TestCountsStayRightWhileTheTableGrows(t *testing.T) {
	for _, opts := range []Options{{Threads: 1}, {Threads: 3}, {Threads: 2, Stats: true}} {
		opts.Table = newTable(t, 9, 0)
		opts.Table.stores.Store(opts.Table.inUse.Load() - 1<<sampleBits) // about to grow
		want := run(t, small, 6, Options{Stats: opts.Stats})
		require.Equal(t, want, run(t, small, 6, opts))
		require.EqualValues(t, len(opts.Table.buckets), opts.Table.inUse.Load())
	}
}
