package oracle

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
)

func randomPositions(n int) []Position {
	rng := rand.New(rand.NewPCG(1, 2))
	positions := make([]Position, n)
	for i := range positions {
		positions[i] = Random(rng)
	}
	return positions
}

func TestRandomIsValid(t *testing.T) {
	n := 3000
	if testing.Short() {
		n = 100
	}
	for _, p := range randomPositions(n) {
		sfen := p.SFEN()
		require.Equal(t, p, Parse(sfen))
		require.False(t, p.InCheck(p.Turn.Opponent()), sfen)

		var used [len(fullSet)]int
		var kings [2]int
		var pawns [2][9]int
		for sq := range shogi.Square(shogi.NumSquares) {
			piece := p.Squares[sq]
			require.False(t, isDead(piece, sq), sfen)
			used[piece.BaseType()]++
			switch c := piece.Color(); piece.Type() {
			case shogi.King:
				kings[c]++
				require.Equal(t, 1, kings[c], sfen)
			case shogi.Pawn:
				pawns[c][sq.File()]++
				require.Equal(t, 1, pawns[c][sq.File()], sfen)
			}
		}
		for _, pt := range handOrder {
			require.LessOrEqual(t, used[pt]+p.Hands[0].Held(pt)+p.Hands[1].Held(pt), fullSet[pt], sfen)
		}
	}
}

func TestRandomRepeats(t *testing.T) {
	first, second := randomPositions(20), randomPositions(20)
	assert.Equal(t, first, second)
}

// traits says which of the situations that Random promises p shows.
func traits(p Position) map[string]bool {
	us, them := p.Turn, p.Turn.Opponent()
	pieces := len(filter(p.Squares[:], shogi.Piece.IsValid))
	var pawnMates, pawnNearlyMates bool
	if king := p.King(them); king != shogi.NoSquare && p.Hands[us].Held(shogi.Pawn) > 0 {
		front := shogi.NewSquare(king.File(), king.Rank()+1-2*int(us))
		if front != shogi.NoSquare && (*board)(&p.Squares).accepts(shogi.NewPiece(us, shogi.Pawn), front) {
			pawnMates = p.pawnDropMates(front)
			pawnNearlyMates = !pawnMates && len(p.Attackers(front, us)) > 0
		}
	}
	return map[string]bool{
		"no check":          len(p.Checkers()) == 0,
		"single check":      len(p.Checkers()) == 1,
		"double check":      len(p.Checkers()) == 2,
		"pin":               len(p.Pinned(us)) > 0,
		"discovered check":  len(p.Blockers(them)) > len(p.Pinned(them)),
		"pawn mates":        pawnMates,
		"pawn nearly mates": pawnNearlyMates,
		"no own king":       p.King(us) == shogi.NoSquare,
		"no enemy king":     p.King(them) == shogi.NoSquare,
		"sparse board":      pieces <= 8,
		"full board":        pieces >= 38,
		"empty hand":        p.Hands[us].IsEmpty(),
		"every type in hand": len(filter(handOrder[:], func(t shogi.PieceType) bool {
			return p.Hands[us].Held(t) > 0
		})) == len(handOrder),
	}
}

func TestRandomCoversHardCases(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a large sample")
	}
	const n = 3000
	counts := map[string]int{}
	for _, p := range randomPositions(n) {
		for trait, shown := range traits(p) {
			count := counts[trait]
			if shown {
				count++
			}
			counts[trait] = count
		}
	}
	t.Log(counts)
	require.NotEmpty(t, counts)
	for trait, count := range counts {
		assert.Greater(t, count, n/100, trait)
	}
}
