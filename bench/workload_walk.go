package bench

import "context"

// walkGroups start the names of the search walk's results. Only stored reports
// have the second.
var walkGroups = []string{"walk", "plain-walk"}

// The two walks end the names.
const (
	withMates    = "mate"
	withoutMates = "no-mate"
)

func walkWorkloads(sfens []string) []workload {
	return []workload{
		walkWorkload(&tree{name: withMates, sfens: sfens, depth: walkDepth, seeksMates: true}),
		walkWorkload(&tree{name: withoutMates, sfens: sfens, depth: walkDepth}),
	}
}

func walkWorkload(t *tree) workload {
	return workload{name: "walk/" + t.name, unit: "node", like: "walk", tree: t, prepare: func() job {
		return walkJob(t, &walker{seeksMates: t.seeksMates})
	}}
}

// walkJob outputs the totals of the walk.
func walkJob(t *tree, w *walker) job {
	positions, sum := parseAll(t.sfens), &w.tally
	return job{
		tally: sum,
		pass: func(ctx context.Context) error {
			*sum = tally{}
			for i, pos := range positions {
				if err := ctx.Err(); err != nil {
					return err
				}
				w.visit(pos, path(i+1), t.depth, pos.InCheck())
			}
			return nil
		},
		outputs: func(emit func(uint64)) {
			for _, v := range []uint64{sum.nodes, uint64(sum.Checksum), sum.Mates, sum.Exchanges, sum.Repetitions, uint64(sum.answers)} {
				emit(v)
			}
			if w.evaluator != nil {
				emit(uint64(uint32(sum.Scores))) // so that its square keeps the sign apart
			}
			*sum = tally{}
		},
	}
}
