package usi

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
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
	// isready, go or one of Commands, and again at the next one after any of Options
	// was set. Its error is printed in place of readyok, and Serve returns it. The
	// program should then end, which is the only way to make an interface show it.
	Ready func() error

	// NewGame and GameOver hear of usinewgame and gameover.
	NewGame  func()
	GameOver func(Outcome)

	// Commands adds commands of the author's own, such as "bench", by their names.
	Commands map[string]Command

	// MoveOverhead is that option's default, up to a minute. Zero stands for 200 ms.
	MoveOverhead time.Duration

	// HardShares lets a move take so many shares of the main time, up to 20, where
	// [Clock.Budget] allows two. It is for a search that calls [Request.ScaleSoft].
	HardShares int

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
// A faulty command gets an "info string" with the cause. A value that an option
// refuses is reported again at each search, until that option gets a good one.
// After a faulty position the engine resigns, rather than move in the one before.
//
// While it runs, Serve raises GOMAXPROCS by two, so that the clock and stop need
// not wait for a search that has a thread on each of [runtime.NumCPU] processors.
func (e *Engine) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	if e == nil || e.Search == nil {
		return errors.New("the engine has no Search function")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s := newSession(ctx, e, &printer{w: out, fail: cancel})
	if err := cmp.Or(checkOptions(s.options), checkCommands(e.Commands)); err != nil {
		return err
	}
	addThreads(spareThreads)
	defer addThreads(-spareThreads)
	// With room in the channel, a go gets its time of arrival even while NewGame runs.
	lines := make(chan inputLine, 64)
	go readLines(ctx, in, lines)
	return s.run(lines)
}

// spareThreads are one for the protocol and one for the garbage collector. With
// none idle, a timer or a line of input waits for Go to preempt a search thread,
// which takes 10 to 20 ms. The system wakes an idle thread at once.
const spareThreads = 2

var threadsMu sync.Mutex

func addThreads(n int) {
	threadsMu.Lock()
	defer threadsMu.Unlock()
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + n)
}

func isWord(text string) bool { return text != "" && !strings.ContainsFunc(text, unicode.IsSpace) }

// checkOptions finds the mistakes that would confuse an interface.
func checkOptions(options []Option) error {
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

func (p *printer) Write(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n, err := p.w.Write(b)
	if err != nil {
		p.fail(err)
	}
	return n, err
}

func (p *printer) println(values ...any) { fmt.Fprintln(p, values...) }

// errorLine starts with the word that people and programs look for.
func errorLine(err error) Info { return Info{Text: "Error: " + err.Error()} }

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
