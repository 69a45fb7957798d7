package cache_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cache"
	"github.com/idaten-go/shogi/position"
)

func TestMakeGivesZerosAndLeavesItsNeighboursAlone(t *testing.T) {
	var tables [][]byte
	for _, n := range []int{0, 1, 4095, 4096, 4097, 5000, 9000, 20_000, 3<<20 + 1} {
		for range 4 { // small ones share their pages
			table := cache.Make[byte](n)
			require.Len(t, table, n)
			require.False(t, slices.ContainsFunc(table, func(b byte) bool { return b != 0 }), n)
			for i := range table {
				table[i] = 1
			}
			tables = append(tables, table)
		}
	}
	for _, table := range tables {
		assert.False(t, slices.Contains(table, 0), len(table))
	}
	assert.Len(t, cache.Make[struct{}](7), 7)
}

func TestPrefetchNeitherFaultsNorAllocates(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		var local int
		cache.Prefetch(&local)
		cache.Prefetch[int](nil)
	}))
}

func Example() {
	table := cache.Make[uint64](1 << 20)
	pos := position.Start()
	m, _ := shogi.ParseMove("7g7f")

	entry := &table[pos.KeyAfter(m)%uint64(len(table))]
	cache.Prefetch(entry)
	pos.Do(m) // meanwhile the entry is on its way
	fmt.Println(*entry)
	// Output: 0
}
