package main

import (
	"context"
	"slices"
	"sync"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// A team is the threads of a search. All search the same root and share only the
// table, through which they help each other ("lazy SMP"). The first one reports,
// minds the limits and chooses the move.
type team []*worker

// think searches until a limit of the request is reached or the context ends.
func (t team) think(ctx context.Context, pos *position.Position, r *usi.Request) usi.BestMove {
	ctx, stop := context.WithCancel(ctx)
	main := t[0]
	main.table.age = (main.table.age + 1) % ages
	for _, w := range t {
		w.pos.CopyFrom(pos)
		w.ctx, w.stopped, w.nodes = ctx, false, 0
		w.nodeLimit = when(r.Nodes > 0, (r.Nodes-1)/uint64(len(t))+1)
		w.published.Store(0)
	}
	var helpers sync.WaitGroup
	for _, w := range t[1:] {
		helpers.Go(func() { w.deepen(r.Moves, 1, func([]rootMove) bool { return true }) })
	}
	var pace pace
	moves := main.deepen(r.Moves, r.MultiPV, func(moves []rootMove) bool {
		t.report(r, moves[:r.MultiPV]) // even after an unfinished iteration, which may have changed the move
		r.ScaleSoft(pace.update(moves, main.nodes))
		// A mate counts as the shortest once the search has gone well past it.
		open := slices.ContainsFunc(moves[:r.MultiPV], func(m rootMove) bool { return 2*(mateScore-abs(m.score))+2 > main.rootDepth })
		return open && main.rootDepth != r.Depth && !r.Enough()
	})
	stop()
	helpers.Wait()

	var line [2]shogi.Move
	copy(line[:], moves[0].line)
	return usi.BestMove{Move: line[0], Ponder: line[1]}
}

// nodes is the sum over all threads. Only the first may call it during a search.
func (t team) nodes() uint64 {
	sum := t[0].nodes
	for _, w := range t[1:] {
		sum += w.published.Load()
	}
	return sum
}

func (t team) report(r *usi.Request, lines []rootMove) {
	for rank, m := range lines {
		if m.depth == 0 {
			continue
		}
		score := usiScore(m.score)
		if m.bound == lower {
			score.Bound = usi.LowerBound
		}
		r.Report(usi.Info{
			Depth: m.depth, SelDepth: t[0].selDepth, MultiPV: rank + 1, Score: score,
			Nodes: t.nodes(), HashFull: t[0].table.full(), PV: m.line,
		})
	}
}

// forget clears all that earlier searches have learnt.
func (t team) forget() {
	for i, w := range t {
		if *w.history = (history{}); i == 0 {
			clear(w.table.clusters)
			w.table.age = 0
		}
		for i := range w.frames {
			w.frames[i].killer, w.frames[i].cutoffs = shogi.NoMove, 0
		}
	}
}
