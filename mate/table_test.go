package mate

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
)

func newTable(t *testing.T, mebibytes int) *table {
	t.Helper()
	table := &table{stopped: func() bool { return false }}
	require.NoError(t, table.allocate(mebibytes))
	t.Cleanup(table.keepAlive)
	table.reset()
	return table
}

func spread(i int) uint64 { return uint64(i) * mixer }

func TestTableKeepsToItsSize(t *testing.T) {
	for _, mebibytes := range []int{1, 3, 100} {
		table := newTable(t, mebibytes)
		size := cap(table.entries)*int(unsafe.Sizeof(entry{})) + cap(table.chains)*int(unsafe.Sizeof(chain{}))
		require.InDelta(t, mebibytes<<20-32, size, 32)
		require.Len(t, table.chains, firstChains, "all that a search has to clear")
	}
}

func TestResultsAnswerOtherHands(t *testing.T) {
	const pawn, gold shogi.Hand = 1, 1 << 28
	table := newTable(t, 1)
	table.settle(1, proof(gold, 5), 1)
	table.settle(1, disproof(2*pawn, 9), 1)
	require.True(t, table.settled(1, gold+pawn, 5).proved())
	require.True(t, table.settled(1, pawn, 9).disproved())
	require.Nil(t, table.settled(1, gold, 3), "too few plies")
	require.Nil(t, table.settled(1, pawn, 11), "more plies")
	require.Nil(t, table.settled(1, 3*pawn, 5))
	require.Nil(t, table.settled(1+firstChains, gold, 5), "another board in the chain")

	v := proof(pawn, 1)
	v.flags = sameHand
	table.settle(2, v, 1)
	require.NotNil(t, table.settled(2, pawn, 1))
	require.Nil(t, table.settled(2, 2*pawn, 1))
}

func TestANarrowerResultReplacesNoWiderOne(t *testing.T) {
	for _, narrowing := range []flags{sameHand, tookBack} {
		table, narrow := newTable(t, 1), proof(1, 3)
		narrow.flags = narrowing
		table.settle(1, proof(1, 5), 1)
		table.settle(1, narrow, 1)
		require.Len(t, table.entries[1:], 2)
	}
}

func TestALoopIsRecalledForTheNodesOwnHand(t *testing.T) {
	s, n := newSolver(t, 1), node{key: 1, attackerHand: 1, limit: unlimited}
	s.table.reset()
	s.path.push(2, 2)
	s.table.settle(n.key^s.path.routeTo(1), disproof(2, unlimited), 1)
	require.True(t, s.recallLoop(&n, 1))
	require.Equal(t, disproof(1, unlimited), n.value)
}

func TestFullTableKeepsWhatCostMost(t *testing.T) {
	table := newTable(t, 1)
	n := 3 * cap(table.entries)
	for i := range n {
		work := uint64(1)
		if i%100 == 0 {
			work = 1000
		}
		table.settle(spread(i), proof(0, 1), work)
	}
	for i := 0; i < n; i += 100 {
		require.NotNil(t, table.settled(spread(i), 0, 1))
	}
	require.NotNil(t, table.settled(spread(n-1), 0, 1))
	require.Nil(t, table.settled(spread(1), 0, 1))
}

func TestLongTableWorkCanBeStopped(t *testing.T) {
	for polls := range 6 {
		table, left := newTable(t, 2), polls
		for i := 1; i < cap(table.entries); i++ {
			table.settle(spread(i), proof(0, 1), 1)
		}
		table.stopped = func() bool { left--; return left < 0 }
		table.settle(0, proof(0, 1), 1)
		require.Len(t, table.entries, 2, "stopped at poll %d", polls)
		require.NotNil(t, table.settled(0, 0, 1))
	}
}
