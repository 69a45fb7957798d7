package movegen_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err, text)
	return pos
}

func generate(pos *position.Position, mode movegen.Mode) []shogi.Move {
	var list movegen.List
	movegen.Generate(pos, mode, &list)
	return append([]shogi.Move(nil), list.Moves()...)
}

func sorted(moves []shogi.Move) []shogi.Move { return slices.Sorted(slices.Values(moves)) }

// scaled is n, or a small part of it under -short.
func scaled(n int) int {
	if testing.Short() {
		return max(n/25, 2)
	}
	return n
}

// randomPositions gives n seeded positions: placements, and the ends of random games.
func randomPositions(t testing.TB, seed uint64, n int) []*position.Position {
	rng := rand.New(rand.NewPCG(seed, 0))
	positions := make([]*position.Position, scaled(n))
	for i := range positions {
		pos, plies := parse(t, oracle.Random(rng).SFEN()), rng.IntN(4)
		if i%4 == 0 {
			pos, plies = position.Start(), rng.IntN(200)
		}
		for range plies {
			if moves := generate(pos, movegen.LegalAll); len(moves) > 0 {
				pos.Do(sorted(moves)[rng.IntN(len(moves))])
			}
		}
		positions[i] = pos
	}
	return positions
}
