package perft

import (
	"fmt"
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/idaten-go/shogi/internal/sys/offheap"
)

// Table remembers the counts below positions that a run meets again. Any number
// of runs, of any positions and depths, may share one, also at the same time.
// Make it with [NewTable].
type Table struct {
	buckets []bucket
	keys    keySet
	growth
}

// bucket fills one cache line.
type bucket [4]entry

// entry needs no lock: sealed is the key's check XOR data, so the halves of two
// racing stores fit no key.
type entry struct{ sealed, data atomic.Uint64 }

// From the low end, data holds the depth less one, more of the key, and the
// count. No depth under minTableDepth is stored, so zero matches nothing.
const (
	depthMask     = 1<<5 - 1
	countShift    = 16
	tagMask       = 1<<countShift - 1
	minTableDepth = 2
)

const (
	bucketsPerMiB = 1 << 20 / 64
	maxMebibytes  = min(1<<24, math.MaxInt>>20)
)

// NewTable returns an empty table of the given number of MiB. The seed chooses
// the keys; a total that two seeds agree on owes nothing to a collision. The
// memory is taken as it is used, and given back once the table is unreachable.
func NewTable(mebibytes int, seed uint64) (*Table, error) {
	if mebibytes < 1 || mebibytes > maxMebibytes {
		return nil, fmt.Errorf("a table of %d MiB is out of range: want 1 to %d", mebibytes, maxMebibytes)
	}
	t := new(Table)
	var err error
	if t.buckets, err = offheap.Make[bucket](t, mebibytes*bucketsPerMiB); err != nil {
		return nil, fmt.Errorf("a table of %d MiB: %w", mebibytes, err)
	}
	t.keys.fill(seed)
	t.startSmall()
	return t, nil
}

func (t *Table) bucket(k key) *bucket {
	i, _ := bits.Mul64(k.place, t.inUse.Load())
	return &t.buckets[i]
}

func tag(k key, depth int) uint64 { return k.place&(tagMask&^depthMask) | uint64(depth-1) }

// fetch brings the keys' buckets into the cache. Go has no prefetch, but loads
// that nothing waits for overlap just as well, and atomic ones are not dropped.
func (t *Table) fetch(keys []key) {
	for _, k := range keys {
		t.bucket(k)[0].data.Load()
	}
}

func (t *Table) load(k key, depth int) (count uint64, ok bool) {
	b := t.bucket(k)
	for i := range b {
		if data := b[i].data.Load(); b[i].sealed.Load()^data == k.check && data&tagMask == tag(k, depth) {
			return data >> countShift, true
		}
	}
	return 0, false
}

// store replaces the shallowest entry. The key decides among equals, so that
// old entries of one depth all give way in time. A count too large for an entry
// is left out; the few such nodes are soon added up again from their children.
func (t *Table) store(k key, depth int, count uint64) {
	if count>>(64-countShift) != 0 {
		return
	}
	b, victim, least := t.bucket(k), uint64(0), uint64(depthMask+1)
	for i := range uint64(len(b)) {
		slot := (k.check + i) % uint64(len(b))
		if d := b[slot].data.Load() & depthMask; d < least {
			victim, least = slot, d
		}
	}
	data := count<<countShift | tag(k, depth)
	b[victim].data.Store(data)
	b[victim].sealed.Store(k.check ^ data)
	if k.check>>(64-sampleBits) == 0 {
		t.noteStores()
	}
}
