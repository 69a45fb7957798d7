package bitboard_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
)

func oracleAttacks(p shogi.Piece, from shogi.Square, occupied bitboard.Bitboard) bitboard.Bitboard {
	var pos oracle.Position
	for sq := range occupied.Squares() {
		pos.Squares[sq] = shogi.NewPiece(shogi.White, shogi.Gold)
	}
	pos.Squares[from] = p
	return setWhere(func(to shogi.Square) bool { return pos.Attacks(from, to) }).bitboard()
}

func TestAttacksOfEveryPiece(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, sq := range cases.Sample(setWhere(shogi.Square.IsValid).squares(), shogi.NumSquares) {
		for _, occupied := range []bitboard.Bitboard{{}, bitboard.All(), randomSet(rng).bitboard()} {
			for n := range 256 {
				var want bitboard.Bitboard
				p := shogi.Piece(n)
				if p.IsValid() {
					want = oracleAttacks(p, sq, occupied)
				}
				if got := bitboard.Attacks(p, sq, occupied); got != want {
					require.Equal(t, want.String(), got.String(), "%v on %v among\n%v", p, sq, occupied)
				}
			}
		}
	}
}

// Every occupancy of every line through every square, with noise elsewhere.
func TestSlidersOnEveryLinePattern(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	squares := setWhere(shogi.Square.IsValid).squares()
	if testing.Short() {
		squares = []shogi.Square{64}
	}
	for _, from := range squares {
		for _, onLine := range []func(files, ranks int) bool{
			func(files, _ int) bool { return files == 0 },
			func(_, ranks int) bool { return ranks == 0 },
			func(files, ranks int) bool { return files == ranks },
			func(files, ranks int) bool { return files == -ranks },
		} {
			line := setWhere(func(s shogi.Square) bool {
				return s != from && onLine(s.File()-from.File(), s.Rank()-from.Rank())
			}).squares()
			for pattern := range 1 << len(line) {
				occupied := bitboard.FromLanesMasked(rng.Uint64(), rng.Uint64())
				for i, sq := range line {
					occupied.Clear(sq)
					if pattern>>i&1 != 0 {
						occupied.Set(sq)
					}
				}
				checkSliders(t, from, occupied)
			}
		}
	}
}

func checkSliders(t *testing.T, from shogi.Square, occupied bitboard.Bitboard) {
	t.Helper()
	for _, c := range []struct {
		piece shogi.Piece
		got   bitboard.Bitboard
	}{
		{shogi.NewPiece(shogi.Black, shogi.Lance), bitboard.LanceAttacks(shogi.Black, from, occupied)},
		{shogi.NewPiece(shogi.White, shogi.Lance), bitboard.LanceAttacks(shogi.White, from, occupied)},
		{shogi.NewPiece(shogi.Black, shogi.Bishop), bitboard.BishopAttacks(from, occupied)},
		{shogi.NewPiece(shogi.Black, shogi.Rook), bitboard.RookAttacks(from, occupied)},
	} {
		if want := oracleAttacks(c.piece, from, occupied); c.got != want {
			require.Equal(t, want.String(), c.got.String(), "%v on %v among\n%v", c.piece, from, occupied)
		}
	}
}

func TestAttacksOffTheBoard(t *testing.T) {
	var none bitboard.Bitboard
	for _, sq := range []shogi.Square{shogi.NoSquare, 81, 127, -128} {
		assert.Zero(t, bitboard.LanceAttacks(shogi.White, sq, none))
		assert.Zero(t, bitboard.BishopAttacks(sq, none))
		assert.Zero(t, bitboard.RookAttacks(sq, none))
		for p := range shogi.Piece(32) {
			assert.Zero(t, bitboard.Attacks(p, sq, none))
		}
	}
	assert.Zero(t, bitboard.LanceAttacks(2, 40, none))
}

func BenchmarkAttacks(b *testing.B) {
	squares := slices.Collect(bitboard.All().Squares())
	rng := rand.New(rand.NewPCG(6, 6))
	occupied := bitboard.FromLanesMasked(rng.Uint64(), rng.Uint64())
	for _, t := range []shogi.PieceType{shogi.Gold, shogi.Lance, shogi.Bishop, shogi.Rook} {
		b.Run(t.String(), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				bitboard.Attacks(shogi.NewPiece(shogi.Black, t), squares[i%shogi.NumSquares], occupied)
			}
		})
	}
}
