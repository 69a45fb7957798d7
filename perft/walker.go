package perft

import (
	"context"
	"sync"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/perft/internal/replies"
	"github.com/idaten-go/shogi/position"
)

// walker counts on one thread, on its own copy of the position.
type walker struct {
	ctx    context.Context
	done   <-chan struct{}
	err    error // once set, the recursion unwinds and its sums mean nothing
	stats  bool
	table  *Table
	pos    position.Position
	tail   tail
	sorter replies.Sorter
	plies  [MaxDepth + 1]ply // by remaining depth
}

// ply is the scratch space of one level of the recursion.
type ply struct {
	list movegen.List
	keys []key
}

// walkers saves a short run from clearing a walker's lists.
var walkers = sync.Pool{New: func() any { return new(walker) }}

func newWalker(ctx context.Context, pos *position.Position, opts *Options) *walker {
	w := walkers.Get().(*walker)
	w.ctx, w.done, w.err = ctx, ctx.Done(), nil
	w.stats, w.table, w.tail.leaves = opts.Stats, opts.Table, opts.Leaves
	w.pos.CopyFrom(pos)
	return w
}

func (w *walker) release() {
	w.ctx, w.table = nil, nil
	walkers.Put(w)
}

// count is the perft of the walker's position.
func (w *walker) count(depth int) (sum Counts, err error) {
	switch {
	case w.table != nil && depth >= minTableDepth:
		sum = w.countHashed(depth)
	case w.stats:
		w.addTree(depth, &sum)
	default:
		sum.Nodes = w.nodes(depth)
	}
	if w.err != nil {
		return Counts{}, w.err
	}
	return sum, nil
}

// stopped reports whether the run has failed or been cancelled.
func (w *walker) stopped() bool {
	select {
	case <-w.done:
		w.err = w.ctx.Err()
	default:
	}
	return w.err != nil
}

func (w *walker) moves(depth int) []shogi.Move {
	list := &w.plies[depth].list
	movegen.Generate(&w.pos, movegen.LegalAll, list)
	return list.Moves()
}

// pollNodes is the size of a tail that takes long enough to look for
// cancellation after it. Smaller ones share one look with their siblings.
const pollNodes = 1 << 13

// nodes is the plain recursion. It visits what it counts, so it cannot live to overflow.
func (w *walker) nodes(depth int) (sum uint64) {
	if depth <= tailDepth {
		return w.tail.nodes(&w.pos, depth)
	}
	if w.stopped() {
		return 0
	}
	for _, m := range w.moves(depth) {
		w.pos.Do(m)
		n := w.nodes(depth - 1)
		w.pos.Undo()
		sum += n
		if n >= pollNodes && w.stopped() {
			break
		}
	}
	return sum
}

// addTree is the recursion with statistics.
func (w *walker) addTree(depth int, sum *Counts) {
	if depth <= tailDepth {
		w.addStats(depth, sum)
		return
	}
	for _, m := range w.moves(depth) {
		if w.stopped() {
			return
		}
		w.pos.Do(m)
		w.addTree(depth-1, sum)
		w.pos.Undo()
	}
}
