package usi

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi/position"
)

func TestAnAuthorsCommands(t *testing.T) {
	e, readied := answering(BestMove{}), false
	e.Ready = func() error { readied = true; return nil }
	e.Commands = map[string]Command{
		"show": func(_ context.Context, pos *position.Position, args []string, out io.Writer) error {
			fmt.Fprintln(out, readied, pos.History(), args)
			return nil
		},
		"bench": func(ctx context.Context, _ *position.Position, _ []string, out io.Writer) error {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(time.Second):
				fmt.Fprintln(out, "done")
				return nil
			}
		},
	}
	assert.Equal(t, "true [7g7f] [go 3]\n", converse(t, e, "position startpos moves 7g7f", "show go 3"))
	assert.Contains(t, converse(t, e, "position nonsense", "show"), "Error: show: the last position was rejected")
	synctest.Test(t, func(t *testing.T) {
		assert.Equal(t, "info string Error: bench: context canceled\n", converse(t, e, "bench", "stop"))
		assert.Equal(t, "done\n", converse(t, e, "bench", "quit"))
	})
	assert.Equal(t, "1000 done, 1000 readyok, 1000 bestmove", play(t, e, "bench; isready; go depth 1"))
	assert.Equal(t, "0 bestmove, 1000 done", play(t, e, "go infinite; bench"))

	for _, name := range []string{"go", "two words", ""} {
		e.Commands = map[string]Command{name: e.Commands["show"]}
		assert.ErrorContains(t, e.Serve(t.Context(), strings.NewReader(""), io.Discard), "one word that USI does not have")
	}
}
