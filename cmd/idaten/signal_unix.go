//go:build unix

package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

func endingSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // listening would undo nohup(1)
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// catchBrokenPipes makes a write to a closed pipe fail. Otherwise it would end
// the program on the spot, with no clean-up.
func catchBrokenPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

func isBrokenPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
