package perft

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

const progressInterval = 100 * time.Millisecond

// checkpointInterval is a variable for the tests' sake.
var checkpointInterval = 2 * time.Second

// state is how far a run has come. It counts parts from the first of its shard.
type state struct {
	Parts int `json:"parts"`
	// Next is the first part that no thread has taken, and Pending the earlier
	// ones that are not in the sums yet.
	Next    int    `json:"next"`
	Pending []int  `json:"pending"`
	Total   Counts `json:"total"`
	// Branches is for Divide, in the order of the moves' values.
	Branches []Counts `json:"branches"`
}

func (s *state) done() int { return s.Next - len(s.Pending) }

// job is a run that is split into the parts of a frontier, which threads take in turn.
type job struct {
	root     *position.Position
	depth    int
	opts     Options
	frontier *frontier
	first    int  // the shard's first part
	unsaved  bool // the last save failed

	mu      sync.Mutex
	state   state
	orphans []int // pending parts that an earlier process took
}

func runSplit(ctx context.Context, pos *position.Position, depth int, opts Options) (Result, error) {
	j := &job{root: pos, depth: depth, opts: opts}
	resumed, err := j.load()
	if err != nil {
		return Result{}, err
	}
	if !resumed || j.state.done() < j.state.Parts {
		if err := j.split(ctx, resumed); err != nil {
			return Result{}, err
		}
		if err := j.run(ctx); err != nil {
			return Result{}, err
		}
	}
	return j.result(), nil
}

func (j *job) split(ctx context.Context, resumed bool) (err error) {
	if j.frontier, err = newFrontier(ctx, j.root, j.depth, &j.opts); err != nil {
		return err
	}
	first, end := j.opts.Shard.bounds(len(j.frontier.parts()))
	j.first = first
	if !resumed {
		j.state = state{Parts: end - first, Pending: []int{}, Branches: make([]Counts, j.branches())}
	} else if j.state.Parts != end-first {
		return j.refuse(errDamaged)
	}
	j.orphans = slices.Clone(j.state.Pending)
	return nil
}

func (j *job) branches() int {
	if !j.opts.Divide || j.depth == 0 {
		return 0
	}
	return movegen.Count(j.root, movegen.LegalAll)
}

func (j *job) result() Result {
	r := Result{Counts: j.state.Total}
	if len(j.state.Branches) > 0 {
		for i, m := range sortedMoves(j.root, new(movegen.List)) {
			r.Divide = append(r.Divide, Branch{m, j.state.Branches[i]})
		}
		sortBranches(r.Divide)
	}
	if j.opts.Shard != (Shard{}) {
		r.Shard = j.label()
		r.Shard.Checksum = shardChecksum(&r)
	}
	return r
}

// run counts the parts that are left, and meanwhile reports and saves.
func (j *job) run(ctx context.Context) error {
	if err := j.save(); err != nil {
		return err
	}
	j.report()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	threads := min(j.opts.Threads, j.state.Parts)
	results := make(chan error, threads)
	for range threads {
		go func() { results <- j.work(ctx) }()
	}
	reports, saves := time.NewTicker(progressInterval), time.NewTicker(checkpointInterval)
	defer reports.Stop()
	defer saves.Stop()
	var first error
	for threads > 0 {
		var err error
		select {
		case err = <-results:
			threads--
		case <-reports.C:
			j.report()
		case <-saves.C:
			j.saveOrWarn()
		}
		if err != nil && first == nil {
			first = err
			cancel()
		}
	}
	j.report()
	if first != nil {
		return errors.Join(first, j.save())
	}
	j.saveOrWarn() // the count is worth more than its checkpoint
	return nil
}

// saveOrWarn warns once of each spell in which the checkpoint cannot be written.
// A full disk may be cleared, and on Windows a reader of the file blocks its renaming.
func (j *job) saveOrWarn() {
	err := j.save()
	if err != nil && !j.unsaved && j.opts.Warn != nil {
		j.opts.Warn(err)
	}
	j.unsaved = err != nil
}

func (j *job) report() {
	if j.opts.Progress != nil {
		j.mu.Lock()
		done := j.state.done()
		j.mu.Unlock()
		j.opts.Progress(done, j.state.Parts)
	}
}

func (j *job) work(ctx context.Context) (err error) {
	w := newWalker(ctx, j.root, &j.opts)
	defer w.release()
	left := j.depth - j.frontier.plies()
	for {
		part, ok := j.take()
		if !ok {
			return nil
		}
		if w.stopped() {
			return w.err
		}
		var counts Counts
		j.frontier.visit(&w.pos, j.first+part, func() {
			if j.depth == 1 && w.stats { // the move to the part is the last one
				w.addLastMove(&counts)
			} else {
				counts, err = w.count(left)
			}
		})
		if err == nil {
			err = j.finish(part, &counts)
		}
		if err != nil {
			return err
		}
	}
}

func (j *job) take() (part int, ok bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch s := &j.state; {
	case len(j.orphans) > 0:
		part, j.orphans = j.orphans[0], j.orphans[1:]
	case s.Next < s.Parts:
		part = s.Next
		s.Next++
		s.Pending = append(s.Pending, part)
	default:
		return 0, false
	}
	return part, true
}

// finish moves a part into the sums, or on overflow changes nothing.
func (j *job) finish(part int, counts *Counts) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	s, n := &j.state, j.frontier.parts()[j.first+part]
	total := s.Total
	if !total.add(counts, n.paths) {
		return ErrOverflow
	}
	s.Total = total
	if len(s.Branches) > 0 {
		s.Branches[n.branch].add(counts, n.paths) // no larger than the total
	}
	i := slices.Index(s.Pending, part)
	s.Pending = slices.Delete(s.Pending, i, i+1)
	return nil
}
