package loader

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/cmd/idaten/internal/batch"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// The Python package's tests cover the protocol and the arrays.

func fileOf(t testing.TB, name string, data []byte) []byte {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return []byte(path)
}

// epochOf returns the scores in each batch of an epoch.
func epochOf(t *testing.T, r request, epoch uint64) (batches [][]int16) {
	r.Planes, r.Cells = "dlshogi", "packed"
	var out bytes.Buffer
	steps := make(chan step, 2000)
	s := &server{request: r, steps: steps, out: &out}
	defer s.index.close()
	require.NoError(t, s.prepare(t.Context()))
	for range s.batches {
		steps <- step{}
	}
	require.NoError(t, s.epoch(t.Context(), epoch))
	for out.Len() > 0 {
		line, _ := out.ReadString('\n')
		rows, err := strconv.Atoi(strings.TrimSpace(line))
		require.NoError(t, err)
		scores := make([]int16, rows)
		_, err = binary.Decode(s.layout.Bytes(out.Next(s.layout.Size), batch.Score, 0, rows), binary.NativeEndian, scores)
		require.NoError(t, err)
		batches = append(batches, scores)
	}
	require.Len(t, batches, int(s.batches))
	return batches
}

func TestRanksShareEverySampleOnce(t *testing.T) {
	r := request{BatchSize: 1000, PoolSize: 50, Ranks: 1, Files: [][]byte{
		fileOf(t, "a.psv", cases.Bytes("records.psv")[:40*101]), fileOf(t, "b.hcpe", nil), fileOf(t, "c.saz", cases.Bytes("selfplay.saz")),
	}}
	inOrder := epochOf(t, r, 0)[0]
	require.Len(t, inOrder, 521)
	r.Shuffle = true
	for _, c := range cases.Sample([][2]int{{2, 130}, {1, 64}, {3, 1}, {4, 65}, {7, 2}}, 5) {
		r.Ranks, r.BatchSize = c[0], c[1]
		var all []int16
		for r.Rank = range r.Ranks {
			batches := epochOf(t, r, 3)
			require.Len(t, batches, ((521+r.Ranks-1)/r.Ranks+r.BatchSize-1)/r.BatchSize)
			for _, b := range batches {
				require.True(t, len(b) <= r.BatchSize && (len(b) > 0 || r.BatchSize == 1))
				all = append(all, b...)
			}
		}
		assert.NotEqual(t, inOrder, all)
		require.Equal(t, slices.Sorted(slices.Values(inOrder)), slices.Sorted(slices.Values(all)))
	}
}

func TestTheIndexDoesNotGrowWithTheFiles(t *testing.T) {
	x := index{blockSamples: 2, maxBlocks: 8}
	for _, name := range []string{"records.hcpe", "selfplay.hcpe3", "records.psv"} {
		require.NoError(t, x.addFile(t.Context(), string(fileOf(t, name, cases.Bytes(name))), ""))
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
	r := request{BatchSize: 1000, PoolSize: 1, Ranks: 1, Shuffle: true}
	r.Files = slices.Repeat([][]byte{fileOf(t, "a.psv", cases.Bytes("records.psv")[:40])}, maxOpenFiles+5)
	assert.Len(t, epochOf(t, r, 0)[0], len(r.Files))
}

func TestAnotherVersionIsRefused(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader(fmt.Sprintf(`{"version": %d}`, version+1)), nil)
	assert.ErrorContains(t, err, "install both from one checkout")
}
