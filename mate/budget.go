package mate

import (
	"cmp"
	"context"
	"math"
	"time"
)

// budget is the nodes and the time that a search has left.
type budget struct {
	ctx             context.Context
	progress        func(nodes uint64)
	nodes, maxNodes uint64
	// nextPoll is the count of nodes at which to look at the limits again.
	nextPoll uint64
	// nextProgress is the count at which to report progress again.
	nextProgress uint64
	stopped      bool
}

const (
	// pollNodes is well under a millisecond of search.
	pollNodes     = 256
	progressNodes = 256 * pollNodes
)

func newBudget(ctx context.Context, opts Options) budget {
	return budget{ctx: ctx, progress: opts.Progress, maxNodes: cmp.Or(opts.Nodes, math.MaxUint64), nextProgress: progressNodes}
}

// spend counts a node, or reports that the search must stop before it.
func (b *budget) spend() (stop bool) {
	if b.nodes >= b.nextPoll && b.poll() {
		return true
	}
	b.nodes++
	return false
}

// spendAtMost runs work, and stops it after so many nodes. The search may then go on:
// a real limit that has been reached stops it again at its next node.
func (b *budget) spendAtMost(nodes uint64, work func()) {
	limit := b.maxNodes
	b.maxNodes, b.nextPoll = min(limit, b.nodes+nodes), 0
	work()
	b.maxNodes, b.nextPoll, b.stopped = limit, 0, false
}

// poll reports whether the search must stop before another node.
func (b *budget) poll() bool {
	if b.nodes >= b.maxNodes || b.expired() {
		b.stopped = true
		return true
	}
	if b.progress != nil && b.nodes >= b.nextProgress {
		b.nextProgress += progressNodes
		b.progress(b.nodes)
	}
	b.nextPoll = min(b.nodes+pollNodes, b.maxNodes)
	return false
}

// expired reports whether the search has been stopped. It reads the clock itself,
// since a context's timer can be late when every core is busy.
func (b *budget) expired() bool {
	if deadline, ok := b.ctx.Deadline(); b.ctx.Err() != nil || ok && time.Until(deadline) <= 0 {
		b.stopped, b.nextPoll = true, 0
	}
	return b.stopped
}
