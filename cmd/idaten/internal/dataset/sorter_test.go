package dataset

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func TestSorterAgreesWithSortingInMemory(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, kinds := range []uint64{1, 3, 1 << 63} { // few kinds overfill a bucket, again and again
		var texts [][]byte
		for _, i := range rng.Perm(len(cases.Sample(make([]bool, 4000), 4000))) {
			text := binary.BigEndian.AppendUint64(nil, mix(rng.Uint64N(kinds)))
			text = binary.BigEndian.AppendUint64(text, uint64(i))
			texts = append(texts, append(text, bytes.Repeat([]byte{byte(i)}, []int{0, 38, 38, 9000}[i%200/66])...))
		}
		for _, memory := range []int64{8000, 100_000, 40_000_000} {
			dir := t.TempDir()
			s := newSorter(dir, memory)
			for _, text := range texts {
				require.NoError(t, s.add(text))
			}
			var got [][]byte
			require.NoError(t, s.drain(t.Context(), func(text []byte) error { got = append(got, slices.Clone(text)); return nil }))
			require.True(t, slices.EqualFunc(slices.SortedFunc(slices.Values(texts), bytes.Compare), got, bytes.Equal))
			left, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Empty(t, left)
		}
	}
}

func TestSorterStopsWhenCancelled(t *testing.T) {
	s := newSorter(t.TempDir(), 8000)
	for i := range uint64(100) {
		require.NoError(t, s.add(binary.BigEndian.AppendUint64(nil, i<<56)))
		require.NoError(t, s.add(binary.BigEndian.AppendUint64(nil, i<<56+1)))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	assert.ErrorIs(t, s.drain(ctx, func([]byte) error { visits++; cancel(); return nil }), context.Canceled)
	assert.Equal(t, 2, visits)
}

// memoryFile has no header to go back to.
type memoryFile struct {
	bytes.Buffer
	io.WriterAt
}

func jobOn(t *testing.T, data []byte, memory int64) *Job {
	in := samples.Input{Format: samples.HCPE, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
	return &Job{Inputs: []samples.Input{in}, Reader: new(samples.Reader), Memory: memory, Scratch: t.TempDir(), Progress: func(string, int64, int64) {}}
}

func written(t *testing.T, task func(*Output) error) []byte {
	var file memoryFile
	out := NewOutput(&file, samples.HCPE)
	require.NoError(t, task(out))
	require.NoError(t, out.Finish())
	return file.Bytes()
}

func TestTheOutputDoesNotDependOnTheMemory(t *testing.T) {
	records := cases.Bytes("records.hcpe")
	data := slices.Concat(records, bytes.Repeat(records[:38], 300), records)
	var distinct []byte
	for r := range slices.Chunk(records, 38) {
		if !bytes.Contains(distinct, r[:32]) {
			distinct = append(distinct, r...)
		}
	}
	var shuffled [][]byte
	for _, memory := range []int64{4000, 4_000_000} {
		shuffled = append(shuffled, written(t, func(out *Output) error { return jobOn(t, data, memory).Shuffle(t.Context(), 7, out) }))
		assert.Equal(t, distinct, written(t, func(out *Output) error {
			_, err := jobOn(t, data, memory).Dedup(t.Context(), Duplicates{}, out)
			return err
		}))
	}
	assert.Equal(t, shuffled[0], shuffled[1])
}

func TestEveryOrderIsAsLikely(t *testing.T) {
	if testing.Short() {
		t.Skip("shuffles 1,200 times")
	}
	job, orders := jobOn(t, cases.Bytes("records.hcpe")[:3*38], 100_000), map[string]int{}
	for seed := range uint64(1200) {
		orders[string(written(t, func(out *Output) error { return job.Shuffle(t.Context(), seed, out) }))]++
	}
	require.Len(t, orders, 6)
	for _, n := range orders {
		assert.InDelta(t, 200, n, 45)
	}
}
