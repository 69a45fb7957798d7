package mate

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

func TestHandsAgreeWithCountingEachType(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for range rounds(2000) {
		var a, b, larger, smaller, shared shogi.Hand
		var total, others int
		for p := shogi.Pawn; p <= shogi.Gold; p++ {
			m, n, unit := rng.IntN(board.InASet[p]+1)*rng.IntN(2), rng.IntN(board.InASet[p]+1), board.HandUnit[p]
			a, b = a+shogi.Hand(m)*unit, b+shogi.Hand(n)*unit
			larger, smaller = larger+shogi.Hand(max(m, n))*unit, smaller+shogi.Hand(min(m, n))*unit
			shared += shogi.Hand(n*min(m, 1)) * unit
			if total += m; p != shogi.Pawn {
				others += m
			}
		}
		require.Equal(t, []shogi.Hand{larger, smaller, shared}, []shogi.Hand{most(a, b), fewest(a, b), b & held(a)})
		require.Equal(t, []int{total, others}, []int{count(a), countBeyondPawns(a)})
	}
}
