package oracle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
)

// names returns the items as the tables list them.
func names[T fmt.Stringer](items []T) []string {
	var texts []string
	for _, item := range items {
		texts = append(texts, item.String())
	}
	slices.Sort(texts)
	return texts
}

func TestSFENRoundTrip(t *testing.T) {
	for _, row := range cases.Sample(cases.Table("perft.tsv"), 2000) {
		sfen := row.Get("sfen")
		require.Equal(t, sfen[:strings.LastIndex(sfen, " ")]+" 1", oracle.Parse(sfen).SFEN())
	}
}

func TestModes(t *testing.T) {
	modes := strings.Split(cases.Lines("modes.tsv")[0], "\t")[1:]
	require.Len(t, modes, 18)
	for _, row := range cases.Sample(cases.Table("modes.tsv"), 400) {
		p := oracle.Parse(row.Get("sfen"))
		for _, mode := range modes {
			moves := p.Moves(mode, shogi.NoSquare)
			require.Equal(t, row.Get(mode), cases.Digest(moves), "%s of %s", mode, row.Get("sfen"))
			require.True(t, slices.IsSorted(moves))
		}
	}
}

func TestModesWithoutATable(t *testing.T) {
	const (
		pinnedSilver = "4r3k/9/9/9/9/9/4S4/9/4K4 b G 1"
		pinnedBishop = "4r3k/9/9/9/9/9/4B4/9/4K4 b - 1"
		freeRook     = "k8/9/8R/9/9/9/9/9/4K4 b - 1"
		// White's rook checks, and Black's can block it.
		inCheck = "k3r4/9/8R/9/9/9/9/9/4K4 b - 1"
	)
	for _, c := range []struct{ sfen, mode, target, want string }{
		{pinnedSilver, "recaptures-all", "4f", "5g4f"},
		{pinnedSilver, "recaptures-all", "", ""},
		{pinnedSilver, "non-evasions", "4f", "5g4f G*4f"},
		{pinnedSilver, "legal", "4f", "G*4f"},
		{pinnedSilver, "legal-evasions-all", "", ""},
		{pinnedBishop, "checks-all", "", "5g6f"},
		{pinnedBishop, "legal-checks-all", "", ""},
		{freeRook, "recaptures", "1a", "1c1a+"},
		{freeRook, "recaptures-all", "1a", "1c1a 1c1a+"},
		{freeRook, "legal-checks", "", "1c1a+ 1c9c+"},
		{freeRook, "legal-checks-all", "", "1c1a 1c1a+ 1c9c 1c9c+"},
		{inCheck, "legal-evasions", "", "1c5c+ 5i4h 5i4i 5i6h 5i6i"},
		{inCheck, "legal-evasions-all", "5c", "1c5c 1c5c+"},
	} {
		target := shogi.NoSquare
		if c.target != "" {
			var err error
			target, err = shogi.ParseSquare(c.target)
			require.NoError(t, err)
		}
		assert.Equal(t, c.want, strings.Join(names(oracle.Parse(c.sfen).Moves(c.mode, target)), " "), "%+v", c)
	}
}

func TestFacts(t *testing.T) {
	for _, row := range cases.Sample(cases.Table("facts.tsv"), 600) {
		sfen := row.Get("sfen")
		p := oracle.Parse(sfen)
		require.Equal(t, row.List("checkers"), names(p.Checkers()), sfen)
		require.Equal(t, row.List("checkers") != nil, p.InCheck(p.Turn), sfen)
		require.Equal(t, row.List("pinned"), names(p.Pinned(p.Turn)), sfen)
		require.Equal(t, row.List("mates_in_one"), names(p.MatesInOne()), sfen)
		var sum uint64
		for _, m := range p.Moves("legal-all", shogi.NoSquare) {
			sum += uint64(shogi.NewMove32(m, p.After(m).Squares[m.To()]))
		}
		require.Equal(t, row.Uint64("move32_sum"), sum, sfen)
	}
}

func TestRules(t *testing.T) {
	for _, row := range cases.Table("rules.tsv") {
		moves := oracle.Parse(row.Get("sfen")).Moves("legal-all", shogi.NoSquare)
		assert.Len(t, moves, row.Int("legal_all"), row.Get("point"))
	}
}

func TestPerft(t *testing.T) {
	for _, row := range cases.Sample(cases.Table("perft.tsv"), 40) {
		p := oracle.Parse(row.Get("sfen"))
		require.Equal(t, row.Uint64("depth1"), p.Perft(1), row.Get("sfen"))
		require.Equal(t, row.Uint64("depth2"), p.Perft(2), row.Get("sfen"))
	}
}

func TestBlockersOfBothColours(t *testing.T) {
	// Two pieces shield the king from the bishop on 9a, so neither is a blocker.
	p := oracle.Parse("b3l3k/1P7/2P1p4/9/r1G1K4/9/9/9/9 b - 1")
	assert.Equal(t, []string{"5c", "7e"}, names(p.Blockers(shogi.Black)))
	assert.Equal(t, []string{"7e"}, names(p.Pinned(shogi.Black)))
	assert.Empty(t, p.Blockers(shogi.White))
}

func TestNullMovePassesTheTurn(t *testing.T) {
	assert.Equal(t, "8k/9/9/9/9/9/9/9/K8 w P 1", oracle.Parse("8k/9/9/9/9/9/9/9/K8 b P 1").After(shogi.NullMove).SFEN())
}

func TestUnknownModePanics(t *testing.T) {
	assert.Panics(t, func() { oracle.Position{}.Moves("legl", shogi.NoSquare) })
}
