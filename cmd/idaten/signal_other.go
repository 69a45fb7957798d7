//go:build !unix

package main

import (
	"os"
	"syscall"
)

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

// Here a write to a closed pipe raises no signal, and fails like any other.

func catchBrokenPipes() {}

func isBrokenPipe(error) bool { return false }
