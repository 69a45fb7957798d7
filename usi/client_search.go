package usi

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// Search has the engine search pos, and waits for its move, which need not be
// legal. It is [Client.Go] followed by [Search.Wait].
func (c *Client) Search(ctx context.Context, pos *position.Position, limits Limits, report func(Info)) (BestMove, error) {
	s, err := c.Go(ctx, pos, limits, report)
	if err != nil {
		return BestMove{}, err
	}
	return s.Wait()
}

// Go starts a search of pos with its history, and returns at once. To ponder,
// play the expected move on pos and set [Limits.Ponder].
//
// report, if set, gets each info line, on another goroutine and before
// [Search.Wait] returns. If the context ends, the search is stopped.
func (c *Client) Go(ctx context.Context, pos *position.Position, limits Limits, report func(Info)) (*Search, error) {
	if pos == nil {
		return nil, errNoPosition
	}
	if err := c.begin(ctx); err != nil {
		return nil, err
	}
	s := &Search{client: c, question: limits.String(), pondering: limits.Ponder}
	if !limits.Infinite {
		s.allowed = limits.MoveTime
		if limits.Clock != nil {
			s.allowed = max(s.allowed, limits.Clock.Available(pos.Turn()), time.Millisecond)
		}
	}
	if c.lastBest.IsValid() && !pos.IsLegal(c.lastBest) {
		s.echo = c.lastBest
	}
	s.start(ctx, pos, report, s.readBestMove)
	return s, nil
}

// readBestMove takes one line of the answer to go, and reports whether it was the last.
//
// The last search's move, where it cannot be played, is probably that answer
// printed twice, and is passed over. But it may be a foul, after which the engine
// says no more. So if it then stays silent it is asked isready, and if readyok is
// its next line, the move stands.
func (s *Search) readBestMove(line string, rest words) (last bool, err error) {
	if doubt := s.doubt; doubt != nil && line != "" {
		s.doubt = nil
		if asked := !doubt.Stop(); asked && line == "readyok" {
			return true, nil
		}
	}
	if rest.next() != "bestmove" {
		return false, nil
	}
	best, ok := parseBestMove(rest)
	if !ok {
		return false, fmt.Errorf("the engine's answer %.200q has no move", line)
	}
	if s.best, s.client.lastBest = best, best.Move; best.Move != s.echo {
		return true, nil
	}
	s.echo = shogi.NoMove
	s.doubt = time.AfterFunc(min(s.client.timeout, grace), func() { s.client.send("isready") })
	return false, nil
}

var errNoPosition = errors.New("there is no position to search")

// Solve has the engine look for a mate for at most the limit, where 0 is no
// limit. An engine that goes on is stopped a second later, and one that answers
// with a best move gives MateNotImplemented. The context and report are as in
// [Client.Go].
func (c *Client) Solve(ctx context.Context, pos *position.Position, limit time.Duration, report func(Info)) (Checkmate, error) {
	if pos == nil {
		return Checkmate{}, errNoPosition
	}
	if err := c.begin(ctx); err != nil {
		return Checkmate{}, err
	}
	s := &Search{client: c, question: "go mate infinite", allowed: limit}
	if limit > 0 {
		s.question = fmt.Sprint("go mate ", max(limit.Milliseconds(), 1))
	}
	var answer Checkmate
	s.start(ctx, pos, report, func(line string, rest words) (last bool, err error) {
		switch rest.next() {
		case "checkmate":
			if answer, last = parseCheckmate(rest); !last {
				return false, fmt.Errorf("the engine's answer %.200q is no line of moves, nomate or timeout", line)
			}
		case "bestmove":
			answer, last = Checkmate{Result: MateNotImplemented}, true
		}
		return last, nil
	})
	if limit > 0 { // engines without a solver take the limit for a mate's length
		defer time.AfterFunc(limit+min(c.timeout/2, grace), s.Stop).Stop()
	}
	_, err := s.Wait()
	return answer, err
}

// Search is a search that [Client.Go] has started. Its methods may be called
// from any goroutine, and do nothing once the engine has answered.
type Search struct {
	client   *Client
	question string
	allowed  time.Duration // by its limits, or 0 if they set no time
	giveUp   context.CancelCauseFunc
	done     chan struct{}
	best     BestMove // these two are set before done is closed
	err      error

	// These belong to the goroutine that reads; see readBestMove.
	echo  shogi.Move
	doubt *time.Timer

	mu                           sync.Mutex
	pondering, stopped, answered bool
	watchdogs                    []*time.Timer
}

// start sends the question, and reads its answer on a goroutine, so that an
// engine that ponders never fills its pipe. It closes the client's question.
func (s *Search) start(ctx context.Context, pos *position.Position, report func(Info), read func(line string, rest words) (bool, error)) {
	c := s.client
	var life context.Context // ends when the engine is given up
	life, s.giveUp = context.WithCancelCause(context.Background())
	s.done = make(chan struct{})
	spare := context.AfterFunc(life, c.kill)

	c.program.dropRead()
	sending := s.watch(s.question, c.timeout)
	c.send(PositionCommand(pos), s.question)
	sending.Stop()
	if !s.pondering && s.allowed > 0 {
		s.watch(s.question, s.allowed+c.timeout)
	}
	forget := context.AfterFunc(ctx, s.Stop)
	go func() {
		s.err = c.listen(life, s.question, func(line string) (bool, error) {
			if report != nil {
				if info, ok := ParseInfo(line); ok {
					report(info)
				}
			}
			return read(line, strings.Fields(line))
		})
		if s.err != nil {
			s.best = BestMove{}
		}
		if !forget() && s.err == nil {
			s.err = ctx.Err()
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		spare()
		s.answered = true
		for _, watchdog := range s.watchdogs {
			watchdog.Stop()
		}
		c.busy.Store(false)
		close(s.done)
	}()
}

// watch gives the engine up if it has not answered within the limit.
func (s *Search) watch(question string, limit time.Duration) *time.Timer {
	watchdog := time.AfterFunc(limit, func() { s.giveUp(timeoutError(question, limit)) })
	s.watchdogs = append(s.watchdogs, watchdog)
	return watchdog
}

// PonderHit tells a pondering engine that the expected move was played. Its
// time starts now.
func (s *Search) PonderHit() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.pondering || s.stopped || s.answered {
		return
	}
	if s.pondering = false; s.allowed > 0 {
		s.watch("ponderhit", s.allowed+s.client.timeout)
	}
	s.client.send("ponderhit")
}

// Stop tells the engine to answer now. [Search.Wait] gives the answer.
func (s *Search) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client == nil || s.stopped || s.answered {
		return
	}
	s.stopped = true
	s.watch("stop", s.client.timeout)
	s.client.send("stop")
}

// Wait returns the engine's answer. If the search was stopped by its context,
// the answer comes with the context's error, and the engine can still be used.
// An engine that oversteps its time or ignores stop by [Config.Timeout] is
// killed, and the error wraps [ErrTimeout].
func (s *Search) Wait() (BestMove, error) {
	if s.done == nil {
		return BestMove{}, errors.New("no search was started")
	}
	<-s.done
	return s.best, s.err
}
