package perft

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/position"
)

func benchmarkStart(b *testing.B, depth int, options func() Options) {
	var nodes float64
	for b.Loop() {
		result, err := Run(b.Context(), position.Start(), depth, options())
		require.NoError(b, err)
		nodes += float64(result.Nodes)
	}
	b.ReportMetric(nodes/b.Elapsed().Seconds()/1e6, "Mnodes/s")
}

func BenchmarkThreads(b *testing.B) {
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint(threads), func(b *testing.B) {
			benchmarkStart(b, 6, func() Options { return Options{Threads: threads} })
		})
	}
}

// BenchmarkTable starts each run with an empty table.
func BenchmarkTable(b *testing.B) {
	for _, megabytes := range []int{1, 16, 256} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			benchmarkStart(b, 7, func() Options { return Options{Threads: 1, Table: newTable(b, megabytes, 0)} })
		})
	}
}
