package usi

import (
	"time"

	"github.com/idaten-go/shogi/position"
)

const defaultOverhead = 200 * time.Millisecond

// timing is a move's running clock. It never changes, so threads share it.
type timing struct {
	since     time.Time
	budget    Budget        // a Hard of 0 is no limit
	unsavable time.Duration // the part of Soft that is lost if it is not used
}

// startClock begins to count j's time, unless that must wait for ponderhit.
func (s *session) startClock(j *job) {
	j.request.clock.Store(j.limits.Clock)
	defer j.request.pondering.Store(j.limits.Ponder) // last, so that a search which sees the hit sees its times
	if j.limits.Ponder {
		return
	}
	t := &timing{since: j.since}
	if !j.held() {
		s.lag.asked(j, s.overhead())
		t.budget, t.unsavable = s.budget(j.pos, j.limits)
	}
	j.request.timing.Store(t)
	if t.budget.Hard > 0 {
		j.timer = time.AfterFunc(time.Until(j.since.Add(t.budget.Hard)), j.cancel)
	}
}

func (s *session) overhead() time.Duration { return time.Duration(s.overheadMS) * time.Millisecond }

// budget is the time for a move in pos, as a timing holds it.
func (s *session) budget(pos *position.Position, l Limits) (budget Budget, unsavable time.Duration) {
	overhead := s.overhead()
	if l.Clock == nil || pos == nil || l.MoveTime > 0 && l.MoveTime+overhead <= l.Clock.Available(pos.Turn()) {
		return Budget{l.MoveTime, l.MoveTime}, l.MoveTime
	}
	budget = l.Clock.budget(pos.Turn(), overhead, s.lag.expected(overhead), s.engine.HardShares)
	if s.engine.Budget != nil {
		budget = s.engine.Budget(pos.Clone(), *l.Clock, overhead)
	}
	if l.MoveTime > 0 {
		budget.Hard = min(budget.Hard, l.MoveTime)
	}
	budget.Hard = max(budget.Hard, leastBudget)
	budget.Soft = min(budget.Soft, budget.Hard)
	return budget, min(l.Clock.Byoyomi, budget.Soft)
}

// lagMeter measures the lag: what the interface charges for a move beyond the time
// that the engine meant to take. Through a pipe that is far less than the overhead,
// and to set the overhead aside for every move would waste most of a short clock.
type lagMeter struct {
	mean    time.Duration
	samples int

	// These foretell the engine's next go, if its last was on the clock.
	nextMove int           // the move number, or 0
	left     time.Duration // the main time, if there were no lag
}

// recentMoves is about how many moves the mean lag is taken over.
const recentMoves = 16

// isTimed reports whether j is a move that the interface charges to a clock.
func (j *job) isTimed() bool {
	return j.task == playTask && j.pos != nil && j.limits.Clock != nil && !j.limits.Ponder && !j.limits.Infinite
}

// answered notes the time that j has taken. An answer that comes after the hard
// limit is late for reasons that the budget does not know, so that counts as lag.
func (m *lagMeter) answered(j *job) {
	if j.isTimed() {
		budget, _ := j.request.Budget()
		us, clock := j.pos.Turn(), j.limits.Clock
		m.nextMove = j.pos.MoveNumber() + 2
		m.left = clock.Time[us] + clock.Increment[us] - min(j.request.Elapsed(), budget.Hard)
	}
}

// asked compares j's clock with what the last move should have left. One stall must
// not hurry the rest of the game, so no move counts for more than the overhead.
func (m *lagMeter) asked(j *job, overhead time.Duration) {
	if !j.isTimed() || j.pos.MoveNumber() != m.nextMove {
		return
	}
	if left := j.limits.Clock.Time[j.pos.Turn()]; left > 0 { // a clock in byoyomi shows nothing
		m.samples = min(m.samples+1, recentMoves)
		m.mean += (min(max(m.left-left, 0), overhead) - m.mean) / time.Duration(m.samples)
	}
}

// expected is the lag to allow for each move to come: the overhead until one has
// been measured, and then half as much again as the mean.
func (m *lagMeter) expected(overhead time.Duration) time.Duration {
	if m.samples == 0 {
		return overhead
	}
	return min(m.mean*3/2+time.Millisecond, overhead)
}
