// Engine is a small USI engine, written on the library's exported API alone.
// It is meant to be read, and plays weakly. docs/engines.md walks through it.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/idaten-go/shogi/bitboard"
)

func main() {
	err := bitboard.EnvError()
	if err == nil {
		err = newEngine().Serve(context.Background(), os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "engine:", err)
		os.Exit(1)
	}
}
