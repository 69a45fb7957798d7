package usi

import (
	"context"
	"slices"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// job is one go or one of the author's commands, from when it is read until it is answered.
type job struct {
	task    task
	command func(ctx context.Context, pos *position.Position) any // of a commandTask
	limits  Limits                                                // as they stand now: ponderhit changes them
	pos     *position.Position                                    // only read; nil after a faulty position command
	since   time.Time                                             // when its clock started
	stopped bool

	// These are set when it starts.
	request  *Request
	cancel   context.CancelFunc
	timer    *time.Timer
	returned chan struct{} // closed when the search returns, and nil once that is seen
	answer   any           // the last line to print, or nil
}

func (s *session) newJob(rest words, arrived time.Time) *job {
	limits, task, complaints := parseGo(rest)
	for _, complaint := range complaints {
		s.out.tell("go: %s", complaint)
	}
	if task != playTask {
		limits.Ponder = false
	} else if !limits.bounded() && !limits.Ponder {
		limits.Infinite = true
	}
	return &job{task: task, limits: limits, pos: s.pos, since: arrived}
}

// held reports whether the protocol forbids an answer for now.
func (j *job) held() bool {
	return j.task == playTask && !j.stopped && (j.limits.Infinite || j.limits.Ponder)
}

// endless reports whether nothing but another command may ever end j.
func (j *job) endless() bool { return j.held() || j.task == mateTask && !j.limits.bounded() }

// searches reports whether j is a search, and not work that a script waits for.
func (j *job) searches() bool { return j.task == playTask || j.task == mateTask }

func (j *job) stop() {
	if j.stopped = true; j.cancel != nil {
		j.cancel()
	}
}

// ponderHit turns a pondering search into a real one. YaneuraOu's extension,
// which ShogiHome calls early ponder, gives the clock here and not with go.
func (s *session) ponderHit(rest words, arrived time.Time) {
	for j := range s.unanswered {
		if !j.limits.Ponder || j.stopped {
			continue
		}
		if limits, _, _ := parseGo(rest); limits.Clock != nil {
			j.limits.Clock = limits.Clock
		}
		j.limits.Ponder, j.since = false, arrived
		if !j.limits.bounded() && !j.limits.Infinite {
			j.stop() // nothing else would end it
		}
		if j.request != nil {
			s.startClock(j)
		}
	}
}

// start runs j's search on a goroutine.
func (s *session) start(j *job) {
	ctx, cancel := context.WithCancel(s.ctx)
	returned := make(chan struct{})
	s.current, j.cancel, j.returned = j, cancel, returned
	if j.stopped {
		cancel()
	}
	if j.since.Before(s.lastAnswer) { // it had to wait for another
		j.since = s.lastAnswer
	}
	j.request = &Request{Limits: j.limits, MultiPV: 1, out: s.out, started: time.Now()}
	if clock := j.limits.Clock; clock != nil { // the search may change its own
		j.request.Clock = new(*clock)
	}
	if j.pos != nil {
		j.request.Moves = s.rootMoves(j.pos, j.limits.SearchMoves)
		j.request.MultiPV = max(min(s.multiPV, len(j.request.Moves)), 1)
	}
	s.startClock(j)
	go func() {
		defer close(returned)
		if j.task == commandTask {
			j.answer = j.command(ctx, j.pos)
		} else {
			j.answer = s.engine.work(ctx, j.task, j.pos, j.request)
		}
	}()
}

// rootMoves returns the legal moves among the wanted, or all if there are none.
func (s *session) rootMoves(pos *position.Position, wanted []shogi.Move) []shogi.Move {
	all := slices.Collect(movegen.Moves(pos, movegen.LegalAll))
	chosen := slices.DeleteFunc(slices.Clone(all), func(m shogi.Move) bool { return !slices.Contains(wanted, m) })
	if len(chosen) > 0 {
		return chosen
	}
	if len(wanted) > 0 {
		s.out.tell("go: none of the searchmoves is legal")
	}
	return all
}

// finish prints the answer, which no info line may follow.
func (j *job) finish() {
	j.cancel()
	if j.timer != nil {
		j.timer.Stop()
	}
	j.request.close()
	if j.answer != nil {
		j.request.out.println(j.answer)
	}
}

// work does what a go command asks, and returns the line that answers it.
func (e *Engine) work(ctx context.Context, t task, pos *position.Position, r *Request) any {
	switch {
	case t == perftTask:
		return divide(ctx, pos, r.Depth, r.out)
	case t == mateTask && e.Mate == nil:
		return Checkmate{Result: MateNotImplemented}
	case pos == nil:
		r.out.tell("go: the last position was rejected")
		if t == mateTask {
			return Checkmate{}
		}
		return BestMove{Move: shogi.ResignMove}
	case t == mateTask && len(r.Moves) == 0: // USI has no way to give a line of no moves
		r.out.tell("the side to move is already mated")
		return Checkmate{Result: NoMate}
	case t == mateTask:
		return checkMate(e.Mate(ctx, pos.Clone(), r), pos, r.out)
	case len(r.Moves) == 0:
		return BestMove{Move: shogi.ResignMove}
	}
	allowed := slices.Clone(r.Moves) // the search may change its own
	return checkMove(e.Search(ctx, pos.Clone(), r), pos, allowed, r.out)
}

// checkMove keeps a search's mistake from becoming a foul.
func checkMove(best BestMove, pos *position.Position, allowed []shogi.Move, out *printer) BestMove {
	if best.Move == shogi.WinMove && onlyATryWins(pos) {
		best, _ = Declare(pos, position.TryRule)
		return best
	}
	if best.Move == shogi.ResignMove || best.Move == shogi.WinMove {
		return BestMove{Move: best.Move}
	}
	if !slices.Contains(allowed, best.Move) {
		if best.Move != shogi.NoMove {
			out.tell("the search chose %v, which it may not play", best.Move)
		}
		return BestMove{Move: allowed[0]}
	}
	after := pos.Clone()
	if after.Do(best.Move); !after.IsLegal(best.Ponder) {
		best.Ponder = shogi.NoMove
	}
	return best
}

// onlyATryWins reports whether "bestmove win" would lose under every count of
// points, while the king is one step from winning by the try rule.
func onlyATryWins(pos *position.Position) bool {
	mostLenient := position.Points24Handicap
	return pos.CanDeclare(position.TryRule) && pos.Declaration(mostLenient) == position.DeclarationLoses
}

// checkMate keeps a line that does not mate from being shown as one.
func checkMate(answer Checkmate, pos *position.Position, out *printer) Checkmate {
	if answer.Result > MateNotImplemented {
		return Checkmate{}
	}
	if answer.Result != MateFound {
		return answer
	}
	end := pos.Clone()
	legal := !slices.ContainsFunc(answer.Moves, func(m shogi.Move) bool { return end.Play(m) != nil })
	// By the books' convention a line may leave futile interpositions, so the
	// last position need only be a check.
	// A problem may be set with the defender to move, whose opponent has no king.
	defends := pos.InCheck() && pos.King(pos.Turn().Opponent()) == shogi.NoSquare
	if !legal || len(answer.Moves) == 0 || (len(answer.Moves)%2 == 0) != defends || !end.InCheck() {
		out.tell("the solver's line is no mate: %s", joinMoves(answer.Moves))
		return Checkmate{}
	}
	return answer
}
