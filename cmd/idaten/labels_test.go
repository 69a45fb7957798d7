package main

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/policy"
)

func TestMovesLabelsAsText(t *testing.T) {
	assert.Equal(t, "8h2b:172 8h2b+:982\n", idaten(t, "moves", "--labels", "--to", "2b", "startpos moves 7g7f 3c3d").ok(t))
	assert.Equal(t, "3c3d:59\n", idaten(t, "moves", "--labels", "--to", "3d", "startpos moves 7g7f").ok(t))
}

func TestMovesLabelsAsJSON(t *testing.T) {
	assert.Contains(t, idaten(t, "moves", "--labels", "--json", "--to", "7f").ok(t), `"moves":["7g7f"],"labels":[59],"compact_labels":[53]}`)
	assert.Contains(t, idaten(t, "moves", "--labels", "--json", "--to", "5e").ok(t), `"moves":[],"labels":[],"compact_labels":[]}`)
	assert.NotContains(t, idaten(t, "moves", "--json").ok(t), "labels")
}

func TestMovesLabelsGiveTheTable(t *testing.T) {
	for _, row := range cases.Sample(cases.Table("facts.tsv"), 50) {
		got := decodeLines[labelledMoves](t, idaten(t, "moves", "--labels", "--json", row.Get("sfen")).ok(t))[0]
		require.Equal(t, strconv.Itoa(len(got.Moves))+":"+row.Get("label_squares"), cases.Digest(got.Labels))
		for i, l := range got.Labels {
			require.Equal(t, l, policy.CompactToLabelTable()[got.Compact[i]])
		}
	}
}
