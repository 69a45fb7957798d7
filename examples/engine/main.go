// Engine is a USI engine with a modern search, written on the library's exported
// API alone. It is meant to be read: docs/engines.md walks through it.
//
// Arguments are taken for commands, one each, in place of the standard input:
//
//	engine 'setoption name EvalFile value nn.bin' bench
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/idaten-go/shogi/bitboard"
)

func main() {
	var in io.Reader = os.Stdin
	if len(os.Args) > 1 {
		in = strings.NewReader(strings.Join(os.Args[1:], "\n"))
	}
	err := bitboard.EnvError()
	if err == nil {
		err = newEngine().Serve(context.Background(), in, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "engine:", err)
		os.Exit(1)
	}
}
