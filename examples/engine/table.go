package main

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

const entryBytes = 16

// bound says how a stored score relates to the true one.
type bound uint8

const (
	lower bound = 1 << iota
	upper
	exact = lower | upper
)

type entry struct {
	key   uint64
	score int32
	move  shogi.Move
	depth int8
	bound bound
}

// table is a transposition table in which the newest entry always wins.
type table []entry

func newTable(mb int) table { return make(table, mb<<20/entryBytes) }

func (t table) slot(key uint64) *entry {
	i, _ := bits.Mul64(key, uint64(len(t)))
	return &t[i]
}

// probe returns the entry for key, or an empty one, as seen from ply.
func (t table) probe(key uint64, ply int) entry {
	e := *t.slot(key)
	if e.key != key {
		return entry{}
	}
	e.score = shiftMate(e.score, -ply)
	return e
}

func (t table) store(e entry, ply int) {
	e.score = shiftMate(e.score, ply)
	*t.slot(e.key) = e
}

// full estimates how many thousandths of the table are in use.
func (t table) full() (used int) {
	for _, e := range t[:1000] {
		if e.bound != 0 {
			used++
		}
	}
	return used
}

// shiftMate brings a mate nearer by some plies. The search counts a mate from
// its root, and the table from the entry's own position.
func shiftMate(score int32, plies int) int32 {
	switch {
	case score >= mateBound:
		return score + int32(plies)
	case score <= -mateBound:
		return score - int32(plies)
	}
	return score
}

// settles reports whether e makes a search of this depth and window needless.
func (e entry) settles(depth int, alpha, beta int32) bool {
	return int(e.depth) >= depth &&
		(e.bound&lower != 0 && e.score >= beta || e.bound&upper != 0 && e.score <= alpha)
}
