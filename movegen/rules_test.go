package movegen_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// rules has a position for each rule of movement, with moves that the rule
// allows and forbids there. A small random sample misses the rare ones, so all of
// these run under -short too.
var rules = []struct {
	name, sfen         string
	allowed, forbidden []string
}{
	{"a pawn drop may not mate", "8k/9/7+R1/9/9/9/9/9/9 b GP 1", []string{"G*1b", "P*1c"}, []string{"P*1b"}},
	{"a pawn push may mate", "8k/9/7+RP/9/9/9/9/9/9 b - 1", []string{"1c1b", "1c1b+"}, nil},
	{"the king steps away from the pawn", "8k/9/7G1/9/9/9/9/9/9 b P 1", []string{"P*1b"}, nil},
	{"the king takes the pawn", "7nk/7p1/9/9/9/9/9/9/9 b P 1", []string{"P*1b"}, nil},
	{"a stepper takes the pawn", "7gk/9/7G1/9/9/9/9/9/9 b P 1", []string{"P*1b"}, nil},
	{"a slider takes the pawn", "7nk/r8/7+R1/9/9/9/9/9/9 b P 1", []string{"P*1b"}, nil},
	{"a piece pinned on a rank cannot take the pawn", "6Rgk/9/7G1/9/9/9/9/9/9 b P 1", nil, []string{"P*1b"}},
	{"a piece pinned on a diagonal cannot take the pawn", "7nk/7g1/6B2/7N1/9/9/9/9/9 b P 1", nil, []string{"P*1b"}},
	{"the pawn blocks the rook from the king's way out", "3nkn3/R8/9/9/9/9/9/9/9 b P 1", []string{"P*5b"}, nil},
	{"one pawn to a file", "4k4/9/9/4p4/9/9/+P7P/9/4K4 b P 1", []string{"P*9e", "P*5e"}, []string{"P*1e", "P*1i"}},
	{"no drop without a move", "4k4/9/9/9/9/9/9/9/4K4 b SNLP 1", []string{"S*1a", "L*1b", "P*1b", "N*1c"}, []string{"P*1a", "L*1a", "N*1a", "N*1b"}},
	{"no landing without a move", "4k4/P8/7N1/1N7/9/9/9/9/4K3L b - 1", []string{"9b9a+", "2c3a+", "8d7b+", "1i1a+", "1i1b"}, []string{"9b9a", "2c3a", "8d7b", "1i1a"}},
	{"promotion touches the zone", "4k4/9/1S5B1/6S2/3N5/9/9/8R/4K4 b - 1", []string{"8c9d+", "3d3c+", "2c1d+", "1h1c+", "6e7c+", "6e7c"}, []string{"3d4e+", "1h1d+"}},
	{"a slider stops at a piece", "4k4/9/4p4/9/1P2R1p2/9/9/9/K8 b - 1", []string{"5e5c", "5e3e", "5e7e"}, []string{"5e5b", "5e2e", "5e8e", "5e9e"}},
	{"a pinned piece keeps to its line", "k3l4/1b5b1/2G1P1S2/9/r1N1K1L1r/9/9/9/9 b P 1", []string{"7c8b", "3c2b+", "3c4d", "5c5b"}, []string{"7c7b", "3c3b", "7e6c", "3e3d"}},
	{"a pinned slider may take its pinner", "k3r4/9/9/8b/4R4/6B2/9/4K4/9 b - 1", []string{"5e5a+", "5e5g", "3f1d", "3f4g"}, []string{"5e4e", "3f4e"}},
	{"two pieces on a line are not pinned", "k3r4/9/9/4S4/4G4/9/9/4K4/9 b - 1", []string{"5e4e", "5d4c"}, nil},
	{"a check is taken or blocked", "k3r4/5G3/9/9/9/8R/9/4K4/9 b NP 1", []string{"4b5a", "4b5b", "1f5f", "P*5c", "N*5c"}, []string{"1f4f", "P*4e", "N*5b"}},
	{"a pinned piece does not block", "k3r4/9/9/8b/9/6R2/9/4K4/9 b - 1", []string{"5h6h"}, []string{"3f5f"}},
	{"a knight's check cannot be blocked", "k8/9/9/9/9/5n3/5G3/4K4/9 b G 1", []string{"4g4f", "5h5g"}, []string{"G*5g", "4g5g"}},
	{"only the king answers two checks", "8k/4r4/6b2/7G1/4K4/9/9/9/9 b G 1", []string{"5e4e"}, []string{"2d3c", "G*5d", "G*4d"}},
	{"the king does not shield its own way back", "k3r4/9/9/9/4K4/9/9/9/9 b - 1", []string{"5e4f"}, []string{"5e5f", "5e5d"}},
	{"the king takes no guarded piece", "k3l4/9/9/4p4/4Kn3/9/9/9/9 b - 1", []string{"5e4e"}, []string{"5e5d"}},
	{"the kings keep apart", "9/9/4k4/9/4K4/9/9/9/9 b - 1", []string{"5e4e"}, []string{"5e5d", "5e4d", "5e6d"}},
	{"pieces uncover checks", "4k4/9/2N1S1G2/9/B3L3B/9/9/9/4K4 b - 1", []string{"7c6a+", "5c4d", "3c3d"}, nil},
	{"the king uncovers a check", "4k4/9/9/9/4K4/9/9/9/4L4 b - 1", []string{"5e4e", "5e5d"}, nil},
	{"a discoverer is pinned", "4k4/9/9/9/r3G2K1/9/9/9/4L4 b - 1", []string{"5e4e", "5e6e"}, []string{"5e4d", "5e5d"}},
	{"every piece checks from afar or by promoting", "9/4k4/9/2S2P3/3N1N3/3+B5/B8/7+R1/K2L1L1R1 b GSNLP 1", []string{"4d4c+", "9g4b+", "7d6c"}, nil},
}

func TestEachRule(t *testing.T) {
	for _, rule := range rules {
		t.Run(rule.name, func(t *testing.T) {
			pos := parse(t, rule.sfen)
			var legal []string
			for _, m := range generate(pos, movegen.LegalAll) {
				legal = append(legal, m.String())
			}
			require.Subset(t, legal, rule.allowed)
			for _, m := range rule.forbidden {
				require.NotContains(t, legal, m)
			}
			// Each colour, and each word of a set, has code of its own.
			for _, form := range []*position.Position{pos, pos.FlipSide(), pos.MirrorFile(), pos.FlipSide().MirrorFile()} {
				requireEveryModeMatchesTheOracle(t, form)
			}
		})
	}
}

func requireEveryModeMatchesTheOracle(t *testing.T, pos *position.Position) {
	slow := oracle.Parse(pos.SFEN())
	var want [][]shogi.Move
	for _, mode := range movegen.Modes() {
		want = append(want, slow.Moves(mode.String(), shogi.NoSquare))
	}
	backendtest.Each(t, func(t *testing.T) {
		for _, mode := range movegen.Modes() {
			got := generate(pos, mode)
			requireMoves(t, want[mode], sorted(got), pos, mode)
			requireSameOutputs(t, got, pos, mode)
		}
		for _, m := range want[movegen.NonEvasionsAll] {
			require.Equal(t, slices.Contains(want[movegen.LegalAll], m), pos.IsLegal(m), "%v in %v", m, pos)
		}
	})
}
