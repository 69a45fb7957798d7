package bench

import (
	"context"

	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

// A tree is the positions and the depth of a perft or a search walk.
type tree struct {
	name  string
	sfens []string
	depth int
	nodes uint64 // of a perft, or 0 if they are not known beforehand
	// shallowNodes is the count one ply short, which is as far as making every
	// leaf move goes in the time of a round.
	shallowNodes uint64
	seeksMates   bool   // whether a walk looks for mates in one
	network      string // the file that an evaluated walk scores with, if it is the user's
}

func trees() []*tree {
	game := gameTree(corpus.Game())
	game.nodes, game.shallowNodes = 240_435_423, 2_384_876
	return []*tree{
		{name: "start", sfens: []string{corpus.Start}, depth: 5, nodes: 19_861_490, shallowNodes: 719_731},
		{name: "matsuri", sfens: []string{corpus.Matsuri}, depth: 4, nodes: 516_925_165, shallowNodes: 4_809_015},
		{name: "max-moves", sfens: []string{corpus.MaxMoves}, depth: 3, nodes: 53_393_368, shallowNodes: 105_677},
		game,
	}
}

// gameTree takes as many of a corpus's positions as are listed in about a second.
func gameTree(sfens []string) *tree {
	return &tree{name: "game", sfens: sfens[:min(300, len(sfens))], depth: 3}
}

// comparedGroups start the names of the perft workloads that peers run too.
// Each has a workload for every tree.
var comparedGroups = []string{"list", "count", "plain-count"}

// A counter is one way to do a perft on one thread.
type counter func(ctx context.Context, pos *position.Position, depth int) (uint64, error)

func perftWorkloads(trees []*tree) []workload {
	var lists, counts, plays []workload
	for _, t := range trees {
		compared := func(group, like string, count counter) workload {
			w := perftWorkload(group+"/"+t.name, t.sfens, t.depth, t.nodes, count)
			w.like, w.tree = like, t
			return w
		}
		lists = append(lists, compared("list", "list", runPerft(perft.List)))
		counts = append(counts,
			compared("count", "count", runPerft(perft.Count)),
			compared("plain-count", "count", new(plainCounter).count))
		plays = append(plays, perftWorkload("play/"+t.name, t.sfens, t.depth-1, t.shallowNodes, runPerft(perft.Play)))
	}
	return append(append(lists, counts...), plays...)
}

// perftWorkload outputs the count of each position.
func perftWorkload(name string, sfens []string, depth int, nodes uint64, count counter) workload {
	return workload{name: name, unit: "node", prepare: func() job {
		positions := parseAll(sfens)
		counts := make([]uint64, len(positions))
		items := nodes
		if nodes == 0 {
			items = countNodes(positions, depth)
		}
		return job{
			items: items,
			pass: func(ctx context.Context) (err error) {
				for i, pos := range positions {
					if counts[i], err = count(ctx, pos, depth); err != nil {
						return err
					}
				}
				return nil
			},
			outputs: func(emit func(uint64)) {
				for _, n := range counts {
					emit(n)
				}
				clear(counts)
			},
		}
	}}
}

func countNodes(positions []*position.Position, depth int) (nodes uint64) {
	var c plainCounter
	for _, pos := range positions {
		n, _ := c.count(context.Background(), pos, depth) // only a context can make it fail
		nodes += n
	}
	return nodes
}

func runPerft(leaves perft.Leaves) counter {
	return func(ctx context.Context, pos *position.Position, depth int) (uint64, error) {
		result, err := perft.Run(ctx, pos, depth, perft.Options{Leaves: leaves, Threads: 1})
		return result.Nodes, err
	}
}

// plainCounter counts as other programs do: it makes every move of the last
// ply but one and counts the replies, sharing nothing between siblings.
type plainCounter struct {
	lists []movegen.List // by remaining depth
}

// count needs a depth of at least 2.
func (c *plainCounter) count(ctx context.Context, pos *position.Position, depth int) (uint64, error) {
	if len(c.lists) <= depth {
		c.lists = make([]movegen.List, depth+1)
	}
	return c.walk(ctx, pos, depth), ctx.Err()
}

func (c *plainCounter) walk(ctx context.Context, pos *position.Position, depth int) (n uint64) {
	if depth > 2 && ctx.Err() != nil {
		return 0
	}
	list := &c.lists[depth]
	movegen.Generate(pos, movegen.LegalAll, list)
	for _, m := range list.Moves() {
		pos.Do(m)
		if depth == 2 {
			n += uint64(movegen.Count(pos, movegen.LegalAll))
		} else {
			n += c.walk(ctx, pos, depth-1)
		}
		pos.Undo()
	}
	return n
}
