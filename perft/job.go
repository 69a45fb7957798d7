package perft

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idaten-go/shogi/position"
)

const progressInterval = 100 * time.Millisecond

// job is a run that is split into the parts of a frontier, which threads take in turn.
type job struct {
	root     *position.Position
	depth    int
	opts     Options
	frontier *frontier
	next     atomic.Int64

	mu       sync.Mutex
	finished int
	total    Counts
	branches []Branch // in the frontier's order
}

func runSplit(ctx context.Context, pos *position.Position, depth int, opts Options) (Result, error) {
	// Enough parts that no thread waits long for the last, and that a long run shows progress.
	f, err := newFrontier(ctx, pos, depth, func(parts, left int) bool {
		return opts.Threads > 1 && parts < 128*opts.Threads || left > 4 && parts < 4096
	})
	if err != nil {
		return Result{}, err
	}
	j := &job{root: pos, depth: depth, opts: opts, frontier: f}
	if depth > 0 {
		for _, n := range f.levels[0] {
			j.branches = append(j.branches, Branch{Move: n.move})
		}
	}
	if err := j.run(ctx); err != nil {
		return Result{}, err
	}
	result := Result{Counts: j.total}
	if opts.Divide {
		sortBranches(j.branches)
		result.Divide = j.branches
	}
	return result, nil
}

func (j *job) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	j.report()
	threads := min(j.opts.Threads, j.frontier.size())
	results := make(chan error, threads)
	for range threads {
		go func() { results <- j.work(ctx) }()
	}
	tick := time.NewTicker(progressInterval)
	defer tick.Stop()
	var first error
	for threads > 0 {
		select {
		case err := <-results:
			threads--
			if err != nil && first == nil {
				first = err
				cancel()
			}
		case <-tick.C:
			j.report()
		}
	}
	j.report()
	return first
}

func (j *job) report() {
	if j.opts.Progress != nil {
		j.mu.Lock()
		finished := j.finished
		j.mu.Unlock()
		j.opts.Progress(finished, j.frontier.size())
	}
}

func (j *job) work(ctx context.Context) (err error) {
	w := newWalker(ctx, j.root, &j.opts)
	defer w.release()
	for !w.stopped() {
		i := int(j.next.Add(1) - 1)
		if i >= j.frontier.size() {
			return nil
		}
		var counts Counts
		j.frontier.visit(&w.pos, i, func() { counts, err = w.count(j.depth - len(j.frontier.levels)) })
		if err != nil {
			return err
		}
		if j.depth == 1 && w.stats {
			counts = Counts{}
			j.frontier.visit(&w.pos, i, func() { w.addLastMove(&counts) })
		}
		j.mu.Lock()
		j.finished++
		j.total.add(&counts, 1)
		if j.depth > 0 {
			j.branches[j.frontier.origins[i][0].branch].add(&counts, 1)
		}
		j.mu.Unlock()
	}
	return w.err
}
