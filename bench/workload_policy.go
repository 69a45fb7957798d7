package bench

import (
	"context"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

func policyWorkloads(load func() *games) []workload {
	return []workload{
		{name: "policy/labels", unit: "move", prepare: func() job { return labelsJob(load()) }},
		{name: "policy/float-planes", unit: "position", prepare: func() job { return planesJob(load(), policy.FloatPlanes) }},
		{name: "policy/byte-planes", unit: "position", prepare: func() job { return planesJob(load(), policy.BytePlanes) }},
	}
}

func labelsJob(g *games) job {
	labels := make([]policy.Label, 0, g.moveCount)
	return job{
		items: g.moveCount,
		pass: func(context.Context) (err error) {
			labels = labels[:0]
			for i, pos := range g.all {
				if labels, err = policy.AppendLabels(labels, g.moves[i], pos.Turn()); err != nil {
					return err
				}
			}
			return nil
		},
		outputs: func(emit func(uint64)) {
			emitAll(emit, labels)
			labels = labels[:0]
		},
	}
}

// planesJob outputs the index of each cell that is set, counting on from the
// first input into the second, times its value.
func planesJob[T uint8 | float32](g *games, write func(features1, features2 []T, pos *position.Position) error) job {
	cells := make([]T, (policy.Features1Planes+policy.Features2Planes)*shogi.NumSquares)
	const split = policy.Features1Planes * shogi.NumSquares
	return job{
		items: uint64(len(g.all)),
		pass: func(context.Context) error {
			for _, pos := range g.all {
				if err := write(cells[:split], cells[split:], pos); err != nil {
					return err
				}
			}
			return nil
		},
		outputs: func(emit func(uint64)) {
			for _, pos := range g.all {
				_ = write(cells[:split], cells[split:], pos) // the pass has reported any error
				for i, v := range cells {
					if v != 0 {
						emit(uint64(float64(i) * float64(v)))
					}
				}
			}
		},
	}
}
