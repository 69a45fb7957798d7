package movegen

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/position"
)

func TestListKeepsClearOfAPageEnd(t *testing.T) {
	pos, err := position.Parse(corpus.MaxMoves)
	require.NoError(t, err)
	backendtest.Each(t, func(t *testing.T) {
		requireSameAtEveryPlace(t, func(list *List) { Generate(pos, LegalAll, list) })
		requireSameAtEveryPlace(t, func(list *List32) { Generate32(pos, LegalAll, list) })
	})
}

// requireSameAtEveryPlace fills a list at each place in a page of memory.
func requireSameAtEveryPlace[M AnyMove](t *testing.T, fill func(*ListOf[M])) {
	var want ListOf[M]
	fill(&want)
	memory := make([]uint64, (pageSize+unsafe.Sizeof(want))/8+1)
	page := func(m *M) uintptr { return uintptr(unsafe.Pointer(m)) / pageSize }
	for i := range pageSize / 8 {
		list := (*ListOf[M])(unsafe.Pointer(&memory[i]))
		fill(list)
		moves, copied := list.Moves(), *list
		require.True(t, slices.Equal(want.Moves(), moves), "at word %d", i)
		require.True(t, slices.Equal(want.Moves(), copied.Moves()), "a copy from word %d", i)
		require.Equal(t, page(&moves[0]), page(&moves[headroom-1]), "at word %d", i)

		list.Filter(func(m M) bool { return m != want.At(0) })
		list.FilterUnordered(func(m M) bool { return m != want.At(want.Len()-1) })
		require.True(t, slices.Equal(want.Moves()[1:want.Len()-1], list.Moves()), "filtered at word %d", i)
	}
}
