package mate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

func newSolver(t testing.TB, mebibytes int) *Solver {
	t.Helper()
	s, err := NewSolver(mebibytes)
	require.NoError(t, err)
	return s
}

func solve(t testing.TB, s *Solver, pos *position.Position, opts Options) Result {
	t.Helper()
	result, err := s.Solve(t.Context(), pos, opts)
	require.NoError(t, err)
	return result
}

// rows is the cells of a table in testdata, without its header.
func rows(t testing.TB, name string) (table [][]string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		table = append(table, strings.Split(line, "\t"))
	}
	return table
}

func checksOf(p oracle.Position) []shogi.Move { return p.Moves("legal-checks-all", shogi.NoSquare) }
func movesOf(p oracle.Position) []shogi.Move  { return p.Moves("legal-all", shogi.NoSquare) }

// replay requires that line is legal, checks on every attacking move and repeats
// no position, and returns where it ends.
func replay(t testing.TB, pos *position.Position, line []shogi.Move) oracle.Position {
	t.Helper()
	p := oracle.Parse(pos.SFEN())
	attacking, _ := Options{DefenderFirst: len(line)%2 == 0}.sides(pos)
	seen := []oracle.Position{p}
	for _, m := range line {
		require.True(t, slices.Contains(p.Moves("legal-all", m.To()), m), "%v of %v in %s", m, line, pos.SFEN())
		p = p.After(m)
		require.True(t, p.Turn == attacking || p.InCheck(p.Turn), "%v of %v in %s", m, line, pos.SFEN())
		require.False(t, slices.Contains(seen, p), "%v repeats in %s", line, pos.SFEN())
		seen = append(seen, p)
	}
	return p
}

func requireMatingLine(t testing.TB, pos *position.Position, result Result) {
	t.Helper()
	require.Equal(t, Mate, result.Verdict, pos.SFEN())
	require.Empty(t, movesOf(replay(t, pos, result.Moves)), "after %v in %s", result.Moves, pos.SFEN())
}
