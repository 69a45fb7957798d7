package perft

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// growTable does this thread's share if the table is growing.
func (w *walker) growTable() {
	for w.table.claimPage() {
		if w.stopped() {
			return
		}
	}
}

// countHashed is the recursion with a table. The depth is at least minTableDepth.
func (w *walker) countHashed(depth int) (sum Counts) {
	w.growTable()
	k := w.table.keys.of(&w.pos, depth)
	var ok bool
	if w.stats {
		if sum, ok = w.table.loadCounts(k, depth); !ok {
			sum = w.learnCounts(depth, k)
		}
	} else if sum.Nodes, ok = w.table.load(k, depth); !ok {
		sum.Nodes = w.learnNodes(depth, k)
	}
	return sum
}

// children gives the legal moves and the key after each, with their buckets on
// the way into the cache. A move whose count is known then need not be made.
func (w *walker) children(depth int, k key) ([]shogi.Move, []key) {
	w.growTable()
	moves, p := w.moves(depth), &w.plies[depth]
	p.keys = w.table.keys.children(p.keys[:0], &w.pos, depth, k, moves)
	w.table.fetch(p.keys)
	return moves, p.keys
}

// learnNodes counts a node that the table lacks, and stores it. The table
// outlives the run, so a sum that was cut short must never reach it.
func (w *walker) learnNodes(depth int, k key) (sum uint64) {
	if depth == minTableDepth {
		sum = w.nodes(depth)
		w.table.store(k, depth, sum)
		return sum
	}
	if w.stopped() {
		return 0
	}
	moves, keys := w.children(depth, k)
	for i, m := range moves {
		n, ok := w.table.load(keys[i], depth-1)
		if !ok {
			w.pos.Do(m)
			n = w.learnNodes(depth-1, keys[i])
			w.pos.Undo()
			if w.err != nil || n >= pollNodes && w.stopped() {
				return 0
			}
		}
		var carry uint64
		if sum, carry = bits.Add64(sum, n, 0); carry != 0 {
			w.err = ErrOverflow
			return 0
		}
	}
	w.table.store(k, depth, sum)
	return sum
}

// learnCounts is learnNodes with statistics.
func (w *walker) learnCounts(depth int, k key) (sum Counts) {
	if depth == minTableDepth {
		w.addStats(depth, &sum)
		w.table.storeCounts(k, depth, sum)
		return sum
	}
	moves, keys := w.children(depth, k)
	for i, m := range moves {
		counts, ok := w.table.loadCounts(keys[i], depth-1)
		if !ok {
			w.pos.Do(m)
			counts = w.learnCounts(depth-1, keys[i])
			w.pos.Undo()
			if w.stopped() {
				return Counts{}
			}
		}
		if !sum.add(&counts, 1) {
			w.err = ErrOverflow
			return Counts{}
		}
	}
	w.table.storeCounts(k, depth, sum)
	return sum
}
