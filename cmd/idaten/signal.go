package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"time"
)

const (
	// writePatience is how long an interrupted command waits for a pipe's reader.
	writePatience = 200 * time.Millisecond
	// cleanUpLimit ends a command that is stuck in a call that nothing interrupts.
	cleanUpLimit = 5 * time.Second
)

// runProcess is run on the process's own streams and signals. A signal ends the
// context, so that the command can end its engines and leave its files whole.
func runProcess() int {
	signalled, stopListening := signal.NotifyContext(context.Background(), endingSignals()...)
	ctx, cancel := context.WithCancel(signalled)
	defer cancel()
	stdout, stderr := guardPipe(ctx, os.Stdout, cancel), guardPipe(ctx, os.Stderr, func() {})
	context.AfterFunc(signalled, func() {
		// A later Ctrl-C ends the program outright. One that comes at once must not
		// cut the clean-up short: timeout(1), for one, sends its signal twice.
		time.AfterFunc(time.Second, stopListening)
		time.AfterFunc(cleanUpLimit, func() {
			fmt.Fprintln(stderr, "idaten: interrupted")
			os.Exit(statusFailure)
		})
	})
	catchBrokenPipes()
	return run(ctx, os.Args[1:], os.Stdin, stdout, stderr)
}

// interruptible returns what call does, or the context's error as soon as that
// ends. It is for calls that may wait for ever, such as opening a FIFO. They are
// left running, since the program is about to end.
func interruptible[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}

// guardPipe returns file itself unless it is a pipe or a socket, whose reader
// can hold up a write. broken is called if the reader has gone away.
func guardPipe(ctx context.Context, file *os.File, broken func()) io.Writer {
	if info, err := file.Stat(); err != nil || info.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 {
		return file
	}
	w := &pipeWriter{ctx: ctx, broken: broken, requests: make(chan []byte), results: make(chan written, 1)}
	go func() {
		for b := range w.requests {
			n, err := file.Write(b)
			w.results <- written{n, err}
		}
	}()
	return w
}

// pipeWriter writes on a goroutine of its own, so that an interrupted command
// can leave a write behind.
type pipeWriter struct {
	ctx      context.Context
	broken   func()
	requests chan []byte
	results  chan written

	mu    sync.Mutex
	stuck bool // a write was left behind
}

type written struct {
	n   int
	err error
}

func (w *pipeWriter) Write(b []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stuck {
		return 0, w.ctx.Err()
	}
	w.requests <- b
	var result written
	select {
	case result = <-w.results:
	case <-w.ctx.Done():
		select {
		case result = <-w.results:
		case <-time.After(writePatience):
			w.stuck = true
			return 0, w.ctx.Err()
		}
	}
	if isBrokenPipe(result.err) {
		w.broken()
	}
	return result.n, result.err
}
