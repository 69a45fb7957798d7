package perft

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/position"
)

const (
	matsuri  = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
	twoKings = "9/9/4k4/9/9/9/4K4/9/9 b - 1"
	mated    = "8k/8G/7+R1/9/9/9/9/9/K8 w - 1"
	oneMove  = "8k/8G/9/9/9/9/9/9/K8 w RBrbgs 1"
	// small has captures, drops, checks and mates, and few moves.
	small = "7nk/7s1/6P1p/7N1/9/9/9/1p7/K8 b - 1"
)

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

func newTable(t testing.TB, mebibytes int, seed uint64) *Table {
	t.Helper()
	table, err := NewTable(mebibytes, seed)
	require.NoError(t, err)
	return table
}

func run(t testing.TB, text string, depth int, opts Options) Result {
	t.Helper()
	result, err := Run(t.Context(), parse(t, text), depth, opts)
	require.NoError(t, err)
	return result
}
