package loader

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// BenchmarkEpoch times the command's side alone. python/benchmark.py times both.
func BenchmarkEpoch(b *testing.B) {
	const batches = 250
	path := fileOf(b, "a.hcpe", bytes.Repeat(cases.Bytes("records.hcpe"), batches*1024/500))
	for _, cells := range []string{"float32", "uint8", "packed"} {
		b.Run(cells, func(b *testing.B) {
			steps := make(chan step, 1000)
			s := &server{steps: steps, out: io.Discard, request: request{
				Files: [][]byte{path}, Planes: "dlshogi", Cells: cells, BatchSize: 1024, Shuffle: true, PoolSize: 1 << 17, Ranks: 1,
			}}
			require.NoError(b, s.prepare(b.Context()))
			defer s.index.close()
			for b.Loop() {
				for i := range int(s.batches) {
					steps <- step{Slot: i % 3}
				}
				require.NoError(b, s.epoch(b.Context(), 0))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(s.index.samples), "ns/sample")
		})
	}
}
