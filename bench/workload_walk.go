package bench

import "context"

// walkGroups start the names of the search walk's workloads.
var walkGroups = []string{"walk", "plain-walk"}

// The two walks end the names.
const (
	withMates    = "mate"
	withoutMates = "no-mate"
)

func walkWorkloads(sfens []string) []workload {
	var all []workload
	for _, t := range []*tree{
		{name: withMates, sfens: sfens, depth: walkDepth, seeksMates: true},
		{name: withoutMates, sfens: sfens, depth: walkDepth},
	} {
		all = append(all, walkWorkload("walk", t, false), walkWorkload("plain-walk", t, true))
	}
	return all
}

// walkWorkload outputs the totals of the walk.
func walkWorkload(group string, t *tree, plain bool) workload {
	return workload{name: group + "/" + t.name, unit: "node", like: "walk", tree: t, prepare: func() job {
		positions, w := parseAll(t.sfens), &walker{seeksMates: t.seeksMates, plain: plain}
		sum := &w.tally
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
				*sum = tally{}
			},
		}
	}}
}
