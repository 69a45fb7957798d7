package kifu_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
)

func parsed(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err, text)
	return pos
}

func usi(t testing.TB, text string) shogi.Move {
	t.Helper()
	m, err := shogi.ParseMove(text)
	require.NoError(t, err)
	return m
}

// readAll returns the good games of a text, and the errors of the others.
func readAll(text string, f kifu.Format) (games []*game.Game, errs []error) {
	for g, err := range kifu.NewReader(strings.NewReader(text), f).All() {
		if err != nil {
			errs = append(errs, err)
		} else {
			games = append(games, g)
		}
	}
	return games, errs
}

func readOne(t testing.TB, text string, f kifu.Format) *game.Game {
	t.Helper()
	games, errs := readAll(text, f)
	require.Empty(t, errs, text)
	require.Len(t, games, 1, text)
	return games[0]
}

func write(t testing.TB, f kifu.Format, games ...*game.Game) (text string, dropped []string) {
	t.Helper()
	var out bytes.Buffer
	w := kifu.NewWriter(&out, f)
	for _, g := range games {
		require.NoError(t, w.Write(g))
	}
	return out.String(), w.Dropped()
}

func shiftJIS(t testing.TB, text string) string {
	t.Helper()
	encoded, err := japanese.ShiftJIS.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

// tree writes the moves after n, with a ! after a foul and variations in brackets.
func tree(n *game.Node) string {
	var words []string
	for ; len(n.Next) > 0; n = n.Next[0] {
		switch next := n.Next[0]; {
		case next.Move == shogi.EndMove:
			words = append(words, fmt.Sprint(next.Outcome.Ending, ":", next.Outcome.Winner))
		case next.Foul:
			words = append(words, next.Move.String()+"!")
		default:
			words = append(words, next.Move.String())
		}
		for _, other := range n.Next[1:] {
			words = append(words, "("+tree(&game.Node{Next: []*game.Node{other}})+")")
		}
	}
	return strings.Join(words, " ")
}

// dump writes all that a game holds, a line for each node.
func dump(t testing.TB, g *game.Game) string {
	t.Helper()
	start, err := g.Position(0)
	require.NoError(t, err)
	var b strings.Builder
	fmt.Fprintf(&b, "%v\n%#v\n%q\n", start, g.Players, g.Headers)
	note := func(n *game.Node) {
		fmt.Fprintln(&b, n.Move, n.Foul, n.Outcome, n.HasTime, n.Time, n.HasScore, n.Score, fmt.Sprintf("%q", n.Comments), len(n.Next))
	}
	note(&g.Root)
	for n := range g.All() {
		note(n)
	}
	return b.String()
}
