package usi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/idaten-go/shogi/position"
)

// Engine is what an author gives to make a USI engine. Only Name and Search are
// needed. No two of its functions run at once, except that Budget is called
// during the search at ponderhit.
//
// Beside its Options the engine offers USI_Ponder, and MoveOverhead, the
// milliseconds of each move that are kept back for the pipe or the network.
type Engine struct {
	Name, Author string
	Options      []Option

	// MaxMultiPV, if over 1, adds the option MultiPV for [Request.MultiPV].
	MaxMultiPV int

	// Search chooses a move. It has pos to itself, with the game's history, and
	// must return soon after the context ends, as it does at stop and when the
	// time is up. It minds Depth and Nodes itself. It may return early while
	// pondering: the answer is held back until it is due.
	//
	// It is not called without a legal move. If it returns a move that is not among
	// [Request.Moves], or none, the first of those is played.
	Search func(ctx context.Context, pos *position.Position, r *Request) BestMove

	// Mate answers go mate in the same way.
	Mate func(ctx context.Context, pos *position.Position, r *Request) Checkmate

	// Ready does slow work, such as loading files. It is called at the first
	// isready or go, and again at the next one after any of Options was set. Its
	// error is shown, and it is tried again each time. The engine goes on all the
	// same, so Search must do without what is missing, or resign.
	Ready func() error

	// NewGame and GameOver hear of usinewgame and gameover.
	NewGame  func()
	GameOver func(Outcome)

	// Budget replaces [Clock.Budget], for an engine that manages its own time.
	Budget func(pos *position.Position, clock Clock, overhead time.Duration) Budget
}

// Serve reads commands from in and answers on out, until quit, the end of the
// input or the end of the context. It returns when no search runs any more, but
// may leave a read of in waiting.
//
// Every go gets exactly one answer, in order. A go that comes during a search
// waits for it, as do commands that change the engine, and stop ends every
// search asked for so far. At the end of the input, searches that have a limit
// may reach it, so that a script can be piped in.
//
// A faulty command gets an "info string" with the cause. After a faulty position
// the engine resigns, rather than move in the position before it.
func (e *Engine) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	if e == nil || e.Search == nil {
		return errors.New("the engine has no Search function")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s := newSession(ctx, e, &printer{w: out, fail: cancel})
	if err := checkOptions(s.options); err != nil {
		return err
	}
	// With room in the channel, a go gets its time of arrival even while NewGame runs.
	lines := make(chan inputLine, 64)
	go readLines(ctx, in, lines)
	return s.run(lines)
}

// checkOptions finds the mistakes that would confuse an interface.
func checkOptions(options []Option) error {
	isWord := func(text string) bool { return text != "" && !strings.ContainsFunc(text, unicode.IsSpace) }
	for i, o := range options {
		_, repeated := findOption(options[:i], o.Name)
		switch {
		case !isWord(o.Name) || slices.ContainsFunc(o.Choices, func(choice string) bool { return !isWord(choice) }):
			return fmt.Errorf("option %q: its name and each choice must be one word", o.Name)
		case repeated:
			return fmt.Errorf("option %s is given twice", o.Name)
		case o.set == nil:
			return fmt.Errorf("option %s has no variable: make it with SpinOption or its kin", o.Name)
		case o.Type != Button:
			if err := o.set(o.Default); err != nil {
				return fmt.Errorf("the default of option %w", err)
			}
		}
	}
	return nil
}

// printer writes whole lines from any goroutine.
type printer struct {
	mu   sync.Mutex
	w    io.Writer
	fail func(error)
}

func (p *printer) println(values ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, err := fmt.Fprintln(p.w, values...); err != nil {
		p.fail(err)
	}
}

func (p *printer) tell(format string, args ...any) {
	p.println(Info{Text: fmt.Sprintf(format, args...)})
}

// inputLine is a line from the interface, or the error that ends them.
type inputLine struct {
	text    string
	cut     bool // text is only the start of a line that is too long
	arrived time.Time
	err     error
}

func readLines(ctx context.Context, in io.Reader, lines chan<- inputLine) {
	r := bufio.NewReaderSize(in, position.MaxTextLen)
	for {
		text, more, err := r.ReadLine()
		line := inputLine{strings.TrimPrefix(string(text), "\ufeff"), more, time.Now(), err}
		select {
		case lines <- line:
		case <-ctx.Done():
			return
		}
		if err != nil || strings.TrimSpace(line.text) == "quit" {
			return
		}
		for more {
			_, more, _ = r.ReadLine() // the next call meets any error again
		}
	}
}
