package board_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

var mateSamples = flag.Int("mates", 60_000, "positions on which to check the mate in one against making every check")

func TestMateInOneByExample(t *testing.T) {
	for _, c := range []struct{ name, sfen, mates string }{
		{"a supported drop", "4k4/9/4P4/9/9/9/9/9/9 b G 1", "[G*5b]"},
		{"not a pawn drop", "7nk/9/7G1/9/9/9/9/9/9 b P 1", "[]"},
		{"a pawn push", "7nk/9/7GP/9/9/9/9/9/9 b - 1", "[1c1b 2c1b 1c1b+]"},
		{"a guard takes", "4kg3/9/4P4/9/9/9/9/9/9 b G 1", "[]"},
		{"the guard is pinned", "4kg2R/9/4P4/9/9/9/9/9/9 b G 1", "[G*5b]"},
		{"a drop that cuts our own line", "7nk/R8/9/9/9/9/9/9/9 b B 1", "[]"},
		{"a smothering knight", "7nk/7bl/9/9/9/9/9/9/9 b N 1", "[N*2c]"},
		{"a distant rook", "8k/7pp/9/9/9/9/9/9/R8 b - 1", "[9i9a 9i9a+]"},
		{"a gold blocks", "8k/7pp/9/9/9/9/9/9/R8 b g 1", "[]"},
		{"no pawn can block on its last rank", "9/9/9/9/9/9/1R7/+R8/8k b p 1", "[8g8i]"},
		{"no knight can block on its last two ranks", "9/9/9/9/9/7GG/9/5P2k/R8 b Rn 1", "[R*3h]"},
		{"nor a pawn on its last, though its file opens", "9/9/9/9/9/9/8+B/6p2/5RP1k b p 1", "[3i3h]"},
		{"our pawn is on the knight's square", "7nk/7bl/7P1/9/6N2/9/9/9/9 b - 1", "[]"},
		{"a pawn may block with check", "6G1l/8k/6K1p/9/7p1/9/9/9/5R3 b p 1", "[]"},
		{"the same with no pawn to block", "6G1l/8k/6K1p/9/7p1/9/9/9/5R3 b - 1", "[4i4b 4i4b+]"},
		{"a double check, which no gold blocks", "3lkl3/3p1p3/9/9/4N4/9/9/9/4R4 b g 1", "[5e4c 5e6c]"},
		{"a discovered check, with nothing to block it", "3lkl3/3p1p3/9/9/4N4/9/9/9/4R4 b - 1", "[5e4c 5e6c 5e4c+ 5e6c+]"},
		{"a gold or a pawn steps up", "4k4/9/3GP3K/9/9/9/9/9/9 b - 1", "[6c5b 5c5b+]"},
		{"the gold is pinned", "4k4/2b6/3GP4/4K4/9/9/9/9/9 b - 1", "[5c5b+]"},
		{"in check, a mate that captures", "4k4/4r3K/3GP4/9/9/9/9/9/9 b - 1", "[6c5b 5c5b+]"},
		{"in check, no time to mate", "4k4/9/4P4/9/9/9/9/9/r7K b G 1", "[]"},
		{"no king to mate", "9/9/4P4/9/9/9/9/9/9 b G 1", "[]"},
	} {
		mates := oracle.Parse(c.sfen).MatesInOne()
		assert.Equal(t, c.mates, fmt.Sprint(mates), c.name)
		backendtest.Each(t, func(t *testing.T) {
			m, found := movegen.MateInOne(parsed(t, c.sfen))
			require.Equal(t, len(mates) != 0, found, c.name)
			require.Equal(t, found, slices.Contains(mates, m), c.name)
		})
	}
}

// The figures are those of the example in docs/architecture.md.
func TestTheFilterOnTheExampleOfTheDocs(t *testing.T) {
	b := board.Of(parsed(t, "7nl/7k1/8p/7P1/9/9/9/9/6R2 b GSg 1"))
	escapes, drops, moves := board.Filter(b)
	assert.EqualValues(t, 1<<1, escapes)
	assert.Equal(t, (board.BySilver|board.ByGold)<<5, drops)
	assert.Zero(t, moves)
	assert.Equal(t, "S*2c", b.MateInOne(board.AnyOrigin).String())

	_, drops, moves = board.Filter(board.Of(parsed(t, "7nl/7k1/8g/7P1/9/9/9/9/6R2 b GSg 1")))
	assert.Zero(t, drops|moves)
}

// kindOf names the part of the mate in one that has to find the check m, which
// has just been made.
func kindOf(pos *position.Position, m shogi.Move) string {
	switch king := pos.King(pos.Turn()); {
	case !pos.Checkers().Has(m.To()):
		return "discovered"
	case pos.Checkers().Count() > 1:
		return "double"
	case pos.Piece(m.To()).Type() == shogi.Knight:
		return "knight"
	case board.Between(uint(king), uint(m.To())).Any():
		return "distant"
	case m.IsDrop():
		return "drop"
	default:
		return "move"
	}
}

// Short random games from the samples lean on checks, which crowds the kings.
func TestMateInOneAgainstMakingEveryCheck(t *testing.T) {
	n := *mateSamples
	if testing.Short() {
		n /= 20
	}
	rng, starts, kinds := rand.New(rand.NewPCG(3, 3)), samples(1000), map[string]int{}
	defer func(b bitboard.Backend) { require.NoError(t, bitboard.SetBackend(b)) }(bitboard.CurrentBackend())
	backends := bitboard.Backends()
	var checks, moves movegen.List
	for seen := 0; seen < n; {
		sfen := starts[rng.IntN(len(starts))]
		if rng.IntN(2) == 0 {
			sfen = oracle.Random(rng).SFEN()
		}
		for pos := parsed(t, sfen); pos.Ply() < 12; seen++ {
			b := board.Of(pos)
			var mates []shogi.Move
			movegen.Generate(pos, movegen.LegalChecksAll, &checks)
			for _, m := range checks.Moves() {
				claimed := b.Mates(m)
				pos.Do(m)
				if mated := movegen.IsMated(pos); mated != claimed {
					t.Fatalf("%v: mated is %t", pos, mated)
				} else if mated {
					mates = append(mates, m)
					kinds[kindOf(pos, m)]++
				}
				pos.Undo()
			}
			first := b.MateInOne(board.AnyOrigin)
			if slices.Contains(mates, first) != (len(mates) != 0) || len(mates) == 0 && first != shogi.NoMove {
				t.Fatalf("%v: found %v, of %v", pos, first, mates)
			}
			for _, backend := range backends {
				require.NoError(t, bitboard.SetBackend(backend))
				info := pos.CheckInfo()
				if with, _ := movegen.MateInOneWith(&info); with != first || b.MateInOne(board.AnyOrigin) != first {
					t.Fatalf("%v: %v does not find %v", pos, backend, first)
				}
			}

			list := &checks
			if checks.Len() == 0 || rng.IntN(3) == 0 {
				list = &moves
				movegen.Generate(pos, movegen.LegalAll, list)
			}
			if list.Len() == 0 {
				seen++
				break
			}
			pos.Do(list.At(rng.IntN(list.Len())))
		}
	}
	t.Log(kinds)
	require.Len(t, kinds, 6, "the sample has mates of every kind")
}
