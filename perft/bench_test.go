package perft

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/check/corpus"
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

// BenchmarkTrees counts the trees of "idaten bench" on one thread, without and with statistics.
func BenchmarkTrees(b *testing.B) {
	for _, tree := range []struct {
		name  string
		sfens []string
		depth int
	}{
		{"start", []string{corpus.Start}, 5},
		{"matsuri", []string{corpus.Matsuri}, 4},
		{"max-moves", []string{corpus.MaxMoves}, 3},
		{"game", corpus.Game()[:300], 3},
	} {
		var positions []*position.Position
		for _, sfen := range tree.sfens {
			positions = append(positions, parse(b, sfen))
		}
		for _, stats := range []bool{false, true} {
			b.Run(fmt.Sprint(tree.name, "/stats=", stats), func(b *testing.B) {
				for b.Loop() {
					for _, pos := range positions {
						_, err := Run(b.Context(), pos, tree.depth, Options{Threads: 1, Stats: stats})
						require.NoError(b, err)
					}
				}
			})
		}
	}
}
