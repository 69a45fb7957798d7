package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/idaten-go/shogi/bitboard"
)

// MaxRounds is the most rounds that [Run] accepts.
const MaxRounds = 1000

const (
	// Unless told how many rounds to run, Run starts none that it expects to
	// end after the budget, within these bounds.
	leastRounds = 3
	mostRounds  = 9
	budget      = 50 * time.Second

	// minSample is long against the coarsest clock, Windows' half millisecond.
	minSample = 10 * time.Millisecond

	defaultPeerTimeout = time.Minute
)

// Options says what to time. The zero value runs everything but peers.
type Options struct {
	// Match, if set, selects the workloads whose names it matches.
	Match *regexp.Regexp
	// Backends is the back ends to time. None means all that can run.
	Backends []bitboard.Backend
	// Rounds is how often each is timed, at most [MaxRounds]. Zero means as many
	// as fit in 50 seconds, but from 3 to 9.
	Rounds int
	// Peers is other programs to time on the perft workloads.
	Peers []Peer
	// PeerTimeout limits each answer of a peer. Zero means a minute.
	PeerTimeout time.Duration
	// Progress, if set, hears the number of each round, from 1, as it starts.
	Progress func(round int)
}

// Run times the workloads on one thread. A wrong result of this library is an
// error; a peer's different node count is recorded in the report.
//
// Run switches the back end of the whole program and switches it back at the
// end, so two calls must not overlap.
func Run(ctx context.Context, opts Options) (*Report, error) { return run(ctx, workloads(), opts) }

func run(ctx context.Context, selected []workload, opts Options) (report *Report, err error) {
	selected = opts.matching(selected)
	if len(opts.Backends) == 0 {
		opts.Backends = bitboard.Backends()
	}
	previous := bitboard.CurrentBackend()
	defer func() { err = errors.Join(err, bitboard.SetBackend(previous)) }()
	if err := opts.check(selected); err != nil {
		return nil, err
	}
	var peers []*runningPeer
	for _, peer := range opts.Peers {
		running, err := peer.start(ctx, cmp.Or(opts.PeerTimeout, defaultPeerTimeout))
		if err != nil {
			return nil, err
		}
		defer running.stop()
		peers = append(peers, running)
	}
	var heats []heat
	for _, w := range selected {
		heats = append(heats, newHeat(w, opts.Backends, peers))
	}
	if err := runRounds(ctx, heats, &opts); err != nil {
		return nil, err
	}
	report = newReport()
	for _, e := range slices.Concat(heats...) {
		report.Results = append(report.Results, e.Result)
	}
	return report, nil
}

// Check returns the error with which [Run] would refuse the options. It starts
// no peer and times nothing.
func (o *Options) Check() error { return o.check(o.matching(workloads())) }

func (o *Options) matching(all []workload) []workload {
	return slices.DeleteFunc(all, func(w workload) bool { return o.Match != nil && !o.Match.MatchString(w.name) })
}

func (o *Options) check(selected []workload) error {
	switch {
	case len(selected) == 0:
		return fmt.Errorf("no workload matches %#q", o.Match)
	case o.Rounds < 0 || o.Rounds > MaxRounds:
		return fmt.Errorf("%d rounds is out of range: want 1 to %d, or 0 for the default", o.Rounds, MaxRounds)
	case o.PeerTimeout < 0:
		return fmt.Errorf("the peer timeout %v is negative", o.PeerTimeout)
	}
	for i, b := range o.Backends {
		if !slices.Contains(bitboard.Backends(), b) {
			return bitboard.SetBackend(b) // which refuses it, and lists those that can run
		}
		if slices.Contains(o.Backends[:i], b) {
			return fmt.Errorf("the back end %v is given twice", b)
		}
	}
	for i, p := range o.Peers {
		if p.name == "" {
			return errors.New("a Peer must come from ParsePeer")
		}
		if slices.ContainsFunc(o.Peers[:i], func(q Peer) bool { return q.name == p.name && q.leaves == p.leaves }) {
			return fmt.Errorf("two peers that %s are named %s", p.leaves, p.name)
		}
		if !slices.ContainsFunc(selected, func(w workload) bool { return w.like == p.leaves }) {
			return fmt.Errorf("peer %s has nothing to run: no %s/ workload is selected", p.name, p.leaves)
		}
	}
	return nil
}

// A heat is everyone who runs one workload.
type heat []*entrant

// An entrant is a back end or a peer in a heat.
type entrant struct {
	Result
	measure func(ctx context.Context, round int) (sample, error)
}

// A sample is the outcome of one pass over a workload.
type sample struct {
	items       uint64
	seconds     float64
	fingerprint string
}

func newHeat(w workload, backends []bitboard.Backend, peers []*runningPeer) (h heat) {
	job := w.prepare()
	for _, backend := range backends {
		timer := &timer{job: &job, backend: backend, want: known[w.name], passes: 1}
		h = append(h, &entrant{
			Result{Workload: w.name, Unit: w.unit, Backend: backend.String()},
			func(ctx context.Context, _ int) (sample, error) { return timer.measure(ctx) },
		})
	}
	for _, peer := range peers {
		if peer.leaves == w.like {
			h = append(h, &entrant{
				Result{Workload: w.name, Unit: w.unit, Peer: peer.name},
				func(ctx context.Context, round int) (sample, error) { return peer.measure(ctx, w.tree, round) },
			})
		}
	}
	return h
}

func runRounds(ctx context.Context, heats []heat, opts *Options) error {
	start := time.Now()
	for round := 0; wantsRound(opts.Rounds, round, time.Since(start)); round++ {
		if opts.Progress != nil {
			opts.Progress(round + 1)
		}
		for _, h := range heats {
			for i := range h {
				// Each round starts one further on, so nobody always goes first.
				e := h[(i+round)%len(h)]
				if err := e.takeSample(ctx, round); err != nil {
					return fmt.Errorf("%s on %s: %w", e.Workload, e.runner(), err)
				}
			}
		}
	}
	return nil
}

// wantsRound reports whether to run another round after done of them.
func wantsRound(asked, done int, elapsed time.Duration) bool {
	if asked > 0 {
		return done < asked
	}
	return done < leastRounds || done < mostRounds && elapsed+elapsed/time.Duration(done) <= budget
}

func (e *entrant) takeSample(ctx context.Context, round int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s, err := e.measure(ctx, round)
	switch {
	case err != nil:
		return err
	case round > 0 && s.items != e.Items:
		return fmt.Errorf("the count changed between rounds, from %d to %d", e.Items, s.items)
	case round > 0 && s.fingerprint != e.Fingerprint:
		return fmt.Errorf("the fingerprint changed between rounds, from %s to %s", e.Fingerprint, s.fingerprint)
	}
	e.Items, e.Fingerprint = s.items, s.fingerprint
	e.Seconds = append(e.Seconds, s.seconds)
	return nil
}

// A timer times one job on one back end.
type timer struct {
	job     *job
	backend bitboard.Backend
	want    digest
	passes  int // how many took minSample the last time
}

// measure times enough passes to fill minSample, then checks what they give.
func (t *timer) measure(ctx context.Context) (sample, error) {
	if err := bitboard.SetBackend(t.backend); err != nil {
		return sample{}, err
	}
	for ; ; t.passes *= 2 {
		start := time.Now()
		for range t.passes {
			if err := t.job.pass(ctx); err != nil {
				return sample{}, err
			}
		}
		elapsed := time.Since(start)
		if elapsed < minSample {
			continue
		}
		got, fingerprint := t.job.summarize()
		if got != t.want {
			return sample{}, fmt.Errorf("wrong result: its digest is %v, and the known one is %v", got, t.want)
		}
		return sample{t.job.items, elapsed.Seconds() / float64(t.passes), fingerprint}, nil
	}
}
