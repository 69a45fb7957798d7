package main

import (
	"math/bits"
	"sync/atomic"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cache"
)

// bound says how a stored score relates to the true one.
type bound uint8

const (
	lower bound = 1 << iota
	upper
	exact = lower | upper
)

// An entry is what is known of a position, packed so that threads read and
// write it whole. The zero entry is empty.
//
//	Bits   0-15  16-31  32-47  48-55  56-57  58    59-63
//	Field  move  score  eval   depth  bound  onPV  age
type entry uint64

const (
	noDepth = -1 // of an entry that has only an evaluation; quiescence has 0
	ages    = 32
)

// unknown is what a probe gives for a position that is not in the table.
var unknown = newEntry(shogi.NoMove, noScore, noScore, noDepth, 0, false)

func newEntry(m shogi.Move, score, eval, depth int, b bound, onPV bool) entry {
	return entry(m) | entry(uint16(score))<<16 | entry(uint16(eval))<<32 |
		entry(depth-noDepth)<<48 | entry(b)<<56 | entry(when(onPV, 1))<<58
}

func (e entry) move() shogi.Move { return shogi.Move(e) }
func (e entry) score() int       { return int(int16(e >> 16)) }
func (e entry) eval() int        { return int(int16(e >> 32)) }
func (e entry) depth() int       { return int(uint8(e>>48)) + noDepth }
func (e entry) bound() bound     { return bound(e>>56) & exact }
func (e entry) onPV() bool       { return e>>58&1 != 0 } // it has been on a principal variation
func (e entry) age() int         { return int(e >> 59) }

// decides reports whether e's bound shows on which side of threshold the true
// score lies. score is e's own, as seen from the root.
func (e entry) decides(score, threshold int) bool {
	if score >= threshold {
		return e.bound()&lower != 0
	}
	return e.bound()&upper != 0
}

// A cluster is half a cache line: three entries, and 21 bits of each one's key.
// Threads take no lock, so an entry may belong to another position, as it may when
// keys collide. The search therefore tests a move from the table before making it.
type cluster struct {
	tags    atomic.Uint64
	entries [3]atomic.Uint64
}

const (
	clusterBytes = 32
	tagBits      = 21
	tagMask      = 1<<tagBits - 1
)

// table is the transposition table, which all threads share.
type table struct {
	clusters []cluster
	age      int // counts searches, modulo ages
}

func newTable(mib int) *table {
	return &table{clusters: cache.Make[cluster](mib * (1 << 20 / clusterBytes))}
}

// cluster is chosen by the key's high bits, while the tag is its low ones.
func (t *table) cluster(key uint64) *cluster {
	i, _ := bits.Mul64(key, uint64(len(t.clusters)))
	return &t.clusters[i]
}

// find returns the place of key's entry, or -1.
func (c *cluster) find(key uint64) int {
	tags := c.tags.Load()
	for i := range len(c.entries) {
		if (tags^key)&tagMask == 0 {
			return i
		}
		tags >>= tagBits
	}
	return -1
}

func (t *table) probe(key uint64) entry {
	c := t.cluster(key)
	if i := c.find(key); i >= 0 {
		if e := entry(c.entries[i].Load()); e != 0 {
			return e
		}
	}
	return unknown
}

// store keeps e, unless this search has a much deeper result for the position.
// A new position takes the place of the shallowest or oldest of its cluster.
func (t *table) store(key uint64, e entry) {
	c := t.cluster(key)
	e |= entry(t.age) << 59
	if i := c.find(key); i >= 0 {
		old := entry(c.entries[i].Load())
		if e.move() == shogi.NoMove {
			e |= entry(old.move())
		}
		if e.bound() != exact && old.age() == t.age && e.depth()+when(e.onPV(), 2)+3 < old.depth() {
			e = old&^0xffff | entry(e.move())
		}
		c.entries[i].Store(uint64(e))
		return
	}
	least := 1 << 30 // the worth, times four, plus the place
	for i := range c.entries {
		old := entry(c.entries[i].Load())
		least = min(least, (old.depth()-6*((t.age-old.age())&(ages-1)))<<2|i)
	}
	i := least & 3
	c.entries[i].Store(uint64(e))
	c.tags.Store(c.tags.Load()&^(tagMask<<(i*tagBits)) | key&tagMask<<(i*tagBits))
}

// full estimates how many thousandths of the table this search has written.
func (t *table) full() (used int) {
	for i := range 1000 {
		e := entry(t.clusters[i/3].entries[i%3].Load())
		used += when(e != 0 && e.age() == t.age, 1)
	}
	return used
}
