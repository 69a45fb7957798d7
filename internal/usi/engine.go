// Package usi drives another program that speaks the Universal Shogi Interface.
package usi

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
)

// DefaultTimeout is the Timeout of a Config that has none.
const DefaultTimeout = 10 * time.Second

// Config says how to start an engine.
type Config struct {
	Command string        // run without a shell: see SplitCommand
	Options []Option      // set in this order
	Timeout time.Duration // for each answer that needs no counting or search
}

// Engine is a running engine, for one goroutine. After an error from any
// method, all that is left to do is to close it.
type Engine struct {
	name    string
	timeout time.Duration
	process *process
	output  *bufio.Scanner
	last    string // the last line that the engine printed
	counted bool   // it has answered go perft
}

// Start runs an engine, sets its options and waits until it is ready. The
// context covers this call only. The caller must close the engine.
func Start(ctx context.Context, config Config) (*Engine, error) {
	words, err := SplitCommand(config.Command)
	if err != nil {
		return nil, err
	}
	p, err := startProcess(words)
	if err != nil {
		return nil, fmt.Errorf("cannot start the engine: %w", err)
	}
	e := &Engine{
		name:    words[0],
		timeout: cmp.Or(config.Timeout, DefaultTimeout),
		process: p,
		output:  bufio.NewScanner(p.stdout),
	}
	if err := e.greet(ctx, config.Options); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

var optionRefusal = regexp.MustCompile(`(?i)\b(no such|unknown) option\b`)

func (e *Engine) greet(ctx context.Context, options []Option) error {
	err := e.Ask(ctx, e.timeout, []string{"usi"}, func(line string) (bool, error) {
		if name, ok := strings.CutPrefix(line, "id name "); ok {
			e.name = name
		}
		return line == "usiok", nil
	})
	if err != nil {
		return err
	}
	var commands []string
	for _, o := range options {
		commands = append(commands, "setoption name "+o.Name+" value "+o.Value)
	}
	// Engines take options that they do not list, so only a complaint counts.
	return e.Ask(ctx, e.timeout, append(commands, "isready"), func(line string) (bool, error) {
		if len(options) > 0 && optionRefusal.MatchString(line) {
			return false, fmt.Errorf("the engine refused an option: %.200q", line)
		}
		return line == "readyok", nil
	})
}

// Name returns the name that the engine gave, or else its program's.
func (e *Engine) Name() string { return e.name }

// Close asks the engine to quit and kills it if it does not. When Close returns
// the engine is gone, and on Unix so are its children. It may be called again.
func (e *Engine) Close() {
	go io.Copy(io.Discard, e.process.stdout) //nolint:errcheck // a full pipe would keep the engine from quitting
	watchdog := time.AfterFunc(grace, func() { e.process.end(0) })
	defer watchdog.Stop()
	_, _ = io.WriteString(e.process.stdin, "quit\n") // it may be gone already
	e.process.end(grace)
}

// ErrTimeout is wrapped by the error for an answer that did not come in time.
var ErrTimeout = errors.New("the engine did not answer")

// Ask sends commands and hands each line that the engine then prints to read,
// until read reports the last one or fails. If that takes longer than limit,
// where 0 is no limit, or if the context ends, the engine is killed.
func (e *Engine) Ask(ctx context.Context, limit time.Duration, commands []string, read func(line string) (last bool, err error)) error {
	question := commands[len(commands)-1]
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w %q within %v", ErrTimeout, question, limit.Round(time.Millisecond)))
		defer cancel()
	}
	defer context.AfterFunc(ctx, func() { e.process.end(0) })()

	e.last = ""
	// If the write fails the engine has ended, and its output may say why.
	_, _ = io.WriteString(e.process.stdin, strings.Join(commands, "\n")+"\n")
	for e.output.Scan() {
		line := strings.TrimSpace(e.output.Text())
		e.last = cmp.Or(line, e.last)
		if last, err := read(line); last || err != nil {
			return err
		}
	}
	return e.explainSilence(ctx, question)
}

// explainSilence says why the output ended before the answer to question.
func (e *Engine) explainSilence(ctx context.Context, question string) error {
	cause := context.Cause(ctx)
	switch {
	case cause != nil:
		e.process.end(0)
		if !errors.Is(cause, ErrTimeout) {
			return ctx.Err()
		}
	case errors.Is(e.output.Err(), bufio.ErrTooLong):
		return fmt.Errorf("the engine answered %q with a line of over 64 KiB", question)
	case e.process.end(grace):
		cause = fmt.Errorf("the engine ended (%v) before it answered %q", e.process.cmd.ProcessState, question)
	default:
		cause = fmt.Errorf("the engine closed its output before it answered %q", question)
	}
	if words := cmp.Or(e.process.stderr.lastLine(), e.last); words != "" {
		return fmt.Errorf("%w; its last line was %.200q", cause, words)
	}
	return cause
}
