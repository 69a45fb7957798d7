package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/idaten-go/shogi/bitboard"
)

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
	walk        *WalkTotals
}

// A reference is the digest that a workload must give.
type reference struct {
	digest digest
	// source says where it comes from. If it is empty, the first result fills it in.
	source string
}

// newHeats prepares the workloads that have any work.
func newHeats(ctx context.Context, selected []workload, opts *Options, peers []*runningPeer) (heats []heat, err error) {
	ofTree := map[*tree]*reference{}
	for _, w := range selected {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		want := new(reference)
		switch {
		case len(opts.Positions) == 0 && (opts.Network == nil || w.like != evalGroup):
			*want = reference{known[w.name], "the known one"}
		case ofTree[w.tree] != nil:
			want = ofTree[w.tree] // every way through a tree has the same result
		case w.tree != nil:
			ofTree[w.tree] = want
		}
		if job := w.prepare(); job.items > 0 || job.tally != nil {
			heats = append(heats, newHeat(w, &job, want, opts.backendsFor(w), peers))
		}
	}
	if heats == nil {
		return nil, errors.New("the positions hold no work for the selected workloads")
	}
	return heats, nil
}

func newHeat(w workload, job *job, want *reference, backends []bitboard.Backend, peers []*runningPeer) (h heat) {
	for _, backend := range backends {
		timer := &timer{name: w.name, job: job, backend: backend, want: want, passes: 1}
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
	e.Items, e.Fingerprint, e.Walk = s.items, s.fingerprint, s.walk
	e.Seconds = append(e.Seconds, s.seconds)
	return nil
}

// checkWalks holds every walk to the first, which is a back end's, in all that
// the rules and the network decide. Libraries may differ on the other totals.
func (h heat) checkWalks() error {
	first := h[0]
	for _, e := range h[1:] {
		if first.Walk != nil && (e.Items != first.Items || e.Walk.Checksum != first.Walk.Checksum) {
			return fmt.Errorf("%s on %s: it walked %d nodes with the checksum %d, not %d with %d",
				e.Workload, e.runner(), e.Items, e.Walk.Checksum, first.Items, first.Walk.Checksum)
		}
		if first.Walk != nil && e.Walk.Scores != first.Walk.Scores {
			return fmt.Errorf("%s on %s: its scores add up to %d, not %d", e.Workload, e.runner(), e.Walk.Scores, first.Walk.Scores)
		}
	}
	return nil
}

// A timer times one job on one back end.
type timer struct {
	name    string
	job     *job
	backend bitboard.Backend
	want    *reference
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
		return t.check(elapsed.Seconds() / float64(t.passes))
	}
}

// check returns the sample of the last pass, if its outputs are right.
func (t *timer) check(seconds float64) (sample, error) {
	s := sample{items: t.job.items, seconds: seconds}
	if sum := t.job.tally; sum != nil {
		s.items, s.walk = sum.nodes, new(sum.WalkTotals)
	}
	var got digest
	got, s.fingerprint = t.job.summarize()
	if t.want.source == "" {
		*t.want = reference{got, fmt.Sprintf("that of %s on %v", t.name, t.backend)}
	}
	if got != t.want.digest {
		return sample{}, fmt.Errorf("wrong result: its digest is %v, and %s is %v", got, t.want.source, t.want.digest)
	}
	return s, nil
}
