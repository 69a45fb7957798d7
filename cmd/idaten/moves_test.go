package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// answerColumn runs a command with --file and --json on one column of a table.
func answerColumn[T any](t *testing.T, rows []cases.Row, column string, args ...string) []T {
	t.Helper()
	var input strings.Builder
	for _, row := range rows {
		input.WriteString(row.Get(column) + "\n")
	}
	answers := decodeLines[T](t, idatenWithInput(t, input.String(), append(args, "--file", "-", "--json")...).ok(t))
	require.Len(t, answers, len(rows))
	return answers
}

func TestMovesPrintsOneSortedLine(t *testing.T) {
	assert.Equal(t, "1i1h 1i2h 1i2i\n", idaten(t, "moves", "k8/9/9/9/9/9/9/9/8K", "b", "-", "1").ok(t))
	assert.Len(t, strings.Fields(idaten(t, "moves").ok(t)), 30)
	moves := strings.Fields(idaten(t, "moves", corpus.MaxMoves).ok(t))
	assert.Len(t, moves, 593)
	assert.True(t, slices.IsSorted(moves))
}

func TestMovesWhenThereAreNone(t *testing.T) {
	const mated = "8k/8G/8P/9/9/9/9/9/9 w - 1"
	assert.Equal(t, "\n", idaten(t, "moves", mated).ok(t))
	assert.JSONEq(t, `{"sfen": "`+mated+`", "moves": []}`, idaten(t, "moves", "--json", mated).ok(t))
}

func TestMovesInEachMode(t *testing.T) {
	rows := cases.Sample(cases.Table("modes.tsv"), 60)
	for _, mode := range strings.Fields(cases.Lines("modes.tsv")[0])[1:] {
		for i, a := range answerColumn[movesAnswer](t, rows, "sfen", "moves", "--mode", mode) {
			moves := make([]shogi.Move, len(a.Moves))
			for j, text := range a.Moves {
				moves[j], _ = shogi.ParseMove(text) // a failure spoils the digest
			}
			require.Equal(t, rows[i].Get(mode), cases.Digest(moves), "%s: %s", mode, a.SFEN)
		}
	}
}

func TestMovesToOneSquare(t *testing.T) {
	const opened = "startpos moves 7g7f 3c3d"
	assert.Equal(t, "8h2b 8h2b+\n", idaten(t, "moves", "--to", "2b", opened).ok(t))
	assert.Equal(t, "8h2b+\n", idaten(t, "moves", "--mode", "captures", "--to", "2b", opened).ok(t))
	assert.Equal(t, "3a2b 8b2b\n", idaten(t, "moves", "--mode", "recaptures", opened, "8h2b+").ok(t))
	assert.Equal(t, "B*5e\n", idaten(t, "moves", "--to", "5e", opened, "8h2b+ 3a2b").ok(t))
}

func TestMovesRefusesBadFlags(t *testing.T) {
	idaten(t, "moves", "--mode", "best").fails(t, statusUsage, "--mode")
	idaten(t, "moves", "--to", "5j").fails(t, statusUsage, "--to")
	idaten(t, "moves", "--to", "").fails(t, statusUsage, "--to")
}

func TestSortAsText(t *testing.T) {
	var moves []shogi.Move
	for value := 1<<16 - 1; value > 0; value-- {
		if m := shogi.Move(value); m.IsValid() {
			moves = append(moves, m)
		}
	}
	sortAsText(moves)
	assert.True(t, slices.IsSorted(names(moves)))
}
