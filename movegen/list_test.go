package movegen_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func TestListQueries(t *testing.T) {
	var list movegen.List
	require.Empty(t, list.Moves())
	movegen.Generate(position.Start(), movegen.Legal, &list)
	require.Equal(t, 30, list.Len())
	for i, m := range list.Moves() {
		require.Equal(t, m, list.At(i))
		require.Equal(t, i, list.Index(m))
		require.True(t, list.Contains(m))
	}
	require.Equal(t, -1, list.Index(shogi.NoMove))
	require.Panics(t, func() { list.At(30) })

	first := list.At(0)
	movegen.Generate(position.Start(), movegen.Captures, &list)
	require.Zero(t, list.Len())
	require.False(t, list.Contains(first))
}

func TestFilters(t *testing.T) {
	for _, pos := range randomPositions(t, 6, 50) {
		for modulus := shogi.Move32(1); modulus < 4; modulus++ {
			keep := func(m shogi.Move32) bool { return m%modulus != 0 }
			var ordered movegen.List32
			movegen.Generate32(pos, movegen.LegalAll, &ordered)
			unordered := ordered
			want := slices.DeleteFunc(slices.Clone(ordered.Moves()), func(m shogi.Move32) bool { return !keep(m) })
			ordered.Filter(keep)
			unordered.FilterUnordered(keep)
			require.Equal(t, want, ordered.Moves())
			require.ElementsMatch(t, want, unordered.Moves())
		}
	}
}
