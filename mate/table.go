package mate

import (
	"math/bits"
	"runtime"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/sys/offheap"
)

// table holds what a search has learnt. All the entries of one board are in one
// chain, whatever the hands, so that a lookup meets the richer and poorer ones.
//
// Entries are handed out in order, and the index of chains starts small and
// grows with them. A small search thus clears little and stays in the cache,
// however large the table is.
type table struct {
	entries []entry // the first is unused, so that 0 ends a chain
	chains  []chain // a power of two of them
	// owner keeps the memory. It is an allocation of its own, as a Solver may be a field or a global.
	owner **table
	// stopped is asked during long work. If it says yes, the table is left empty.
	stopped func() bool
}

type chain struct {
	first uint32
	// filter has a bit for each key in the chain, which spares most misses a look at it.
	filter uint32
}

type entry struct {
	key uint64
	value
	next uint32
	// work is the number of nodes that the entry has cost, or 0 if it is out of use.
	work uint32
	// depth is the least at which an open node has been searched.
	depth int16
	// loop is what the latest disproof of a looped node depended on.
	loop loop
}

const (
	firstChains = 1 << 8
	// cachedChains is about as many as stay in the processor's own caches.
	cachedChains = 1 << 14
	// pollEntries is how many entries are moved between looks at the clock.
	pollEntries = 1 << 14
)

func (t *table) allocate(mebibytes int) (err error) {
	t.owner = new(*table)
	// Between half a chain and one for each entry.
	const entrySize, chainSize = int(unsafe.Sizeof(entry{})), int(unsafe.Sizeof(chain{}))
	bytes := mebibytes << 20
	chains := 1 << (bits.Len(uint(bytes/(entrySize+chainSize))) - 1)
	if t.chains, err = offheap.Make[chain](t.owner, chains); err != nil {
		return err
	}
	t.entries, err = offheap.Make[entry](t.owner, (bytes-chains*chainSize)/entrySize)
	return err
}

// keepAlive marks a point until which the memory has to last.
func (t *table) keepAlive() { runtime.KeepAlive(t.owner) }

func (t *table) reset() {
	t.entries, t.chains = t.entries[:1], t.chains[:firstChains]
	clear(t.chains)
}

func (t *table) chain(key uint64) *chain { return &t.chains[key&uint64(len(t.chains)-1)] }

func filterBit(key uint64) uint32 { return 1 << (key >> 59) }

// first is the start of a chain that has all of key's entries, or 0.
func (t *table) first(key uint64) uint32 {
	if c := t.chain(key); c.filter&filterBit(key) != 0 {
		return c.first
	}
	return 0
}

// settled finds a proof or disproof for a node.
func (t *table) settled(key uint64, hand shogi.Hand, limit int16) *entry {
	for i := t.first(key); i != 0; i = t.entries[i].next {
		if e := &t.entries[i]; e.key == key && !e.open() && e.answers(hand, limit) {
			return e
		}
	}
	return nil
}

// openEntry finds or makes the entry of an open node.
func (t *table) openEntry(key uint64, hand shogi.Hand, limit int16) *entry {
	for i := t.first(key); i != 0; i = t.entries[i].next {
		if e := &t.entries[i]; e.key == key && e.hand == hand && e.plies == limit && e.open() {
			return e
		}
	}
	e := t.add(key)
	e.value, e.depth = value{numbers: [2]uint32{unit, unit}, hand: hand, plies: limit}, unlimited
	return e
}

// settle stores a proof or disproof in place of all the entries that it answers.
func (t *table) settle(key uint64, v value, work uint64) *entry {
	var kept *entry
	if t.first(key) != 0 {
		for link := &t.chain(key).first; *link != 0; {
			e := &t.entries[*link]
			switch {
			case e.key != key || !v.replaces(&e.value):
				link = &e.next
			case kept == nil:
				kept, link = e, &e.next
			default:
				work += uint64(e.work)
				e.work, *link = 0, e.next
			}
		}
	}
	if kept == nil {
		kept = t.add(key)
	}
	kept.value = v
	kept.addWork(work)
	return kept
}

// replaces reports whether the proof or disproof v says all that old does.
func (v *value) replaces(old *value) bool {
	if !old.open() && (old.proved() != v.proved() || v.flags&^old.flags&(sameHand|tookBack) != 0) {
		return false
	}
	return v.answers(old.hand, old.plies)
}

func (e *entry) addWork(nodes uint64) { e.work = uint32(min(uint64(e.work)+nodes, 1<<32-1)) }

// add returns a new entry for key. It may move or drop any other.
func (t *table) add(key uint64) *entry {
	if len(t.entries) == cap(t.entries) {
		t.dropCheapest()
		t.index(len(t.chains))
	} else if len(t.entries) > len(t.chains) && len(t.chains) < cap(t.chains) {
		t.index(min(4*len(t.chains), cap(t.chains)))
	}
	i, c := len(t.entries), t.chain(key)
	t.entries = t.entries[:i+1]
	e := &t.entries[i]
	*e = entry{key: key, next: c.first, work: 1}
	c.first, c.filter = uint32(i), c.filter|filterBit(key)
	return e
}

// interrupted is called at each step i of a long loop.
func (t *table) interrupted(i int) bool { return i%pollEntries == pollEntries-1 && t.abandon() }

func (t *table) abandon() bool {
	if !t.stopped() {
		return false
	}
	t.reset()
	return true
}

// index links the entries in use into n new chains.
func (t *table) index(n int) {
	t.chains = t.chains[:n]
	for i := 0; i < n; i += pollEntries {
		if clear(t.chains[i:min(i+pollEntries, n)]); i > 0 && t.abandon() {
			return
		}
	}
	for i := 1; i < len(t.entries) && !t.interrupted(i); i++ {
		if e := &t.entries[i]; e.work != 0 {
			c := t.chain(e.key)
			e.next, c.first, c.filter = c.first, uint32(i), c.filter|filterBit(e.key)
		}
	}
}

// dropBounded forgets what holds only under a limit of plies, proofs aside.
func (t *table) dropBounded() {
	for i := 1; i < len(t.entries) && !t.interrupted(i); i++ {
		if e := &t.entries[i]; !e.proved() && e.plies != unlimited {
			e.work = 0
		}
	}
	t.index(len(t.chains))
}

// worth ranks an entry, from 0 to 63, by what it would cost to lose.
func (e *entry) worth() int {
	if e.work == 0 || e.open() {
		return bits.Len32(e.work)
	}
	return bits.Len32(e.work) + 2
}

// dropCheapest frees half of the table: the entries that cost the least work,
// and among equals the oldest. It leaves the chains to be rebuilt.
func (t *table) dropCheapest() {
	var counts [64]int
	for i := 1; i < len(t.entries) && !t.interrupted(i); i++ {
		counts[t.entries[i].worth()]++
	}
	cut, quota := 0, len(t.entries)/2
	for ; counts[cut] < quota; cut++ {
		quota -= counts[cut]
	}
	n := 1
	for i := 1; i < len(t.entries); i++ {
		if t.interrupted(i) {
			return
		}
		switch worth := t.entries[i].worth(); {
		case worth == cut && quota > 0:
			quota--
		case worth >= max(cut, 1):
			t.entries[n] = t.entries[i]
			n++
		}
	}
	t.entries = t.entries[:n]
}
