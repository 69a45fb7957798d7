package mate

import (
	"fmt"
	"testing"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

// overCorpus times ask on the positions of games, most of which have no mate.
func overCorpus(b *testing.B, name string, ask func(*position.Position)) {
	var corpus []*position.Position
	for _, sfen := range cases.Lines("game.sfen") {
		corpus = append(corpus, parse(b, sfen))
	}
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			for _, pos := range corpus {
				ask(pos)
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(corpus)), "ns/position")
	})
}

func BenchmarkWithin(b *testing.B) {
	for _, plies := range []int{3, 5, 7} {
		overCorpus(b, fmt.Sprint(plies), func(pos *position.Position) { Within(pos, plies) })
	}
}

func BenchmarkSolve(b *testing.B) {
	s := newSolver(b, 256)
	for _, nodes := range []uint64{1, 100, 10_000} {
		overCorpus(b, fmt.Sprint(nodes), func(pos *position.Position) {
			if _, err := s.Solve(b.Context(), pos, Options{Nodes: nodes, Any: true}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
