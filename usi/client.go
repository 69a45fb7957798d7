package usi

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/sys/process"
)

// DefaultTimeout is the Timeout of a Config that has none.
const DefaultTimeout = 10 * time.Second

// ErrTimeout is wrapped by the error for an answer that did not come in time.
var ErrTimeout = errors.New("the engine did not answer")

// Config says how to start an engine.
type Config struct {
	// Command is the program and its arguments. It is run without a shell, and
	// cut into words at white space outside single or double quotes, unless the
	// whole of it names a program.
	Command string
	// Dir is the engine's working directory, if it is not to be ours.
	Dir string
	// Settings are made in this order, before the first isready.
	Settings []Setting
	// Timeout is the wait for an answer that needs no work, and how long a search
	// may overstep its time or ignore stop. It does not limit isready, at which an
	// engine may load files for as long as it likes.
	Timeout time.Duration
	// Log, if set, gets each line sent after "> ", and each line read after "< ".
	Log io.Writer
}

// Client drives a running engine. It puts one question at a time, and a method
// that is called during another, or during a [Search], fails. Close alone may be
// called at any time.
//
// An engine that misses a time-out or breaks the protocol is killed, since its
// next line could belong to either question. Every later call then fails.
type Client struct {
	name, author string
	options      []Option
	timeout      time.Duration
	program      *program
	log          *log.Logger

	busy  atomic.Bool // a question is open, and its asker owns the fields below
	ended atomic.Bool

	lastBest shogi.Move // of the last search
	perft    perftHabits
}

// Start runs an engine, reads its name and options, makes the settings and waits
// until it is ready, however long that takes. The context covers this call only.
// The caller must call [Client.Close].
func Start(ctx context.Context, config Config) (*Client, error) {
	words, err := process.SplitCommand(config.Command)
	if err != nil {
		return nil, err
	}
	p, err := startProgram(words, config.Dir)
	if errors.Is(err, exec.ErrNotFound) && process.LeadsFromHere(words[0]) {
		err = fmt.Errorf("%w; for the one in this folder, write ./%s", err, words[0])
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the engine: %w", err)
	}
	c := &Client{name: words[0], timeout: cmp.Or(max(config.Timeout, 0), DefaultTimeout), program: p}
	if config.Log != nil {
		c.log = log.New(config.Log, "", 0)
	}
	if err = c.Ask(ctx, c.timeout, []string{"usi"}, c.readGreeting); err == nil {
		err = c.SetOptions(ctx, config.Settings...)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// maxOptions is far above any engine's, and bounds an endless greeting.
const maxOptions = 1 << 12

func (c *Client) readGreeting(line string) (last bool, err error) {
	rest := words(strings.Fields(line))
	switch rest.next() {
	case "id":
		switch key, text := rest.next(), rest.until(); key {
		case "name":
			c.name = cmp.Or(text, c.name)
		case "author":
			c.author = text
		}
	case "option":
		if len(c.options) == maxOptions {
			return false, fmt.Errorf("the engine lists over %d options", maxOptions)
		}
		if o, ok := parseOption(rest); ok {
			c.options = append(c.options, o)
		}
	}
	return line == "usiok", nil
}

// Name returns the name that the engine gave, or else its program's.
func (c *Client) Name() string { return c.name }

// Author returns the author that the engine gave, if any.
func (c *Client) Author() string { return c.author }

// Options returns the options that the engine listed, in its order.
func (c *Client) Options() []Option { return slices.Clone(c.options) }

// Ready sends isready and waits for readyok, passing over every line before it.
// Only the context limits the wait.
// Some engines, YaneuraOu among them, clear their tables at that command.
func (c *Client) Ready(ctx context.Context) error { return c.SetOptions(ctx) }

// NewGame waits until the engine is ready, and tells it that a game begins.
func (c *Client) NewGame(ctx context.Context) error {
	if err := c.Ready(ctx); err != nil {
		return err
	}
	return c.Ask(ctx, c.timeout, []string{"usinewgame"}, nil)
}

// GameOver tells the engine how its game has ended.
func (c *Client) GameOver(ctx context.Context, outcome Outcome) error {
	return c.Ask(ctx, c.timeout, []string{"gameover " + string(outcome)}, nil)
}

// Close asks the engine to quit and kills it if it does not within a second. When
// Close returns the engine is gone, and on Unix so are its children. It may be
// called again.
func (c *Client) Close() {
	if c == nil || c.program == nil {
		return
	}
	c.ended.Store(true)
	go io.Copy(io.Discard, c.program.stdout) //nolint:errcheck // a full pipe would keep the engine from quitting
	watchdog := time.AfterFunc(grace, c.kill)
	defer watchdog.Stop()
	c.send("quit")
	c.program.end(grace)
}

func (c *Client) kill() {
	c.ended.Store(true)
	c.program.end(0)
}

// Ask is for commands that have no method. It sends them, and hands each line
// that the engine then prints to read, until read reports the last one. A nil
// read expects no answer. If read fails, or the context ends, or all this takes
// longer than limit, where 0 is no limit, the engine is killed.
//
// Lines that follow the last may reach the next question. If the engine might
// print any, call [Client.Ready] in between.
func (c *Client) Ask(ctx context.Context, limit time.Duration, commands []string, read func(line string) (last bool, err error)) error {
	if err := c.begin(ctx); err != nil {
		return err
	}
	defer c.busy.Store(false)
	return c.ask(ctx, limit, commands, read)
}

// begin opens a question. The caller closes it by clearing busy.
func (c *Client) begin(ctx context.Context) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case c == nil || c.program == nil || c.ended.Load():
		return errors.New("the engine is not running")
	case !c.busy.CompareAndSwap(false, true):
		return errors.New("the engine has yet to answer an earlier question")
	}
	return nil
}

func (c *Client) ask(ctx context.Context, limit time.Duration, commands []string, read func(string) (bool, error)) error {
	var question string
	for _, question = range commands {
		if strings.ContainsAny(question, "\r\n") {
			return fmt.Errorf("a command must be one line, not %.200q", question)
		}
	}
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, timeoutError(question, limit))
		defer cancel()
	}
	defer context.AfterFunc(ctx, c.kill)()
	c.send(commands...)
	if read == nil {
		return ctx.Err()
	}
	return c.listen(ctx, question, read)
}

func timeoutError(question string, limit time.Duration) error {
	return fmt.Errorf("%w %.200q within %v", ErrTimeout, question, limit.Round(time.Millisecond))
}

func (c *Client) send(commands ...string) {
	var text strings.Builder
	for _, command := range commands {
		if c.log != nil {
			c.log.Println(">", command)
		}
		text.WriteString(command + "\n")
	}
	// If the write fails the engine has ended, and its output may say why.
	_, _ = io.WriteString(c.program.stdin, text.String())
}

// listen reads the answer to question. The caller kills the engine if ctx ends.
func (c *Client) listen(ctx context.Context, question string, read func(string) (bool, error)) error {
	var lastWords string
	for {
		line, err := c.program.readLine()
		if err != nil {
			defer c.kill()
			return c.explainSilence(ctx, question, lastWords, err)
		}
		if c.log != nil {
			c.log.Println("<", line)
		}
		lastWords = cmp.Or(line, lastWords)
		last, err := read(line)
		if err != nil {
			c.kill()
		}
		if last || err != nil {
			return err
		}
	}
}

// explainSilence says why reading failed before the answer to question.
func (c *Client) explainSilence(ctx context.Context, question, lastWords string, readErr error) error {
	cause := context.Cause(ctx)
	switch {
	case cause != nil:
		c.kill()
		if !errors.Is(cause, ErrTimeout) {
			return ctx.Err()
		}
	case errors.Is(readErr, bufio.ErrBufferFull):
		return fmt.Errorf("the engine answered %.200q with a line of over 64 KiB", question)
	case c.program.end(grace):
		cause = fmt.Errorf("the engine ended (%v) before it answered %.200q", c.program.cmd.ProcessState, question)
	default:
		cause = fmt.Errorf("the engine closed its output before it answered %.200q", question)
	}
	if lastWords = cmp.Or(c.program.stderr.lastLine(), lastWords); lastWords != "" {
		return fmt.Errorf("%w; its last line was %.200q", cause, lastWords)
	}
	return cause
}
