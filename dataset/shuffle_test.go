package dataset

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func shuffled(t *testing.T, s *Source, seed uint64) []byte {
	var out memoryFile
	_, err := s.Shuffle(t.Context(), &out, seed)
	require.NoError(t, err)
	return out.Bytes()
}

func TestTheOutputDoesNotDependOnTheMemory(t *testing.T) {
	records := cases.Bytes("records.hcpe")
	s := sourceOf(HCPE, slices.Concat(records, bytes.Repeat(records[:38], 300), records))
	var distinct []byte
	for r := range slices.Chunk(records, 38) {
		if !bytes.Contains(distinct, r[:32]) {
			distinct = append(distinct, r...)
		}
	}
	want := shuffled(t, s, 7)
	for _, s.Memory = range []int64{4000, 4_000_000} {
		assert.Equal(t, want, shuffled(t, s, 7))
		var out memoryFile
		_, err := s.Dedup(t.Context(), &out, DedupOptions{ByPosition: true})
		require.NoError(t, err)
		assert.Equal(t, distinct, out.Bytes())
	}
}

func TestEveryOrderIsAsLikely(t *testing.T) {
	if testing.Short() {
		t.Skip("shuffles 1,200 times")
	}
	s, orders := sourceOf(HCPE, cases.Bytes("records.hcpe")[:3*38]), map[string]int{}
	s.Memory = 100_000
	for seed := range uint64(1200) {
		orders[string(shuffled(t, s, seed))]++
	}
	require.Len(t, orders, 6)
	for _, n := range orders {
		assert.InDelta(t, 200, n, 45)
	}
}

func TestSAZ2NeedsAWriterThatCanGoBack(t *testing.T) {
	_, err := sourceOf(SAZ2, cases.Bytes("selfplay.saz")).Shuffle(t.Context(), new(bytes.Buffer), 0)
	assert.ErrorContains(t, err, "io.WriterAt")
}
