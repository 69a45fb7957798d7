package usi

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idaten-go/shogi"
)

// Request is one go command as the search sees it. Its methods may be called
// from any goroutine. One that a test has made by itself never runs out of time,
// and drops its reports.
type Request struct {
	Limits

	// Moves is the legal moves to choose from, narrowed by SearchMoves, with those
	// that decline a promotion. It is not empty, and the search may reorder it.
	Moves []shogi.Move

	// MultiPV is how many lines to report, from 1 to the number of Moves.
	MultiPV int

	started    time.Time
	pondering  atomic.Bool
	clock      atomic.Pointer[Clock]
	timing     atomic.Pointer[timing] // nil while pondering
	softFactor atomic.Pointer[float64]

	mu     sync.Mutex
	out    *printer
	closed bool // the answer has been given
}

// Pondering reports whether the opponent has yet to play the expected move.
func (r *Request) Pondering() bool { return r.pondering.Load() }

// Elapsed is the time that this move has taken from the player's clock: since go
// arrived, or since ponderhit. It is 0 while pondering.
func (r *Request) Elapsed() time.Duration {
	if t := r.timing.Load(); t != nil {
		return time.Since(t.since)
	}
	return 0
}

// Budget is the time for this move, which counts as Elapsed does. There is none
// while pondering, or if go set no time. Soft is as ScaleSoft has left it.
func (r *Request) Budget() (budget Budget, ok bool) {
	t := r.timing.Load()
	if t == nil || t.budget.Hard == 0 {
		return Budget{}, false
	}
	budget = t.budget
	if factor := r.softFactor.Load(); factor != nil {
		scaled := float64(t.unsavable) + *factor*float64(budget.Soft-t.unsavable)
		budget.Soft = time.Duration(min(scaled, float64(budget.Hard)))
	}
	return budget, true
}

// CurrentClock is the clock as go gave it, or as ponderhit has given it since.
// Under an early ponder only ponderhit has one, and the field Clock stays nil.
func (r *Request) CurrentClock() (clock Clock, ok bool) {
	if c := r.clock.Load(); c != nil {
		return *c, true
	}
	if r.Clock != nil { // a test's own request
		return *r.Clock, true
	}
	return Clock{}, false
}

// ScaleSoft makes the soft limit so many times its first length, but no more than
// the hard one: say 2 when the best move keeps changing, and 0.5 when it is plain.
// Each call replaces the last, and one made while pondering holds after ponderhit.
// A byoyomi or a movetime is not scaled, since what is left of it is lost.
func (r *Request) ScaleSoft(factor float64) {
	if !math.IsNaN(factor) {
		r.softFactor.Store(new(min(max(factor, 0), math.MaxFloat32)))
	}
}

// Enough reports whether the soft part of the [Budget] is spent, so that no new
// iteration should begin. At the hard part the context ends. Neither happens
// while pondering: both count from ponderhit.
func (r *Request) Enough() bool {
	budget, ok := r.Budget()
	return ok && r.Elapsed() >= budget.Soft
}

// Report prints an info line. If it has Nodes, its Time and NPS are filled in
// where they are zero. A report after the answer is dropped.
func (r *Request) Report(info Info) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.out == nil || r.closed {
		return
	}
	if info.Nodes > 0 && info.Time == 0 {
		info.Time = max(time.Since(r.started), time.Microsecond)
	}
	if info.NPS == 0 && info.Time > 0 {
		info.NPS = uint64(min(float64(info.Nodes)/info.Time.Seconds(), math.MaxInt64))
	}
	r.out.println(info)
}

func (r *Request) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
}
