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
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/position"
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
	// Match, if set and not empty, selects the workloads whose names it matches. The
	// evaluated walks with large networks run only if it does.
	Match *regexp.Regexp
	// Backends is the back ends to time. None means all that can run, but that the
	// evaluated walks leave out Generic, which takes minutes, where there is another.
	Backends []bitboard.Backend
	// Rounds is how often each is timed, at most [MaxRounds]. Zero means as many
	// as fit in 50 seconds, but from 3 to 9.
	Rounds int
	// Positions, if there are any, takes the place of the built-in corpus, and the
	// workloads on other positions are left out. There may be [MaxPositions], and
	// their histories are ignored. Nothing is known of their results, so the back
	// ends are checked against each other.
	Positions []*position.Position
	// PositionsName stands for Positions in the report.
	PositionsName string
	// Network, if set, takes the place of the seeded ones in the evaluated walk.
	// Without Match, that is then the only workload.
	Network *Network
	// Peers is other programs to time on the perft workloads and the walks.
	Peers []Peer
	// PeerTimeout limits each answer of a peer. Zero means a minute.
	PeerTimeout time.Duration
	// Progress, if set, hears the number of each round, from 1, as it starts.
	Progress func(round int)
}

// Run times the workloads on one thread. A wrong result of this library is an
// error; a peer's different perft count is recorded in the report. A peer whose
// search walk has other nodes or checks did other work, which is an error too.
//
// Run switches the back end of the whole program and switches it back at the
// end, so two calls must not overlap.
func Run(ctx context.Context, opts Options) (*Report, error) {
	if ctx == nil {
		return nil, errors.New("the context is nil")
	}
	all, err := opts.workloads()
	if err != nil {
		return nil, err
	}
	return run(ctx, all, opts)
}

func run(ctx context.Context, selected []workload, opts Options) (report *Report, err error) {
	selected = opts.matching(selected)
	previous := bitboard.CurrentBackend()
	defer func() { err = errors.Join(err, bitboard.SetBackend(previous)) }()
	if err := opts.check(selected); err != nil {
		return nil, err
	}
	var peers []*runningPeer
	for _, peer := range opts.Peers {
		running, err := peer.start(ctx, cmp.Or(opts.PeerTimeout, defaultPeerTimeout), opts.Network)
		if err != nil {
			return nil, err
		}
		defer running.stop()
		peers = append(peers, running)
	}
	heats, err := newHeats(ctx, selected, &opts, peers)
	if err != nil {
		return nil, err
	}
	if err := runRounds(ctx, heats, &opts); err != nil {
		return nil, err
	}
	report = newReport(opts.corpus())
	for _, e := range slices.Concat(heats...) {
		report.Results = append(report.Results, e.Result)
	}
	return report, nil
}

// Check returns the error with which [Run] would refuse the options. It starts
// no peer and times nothing.
func (o *Options) Check() error {
	o = cmp.Or(o, new(Options))
	all, err := o.workloads()
	if err != nil {
		return err
	}
	return o.check(o.matching(all))
}

// Workloads returns the names of the workloads that the options select. [Run]
// leaves out any for which Positions holds no work, such as evasions without a check.
func (o *Options) Workloads() []string {
	o = cmp.Or(o, new(Options))
	all, _ := o.workloads() // Check tells why there are none
	return namesOf(o.matching(all))
}

func (o *Options) workloads() ([]workload, error) {
	switch n := len(o.Positions); {
	case o.Network != nil && o.Network.network == nil:
		return nil, errors.New("a Network must come from OpenNetwork")
	case n == 0:
		return workloadsOn(trees(), corpus.Game(), o.Network), nil
	case n > MaxPositions:
		return nil, fmt.Errorf("%d positions is too many: want at most %d", n, MaxPositions)
	}
	for i, pos := range o.Positions {
		if pos == nil {
			return nil, fmt.Errorf("position %d is nil", i+1)
		}
		// Do may have been given an illegal move.
		if _, err := position.New(new(pos.Setup())); err != nil {
			return nil, fmt.Errorf("position %d: %w", i+1, err)
		}
	}
	sfens := o.sfens()
	return workloadsOn([]*tree{gameTree(sfens)}, sfens, o.Network), nil
}

func (o *Options) matching(all []workload) []workload {
	return slices.DeleteFunc(all, func(w workload) bool {
		if o.Match == nil || o.Match.String() == "" {
			return w.large || o.Network != nil && w.like != evalGroup
		}
		return !o.Match.MatchString(w.name)
	})
}

func (o *Options) backendsFor(w workload) []bitboard.Backend {
	all := bitboard.Backends()
	switch {
	case len(o.Backends) > 0:
		return o.Backends
	case w.like == evalGroup && len(all) > 1:
		return all[:len(all)-1]
	}
	return all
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
		if p.leaves == evalGroup && o.Network == nil {
			return fmt.Errorf("peer %s needs a network's file to evaluate with", p.name)
		}
		if !slices.ContainsFunc(selected, func(w workload) bool { return w.like == p.leaves }) {
			return fmt.Errorf("peer %s has nothing to run: no %s/ workload is selected", p.name, p.leaves)
		}
	}
	return nil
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
			if err := h.checkWalks(); err != nil {
				return err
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
