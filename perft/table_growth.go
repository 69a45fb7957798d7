package perft

import "sync/atomic"

// growth keeps a short count from touching all of a large table, which takes
// longer than the count. Only the first buckets are in use, and eight times as
// many once a quarter of their entries have been stored.
//
// Growing moves every key to another bucket, so what was stored is lost: at most
// a 32nd of what the table can then hold. The old entries match a wrong key no
// more often than any others do.
type growth struct {
	// inUse is the number of buckets that keys map to. wanted is more while the table grows.
	inUse, wanted atomic.Uint64
	// claimed is the number of buckets whose pages claimPage has handed out.
	claimed atomic.Uint64
	// stores is an estimate, from a sample of the keys.
	stores atomic.Uint64
}

const (
	growthFactor = 8
	// firstBuckets is the most that a table starts with.
	firstBuckets = 8 * bucketsPerMiB
	// One store in 1<<sampleBits is noted, so that threads seldom share a counter.
	sampleBits = 8
)

func (t *Table) startSmall() {
	n := uint64(len(t.buckets))
	for n > firstBuckets {
		n /= growthFactor
	}
	t.inUse.Store(n)
	t.wanted.Store(n)
}

func (t *Table) noteStores() {
	n, next := t.inUse.Load(), uint64(len(t.buckets))
	if n == next || t.stores.Add(1<<sampleBits) < n { // a bucket has four entries
		return
	}
	for next/growthFactor > n {
		next /= growthFactor
	}
	t.wanted.CompareAndSwap(n, next)
}

// claimPage writes to one more huge page of those that are wanted, and reports
// whether there was one. After the last, the table has grown. Pages are written
// before they are used because one that is read first is shared zeros, which
// Linux may replace with small pages at the first store.
func (t *Table) claimPage() bool {
	const bucketsPerPage = 2 * bucketsPerMiB
	n, first := t.inUse.Load(), t.claimed.Load()
	wanted := t.wanted.Load()
	if first >= wanted {
		if n != wanted {
			t.inUse.CompareAndSwap(n, wanted)
		}
		return false
	}
	if t.claimed.CompareAndSwap(first, first+bucketsPerPage) {
		t.buckets[first][0].data.Add(0)
	}
	return true
}
