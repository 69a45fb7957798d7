package board

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// sparse has about a quarter of the squares.
func sparse(rng *rand.Rand) bitboard.Bitboard {
	return bitboard.FromLanesMasked(rng.Uint64()&rng.Uint64(), rng.Uint64()&rng.Uint64())
}

func TestSetsAgreeWithBitboards(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		want := sparse(rng)
		s := SetOf(want)
		var walked Set
		for w := s.Walk(); w.More(); w = w.Next() {
			walked.Flip(T.Square[w.Square()]) // a square met twice would vanish
		}
		require.Equal(t, s, walked)
		require.Equal(t, want, s.Bitboard())
		require.Equal(t, want.Count(), s.Count())
		require.Equal(t, SetOf(want.Not()), s.Not())
	}
}

func TestLinesThroughEveryPairOfSquares(t *testing.T) {
	for a := range uint(shogi.NumSquares) {
		for b := range uint(shogi.NumSquares) {
			from, to := shogi.Square(a), shogi.Square(b)
			if Between(a, b) != SetOf(bitboard.Between(from, to)) || Through(a, b) != SetOf(bitboard.Line(from, to)) {
				t.Fatalf("wrong line from %v to %v", from, to)
			}
			if (a == b || Through(a, b).Any()) && T.Square[a].Or(T.Square[b]).Several() != (a != b) {
				t.Fatalf("Several miscounts %v and %v", from, to)
			}
		}
	}
}

func TestAttacksAgreeWithBitboards(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 30 {
		occupied := sparse(rng)
		for sq := range shogi.Square(shogi.NumSquares) {
			for piece := range shogi.Piece(32) {
				if Attacks(piece, uint(sq), SetOf(occupied)) != SetOf(bitboard.Attacks(piece, sq, occupied)) {
					t.Fatalf("wrong attacks of %v on %v among\n%v", piece, sq, occupied)
				}
			}
		}
	}
}
