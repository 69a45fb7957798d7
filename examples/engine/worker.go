package main

import (
	"context"
	"sync/atomic"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cache"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// lookBack is how many plies back a node looks at most.
const lookBack = 4

// frame is the memory of one ply, reused by every node there.
type frame struct {
	ply   int
	back  [lookBack + 1]*frame // back[1] is the parent's; those before the root are blank
	child *frame

	// Of the position.
	inCheck bool
	eval    int // corrected; in check it serves only to tell later whether things improve
	info    position.CheckInfo
	line    []shogi.Move // the best found from here

	// Of the move that is being searched.
	move      shogi.Move32
	slot      int
	quiet     bool // it is no capture and no null move
	moveCount int  // 1 for the node's first
	reduction int  // the plies by which its search is reduced

	// Of the nodes before this one at its ply.
	killer  shogi.Move // the last quiet move that was best
	cutoffs int

	tried  [32]shogi.Move32
	losing []shogi.Move32 // captures that wait until after the quiet moves
	queue  movegen.Queue
}

// A worker is one thread of the search. It lasts from move to move, with its history.
type worker struct {
	table     *table
	rules     game.Rules
	evaluator evaluator
	history   *history

	ctx       context.Context
	pos       *position.Position
	nodes     uint64        // the moves made, apart from null moves
	nodeLimit uint64        // or 0
	published atomic.Uint64 // nodes, a little late, for other threads
	stopped   bool          // from then on, scores mean nothing
	rootDepth int
	selDepth  int

	frames       [lookBack + maxPly + 2]frame
	list, checks movegen.List32
	marks        row
}

func newWorker(t *table, rules game.Rules, e evaluator) *worker {
	w := &worker{table: t, rules: rules, evaluator: e, history: &cache.Make[history](1)[0], pos: new(position.Position)}
	for i := range w.frames {
		f := &w.frames[i]
		f.ply, f.eval, f.line = i-lookBack, noScore, make([]shogi.Move, 0, maxPly+1)
		for plies := range f.back {
			f.back[plies] = &w.frames[max(i-plies, 0)]
		}
		f.child = &w.frames[min(i+1, len(w.frames)-1)]
	}
	return w
}

func (w *worker) root() *frame { return &w.frames[lookBack] }

// prefetch asks for the table's entry after m. The earlier, the less the wait.
func (w *worker) prefetch(m shogi.Move) { cache.Prefetch(w.table.cluster(w.pos.KeyAfter(m))) }

// do makes m at f. Undo on the position takes it back.
func (w *worker) do(f *frame, m shogi.Move32, check bool) {
	w.prefetch(m.Move())
	f.move, f.slot, f.quiet = m, slot(m), w.victim(m) == shogi.NoPieceType
	f.child.inCheck = check
	w.pos.Do(m.Move())

	const pollEvery = 512 // asking the context at every node would cost too much
	if w.nodes++; w.nodes%pollEvery == 0 || w.nodes == w.nodeLimit {
		w.published.Store(w.nodes)
		w.stopped = w.stopped || w.nodes == w.nodeLimit || w.ctx.Err() != nil
	}
}

// pass makes a null move at f.
func (w *worker) pass(f *frame) {
	w.prefetch(shogi.NullMove)
	f.move, f.slot, f.quiet, f.child.inCheck = 0, 0, false, false
	w.pos.Do(shogi.NullMove)
}

// victim is the type that m would capture.
func (w *worker) victim(m shogi.Move32) shogi.PieceType { return w.pos.Piece(m.To()).Type() }

// wins reports whether m wins at least threshold in the exchange that it starts.
func (w *worker) wins(m shogi.Move32, threshold int) bool {
	return w.pos.ExchangeAtLeast(m.Move(), threshold, &exchangeValues)
}

// setLine makes m, and then the child's line, the best from f.
func (f *frame) setLine(m shogi.Move) { f.line = append(append(f.line[:0], m), f.child.line...) }
