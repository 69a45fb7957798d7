package perft

import (
	"context"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// maxFrontierMoves bounds the moves that one more ply of a frontier may take,
// and with that its memory.
const maxFrontierMoves = 1 << 19

// frontier is the positions some plies below the root. Each is a part of the
// work. They are in the order of their paths, compared by the moves' values,
// so the generator's order plays no role.
type frontier struct {
	// levels has the nodes of each ply from the first.
	levels [][]node
	// origins says, for each node of the last level, how the root reaches it.
	origins [][]origin
}

type node struct {
	parent int32 // in the level above
	move   shogi.Move
}

// origin is a number of paths that start with the same root move.
type origin struct {
	branch int // in the first level
	paths  uint64
}

// size is the number of parts. Before the first ply the root is the only one.
func (f *frontier) size() int {
	if len(f.levels) == 0 {
		return 1
	}
	return len(f.origins)
}

// enter makes the moves from the root to node i of a level, counted from 1.
func (f *frontier) enter(pos *position.Position, level, i int) {
	if level > 0 {
		n := f.levels[level-1][i]
		f.enter(pos, level-1, int(n.parent))
		pos.Do(n.move)
	}
}

// visit calls do with pos, which is at the root, moved to part i.
func (f *frontier) visit(pos *position.Position, i int, do func()) {
	f.enter(pos, len(f.levels), i)
	do()
	for range f.levels {
		pos.Undo()
	}
}

// newFrontier goes one ply down, and then on while more says so, a tail is
// left and the next ply is not too large.
func newFrontier(ctx context.Context, root *position.Position, depth int, more func(parts, depthLeft int) bool) (*frontier, error) {
	f, pos := new(frontier), root.Clone()
	for left := depth; left > 0; left-- {
		if left < depth && (left <= tailDepth || !more(f.size(), left)) {
			break
		}
		moves := 0
		for i := 0; i < f.size() && moves <= maxFrontierMoves; i++ {
			f.visit(pos, i, func() { moves += movegen.Count(pos, movegen.LegalAll) })
		}
		if moves > maxFrontierMoves {
			break
		}
		f.expand(pos, moves)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *frontier) expand(pos *position.Position, moves int) {
	var list movegen.List
	level, origins := make([]node, 0, moves), make([][]origin, 0, moves)
	for i := range f.size() {
		f.visit(pos, i, func() { movegen.Generate(pos, movegen.LegalAll, &list) })
		slices.Sort(list.Moves())
		for branch, m := range list.Moves() {
			level = append(level, node{int32(i), m})
			if len(f.levels) == 0 {
				origins = append(origins, []origin{{branch, 1}})
			} else {
				origins = append(origins, f.origins[i])
			}
		}
	}
	f.levels, f.origins = append(f.levels, level), origins
}
