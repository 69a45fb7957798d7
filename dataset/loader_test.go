package dataset

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// epochOf returns the scores in each batch of an epoch.
func epochOf(t *testing.T, s *Source, o LoaderOptions, epoch, salt uint64) (batches [][]int16) {
	o.Packed = true
	l, err := s.Loader(t.Context(), o)
	require.NoError(t, err)
	defer l.Close()
	l.Salt = salt
	for b, err := range l.Epoch(t.Context(), epoch) {
		require.NoError(t, err)
		batches = append(batches, decoded[int16](t, b.Bytes("score")))
	}
	require.Len(t, batches, int(l.Batches))
	return batches
}

func sortedScores(batches [][]int16) []int16 {
	return slices.Sorted(slices.Values(slices.Concat(batches...)))
}

func mixedFiles(t *testing.T) *Source {
	return &Source{Inputs: []Input{
		fileOf(t, "a.psv", cases.Bytes("records.psv")[:40*101]), fileOf(t, "b.hcpe", nil), fileOf(t, "c.saz", cases.Bytes("selfplay.saz")),
	}}
}

func TestRanksShareEverySampleOnce(t *testing.T) {
	s, o := mixedFiles(t), LoaderOptions{BatchSize: 1000, ShuffleBuffer: 50}
	inOrder := epochOf(t, s, o, 0, 0)
	require.Len(t, inOrder[0], 521)
	o.Shuffle = true
	for _, c := range cases.Sample([][2]int{{2, 130}, {1, 64}, {3, 1}, {4, 65}, {7, 2}}, 5) {
		o.Ranks, o.BatchSize = c[0], c[1]
		var all [][]int16
		for o.Rank = range o.Ranks {
			batches := epochOf(t, s, o, 3, 0)
			require.Len(t, batches, ((521+o.Ranks-1)/o.Ranks+o.BatchSize-1)/o.BatchSize)
			for _, b := range batches {
				require.True(t, len(b) <= o.BatchSize && (len(b) > 0 || o.BatchSize == 1))
			}
			all = append(all, batches...)
		}
		assert.NotEqual(t, inOrder[0], slices.Concat(all...))
		require.Equal(t, sortedScores(inOrder), sortedScores(all))
	}
}

func TestWorkersShareTheirRanksBatchesWithAnySalt(t *testing.T) {
	s := mixedFiles(t)
	for _, c := range cases.Sample([][2]int{{3, 50}, {2, 130}, {4, 1}, {5, 200}}, 4) {
		o := LoaderOptions{BatchSize: c[1], Shuffle: true, Rank: 1, Ranks: 2}
		alone := epochOf(t, s, o, 1, 0)
		var orders [2][][]int16
		o.Workers = c[0]
		for i := range orders {
			for o.Worker = range o.Workers {
				orders[i] = append(orders[i], epochOf(t, s, o, 1, uint64(i+1))...)
			}
			require.Len(t, orders[i], len(alone))
			require.Equal(t, sortedScores(alone), sortedScores(orders[i]))
		}
		assert.NotEqual(t, orders[0], orders[1])
	}
}

func TestTheIndexDoesNotGrowWithTheFiles(t *testing.T) {
	x := index{blockSamples: 2, maxBlocks: 8}
	for _, name := range []string{"records.hcpe", "selfplay.hcpe3", "records.psv"} {
		require.NoError(t, x.addFile(t.Context(), fileOf(t, name, cases.Bytes(name)), nil))
	}
	assert.LessOrEqual(t, len(x.blocks), 8+3)
	var ends, samples [3]int64
	for _, b := range x.blocks {
		require.Equal(t, ends[b.file], b.start)
		ends[b.file], samples[b.file] = b.end, samples[b.file]+b.samples
	}
	assert.Equal(t, [2][3]int64{{19000, 10144, 20000}, {500, 408, 500}}, [2][3]int64{ends, samples})
}

func TestMoreFilesThanCanBeOpen(t *testing.T) {
	s := &Source{Inputs: slices.Repeat([]Input{fileOf(t, "a.psv", cases.Bytes("records.psv")[:40])}, maxOpenFiles+5)}
	assert.Len(t, epochOf(t, s, LoaderOptions{BatchSize: 1000, ShuffleBuffer: 1, Shuffle: true}, 0, 0)[0], len(s.Inputs))
}

// BenchmarkEpoch times the loader alone. python/benchmark.py times it with Python.
func BenchmarkEpoch(b *testing.B) {
	s := &Source{Inputs: []Input{fileOf(b, "a.hcpe", slices.Repeat(cases.Bytes("records.hcpe"), 512))}}
	for name, o := range map[string]Options{"float32": {Float32: true}, "uint8": {}, "packed": {Packed: true}} {
		b.Run(name, func(b *testing.B) {
			l, err := s.Loader(b.Context(), LoaderOptions{Options: o, BatchSize: 1024, Shuffle: true})
			require.NoError(b, err)
			defer l.Close()
			for b.Loop() {
				for _, err := range l.Epoch(b.Context(), 0) {
					require.NoError(b, err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(l.Gaps.Kept), "ns/sample")
		})
	}
}
