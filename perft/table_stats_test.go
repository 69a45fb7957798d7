package perft

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestStatisticsOfAnySizeComeBack(t *testing.T) {
	table, rng := newTable(t, 1, 0), rand.New(rand.NewPCG(3, 3))
	anySize := func() uint64 { return rng.Uint64() >> rng.IntN(65) }
	all := []Counts{{}, {math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}}
	for range 200 {
		all = append(all, Counts{anySize(), anySize(), anySize(), anySize(), anySize()})
	}
	for _, want := range all {
		k := key{rng.Uint64(), rng.Uint64()}
		table.store(k, 3, 1)
		_, ok := table.loadCounts(k, 3)
		require.False(t, ok, "a count alone")
		table.storeCounts(k, 3, want)
		got, ok := table.loadCounts(k, 3)
		require.True(t, ok)
		require.Equal(t, want, got)
	}
}

func TestStatisticsNeedAllTheirEntries(t *testing.T) {
	table, k := newTable(t, 1, 0), key{1, 2}
	small := Counts{Nodes: 16383, Captures: 511, Promotions: 1023, Checks: 511, Mates: 31}
	table.storeCounts(k, 2, small)
	table.storeCounts(k, 3, Counts{Nodes: 16384})
	clear(table.bucket(k.xor(table.keys.digits[1]))[:])

	got, ok := table.loadCounts(k, 2)
	require.True(t, ok, "one entry is enough")
	require.Equal(t, small, got)
	_, ok = table.loadCounts(k, 3)
	require.False(t, ok)
}
