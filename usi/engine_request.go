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

	started   time.Time
	pondering atomic.Bool
	soft      atomic.Pointer[time.Time] // nil while no clock runs

	mu     sync.Mutex
	out    *printer
	closed bool // the answer has been given
}

// Pondering reports whether the opponent has yet to play the expected move.
func (r *Request) Pondering() bool { return r.pondering.Load() }

// Enough reports whether the soft part of the [Budget] is spent, so that no new
// iteration should begin. At the hard part the context ends. Neither happens
// while pondering: both count from ponderhit.
func (r *Request) Enough() bool {
	soft := r.soft.Load()
	return soft != nil && !time.Now().Before(*soft)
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
