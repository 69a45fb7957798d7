package usi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/idaten-go/shogi/position"
)

// session is one call of Serve. One goroutine owns it, takes the commands and
// prints the answers, so that they cannot race; a search runs on another. That
// goroutine never waits for a search, so stop is always heard.
type session struct {
	ctx     context.Context
	engine  *Engine
	out     *printer
	options []Option

	multiPV, overheadMS int
	ready               bool             // Engine.Ready has seen the present options
	refused             map[string]error // by name, the options whose last value was refused
	lag                 lagMeter

	pos        *position.Position // nil after a faulty position command
	current    *job               // the go that is being answered, if any
	queue      []step             // the commands that wait for it
	lastAnswer time.Time
}

// step is a command that has been read and waits its turn: a go, an isready or
// some other action.
type step struct {
	job     *job
	isready bool
	action  func()
}

func newSession(ctx context.Context, e *Engine, out *printer) *session {
	s := &session{ctx: ctx, engine: e, out: out, multiPV: 1, refused: map[string]error{}, pos: position.Start()}
	s.overheadMS = int(cmp.Or(e.MoveOverhead, defaultOverhead).Milliseconds())
	s.options = slices.Clone(e.Options)
	if _, own := findOption(s.options, "USI_Ponder"); !own {
		s.options = append(s.options, CheckOption("USI_Ponder", new(bool))) // it is the interface that acts on it
	}
	s.options = append(s.options, SpinOption("MoveOverhead", &s.overheadMS, 0, 60_000))
	if e.MaxMultiPV > 1 {
		s.options = append(s.options, SpinOption("MultiPV", &s.multiPV, 1, e.MaxMultiPV))
	}
	return s
}

// run works until there are no more lines and every go has its answer.
func (s *session) run(lines <-chan inputLine) (err error) {
	ended := s.ctx.Done()
	for lines != nil || s.current != nil {
		var returned <-chan struct{}
		if s.current != nil {
			returned = s.current.returned
		}
		select {
		case <-returned:
			s.current.returned = nil
		case <-ended:
			lines, ended = nil, nil
			s.stop(everyJob)
		case line := <-lines:
			if s.ctx.Err() != nil {
				continue // select chose the line over the end
			}
			if line.err != nil {
				if lines = nil; !errors.Is(line.err, io.EOF) {
					err = line.err
				}
				s.stop((*job).endless)
			} else if s.accept(line) {
				// Scripts send quit straight after go perft or bench, and want the count.
				lines = nil
				s.stop((*job).searches)
			}
		}
		s.advance()
	}
	return cmp.Or(context.Cause(s.ctx), err)
}

var commandNames = []string{
	"usi", "isready", "setoption", "usinewgame", "position", "go", "stop", "ponderhit", "gameover", "quit", "debug", "register",
}

// accept does what a command can do at once, and queues the rest.
func (s *session) accept(line inputLine) (quit bool) {
	rest := words(strings.Fields(line.text))
	if len(rest) == 0 {
		return false
	}
	if command := s.engine.Commands[rest[0]]; command != nil && !line.cut {
		s.stop((*job).endless)
		s.queue = append(s.queue, step{job: s.newCommandJob(command, rest)})
		return false
	}
	// The protocol has unknown words skipped, even before the command.
	at := slices.IndexFunc(rest, func(word string) bool { return slices.Contains(commandNames, word) })
	if at < 0 {
		s.out.tell("unknown command %.40q", rest[0])
		return false
	}
	command, rest := rest[at], rest[at+1:]
	if line.cut {
		s.out.tell("the line of %s is too long", command)
		rest = rest[:0]
	}
	later := func(action func()) { s.queue = append(s.queue, step{action: action}) }
	switch command {
	case "usi":
		later(s.greet)
	case "isready":
		s.queue = append(s.queue, step{isready: true})
	case "setoption":
		if !line.cut {
			later(func() { s.setOption(line.text) })
		}
	case "usinewgame":
		s.stop((*job).endless)
		if s.engine.NewGame != nil {
			later(s.engine.NewGame)
		}
	case "position":
		var err error
		if s.pos, err = position.Parse(strings.Join(rest, " ")); err != nil {
			s.out.tell("position rejected: %v", err)
		}
	case "go":
		s.stop((*job).endless)
		s.queue = append(s.queue, step{job: s.newJob(rest, line.arrived)})
	case "stop":
		s.stop(everyJob)
	case "ponderhit":
		s.ponderHit(rest, line.arrived)
	case "gameover":
		s.stop(everyJob)
		if outcome := Outcome(rest.next()); s.engine.GameOver != nil {
			later(func() { s.engine.GameOver(outcome) })
		}
	}
	return command == "quit"
}

// advance prints the answer that is due, and carries out the steps that need
// not wait any longer.
func (s *session) advance() {
	for {
		if j := s.current; j != nil {
			if j.returned != nil || j.held() {
				break
			}
			s.lag.answered(j)
			j.finish()
			s.current, s.lastAnswer = nil, time.Now()
		}
		if len(s.queue) == 0 {
			return
		}
		next := s.queue[0]
		s.queue = s.queue[1:]
		switch {
		case next.action != nil:
			next.action()
		case !s.prepare():
			s.queue = nil
		case next.isready:
			s.out.println("readyok")
		default:
			s.recallRefusals()
			s.start(next.job)
		}
	}
	// During a search isready is answered at once. After stop or an author's command
	// it waits, so that readyok shows that the answer has come.
	if !s.current.stopped && s.current.task != commandTask {
		s.queue = slices.DeleteFunc(s.queue, func(next step) bool {
			if next.isready {
				s.out.println("readyok")
			}
			return next.isready
		})
	}
}

// unanswered yields the go commands that have no answer yet, oldest first.
func (s *session) unanswered(yield func(*job) bool) {
	if s.current != nil && !yield(s.current) {
		return
	}
	for _, next := range s.queue {
		if next.job != nil && !yield(next.job) {
			return
		}
	}
}

func everyJob(*job) bool { return true }

func (s *session) stop(which func(*job) bool) {
	for j := range s.unanswered {
		if which(j) {
			j.stop()
		}
	}
}

func (s *session) greet() {
	s.out.println("id name", oneLine(cmp.Or(s.engine.Name, "unnamed")))
	s.out.println("id author", oneLine(cmp.Or(s.engine.Author, "unknown")))
	for _, o := range s.options {
		s.out.println(o)
	}
	s.out.println("usiok")
}

// prepare calls Engine.Ready if that is due, and ends the session if it fails.
func (s *session) prepare() bool {
	if s.ready || s.engine.Ready == nil {
		return true
	}
	err := s.engine.Ready()
	if s.ready = err == nil; !s.ready {
		s.out.println(errorLine(err))
		s.out.fail(err)
	}
	return s.ready
}
