package sorter

import (
	"bytes"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func TestSorterAgreesWithSortingInMemory(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, kinds := range []uint64{1, 3, 1 << 63} { // few kinds overfill a bucket, again and again
		var texts [][]byte
		for _, i := range rng.Perm(len(cases.Sample(make([]bool, 4000), 4000))) {
			text := binary.BigEndian.AppendUint64(nil, (rng.Uint64N(kinds)+1)*0x9e3779b97f4a7c15)
			text = binary.BigEndian.AppendUint64(text, uint64(i))
			texts = append(texts, append(text, bytes.Repeat([]byte{byte(i)}, []int{0, 38, 38, 9000}[i%200/66])...))
		}
		for _, memory := range []int64{8000, 100_000, 40_000_000} {
			dir := t.TempDir()
			s := New(dir, memory)
			for _, text := range texts {
				require.NoError(t, s.Add(text))
			}
			var got [][]byte
			require.NoError(t, s.Drain(t.Context(), func(text []byte) error { got = append(got, slices.Clone(text)); return nil }))
			require.True(t, slices.EqualFunc(slices.SortedFunc(slices.Values(texts), bytes.Compare), got, bytes.Equal))
			left, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Empty(t, left)
		}
	}
}

func TestSorterStopsWhenCancelled(t *testing.T) {
	s := New(t.TempDir(), 8000)
	for i := range uint64(100) {
		require.NoError(t, s.Add(binary.BigEndian.AppendUint64(nil, i<<56)))
		require.NoError(t, s.Add(binary.BigEndian.AppendUint64(nil, i<<56+1)))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	assert.ErrorIs(t, s.Drain(ctx, func([]byte) error { visits++; cancel(); return nil }), context.Canceled)
	assert.Equal(t, 2, visits)
}
