package perft

import (
	"context"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// These decide the parts of a stored run, so they belong to formatVersion.
const (
	// maxFrontierMoves bounds the moves that one more ply may take, and with
	// that the frontier's memory.
	maxFrontierMoves = 1 << 19
	// minPartDepth is the depth below which a part is not worth splitting.
	minPartDepth = 2
	// storedParts is where a stored run stops splitting, and storedPlies where
	// it gives up on a position with too few descendants to get there. With at
	// most 593 moves a ply, a node's paths then fit 64 bits.
	storedParts = 1 << 16
	storedPlies = 6
)

// frontier is the positions some plies below the root. Each is a part of the
// work. They are in the order of their first paths, compared by the moves'
// values, so the generator's order plays no role.
type frontier struct {
	// levels has the nodes of each ply; the root alone is level 0.
	levels [][]node
	// merge makes one node of all the paths to a position, or with divide, of
	// those that start with the same move.
	merge, divide bool
}

type node struct {
	paths  uint64
	parent int32  // in the level above
	branch uint16 // the ancestor in level 1
	move   shogi.Move
}

// newFrontier splits a run. A stored run is split the same way everywhere. Any
// other gets enough parts that no thread waits long for the last and that a long
// run shows progress, and merges nothing, so that its speed is the generator's.
func newFrontier(ctx context.Context, root *position.Position, depth int, opts *Options) (*frontier, error) {
	f := &frontier{levels: [][]node{{{paths: 1}}}, merge: opts.stored(), divide: opts.Divide}
	wantsMore := func(parts, left int) bool {
		if opts.stored() {
			return parts < storedParts && f.plies() < storedPlies
		}
		return opts.Threads > 1 && parts < 128*opts.Threads || left > 4 && parts < 4096
	}
	pos := root.Clone()
	for left := depth; left > 0; left-- {
		if left < depth && (left <= minPartDepth || !wantsMore(len(f.parts()), left)) {
			break
		}
		moves := 0
		for i := 0; i < len(f.parts()) && moves <= maxFrontierMoves; i++ {
			f.visit(pos, i, func() { moves += movegen.Count(pos, movegen.LegalAll) })
		}
		if moves > maxFrontierMoves {
			break
		}
		if err := f.expand(ctx, pos, moves); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *frontier) plies() int { return len(f.levels) - 1 }

func (f *frontier) parts() []node { return f.levels[f.plies()] }

// visit calls do with pos, which is at the root, moved to part i.
func (f *frontier) visit(pos *position.Position, i int, do func()) {
	f.enter(pos, f.plies(), i)
	do()
	for range f.plies() {
		pos.Undo()
	}
}

func (f *frontier) enter(pos *position.Position, level, i int) {
	if level > 0 {
		n := f.levels[level][i]
		f.enter(pos, level-1, int(n.parent))
		pos.Do(n.move)
	}
}

// expand adds a level. The root is pos, and the parts have that many moves.
func (f *frontier) expand(ctx context.Context, pos *position.Position, moves int) error {
	next := level{frontier: f, nodes: make([]node, 0, moves)}
	if f.merge {
		next.root, next.seen = pos.Clone(), make(map[uint64]int32)
	}
	var list movegen.List
	for i, parent := range f.parts() {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.visit(pos, i, func() {
			for j, m := range sortedMoves(pos, &list) {
				n := node{parent.paths, int32(i), parent.branch, m}
				if f.plies() == 0 {
					n.branch = uint16(j)
				}
				next.add(pos, n)
			}
		})
	}
	f.levels = append(f.levels, next.nodes)
	return nil
}

func sortedMoves(pos *position.Position, list *movegen.List) []shogi.Move {
	movegen.Generate(pos, movegen.LegalAll, list)
	slices.Sort(list.Moves())
	return list.Moves()
}

// level is a level in the making.
type level struct {
	*frontier
	nodes []node
	root  *position.Position
	seen  map[uint64]int32 // from a key to a node
}

// add takes n, a child of pos. Keys only find candidates for a merge; whole
// positions decide it.
func (l *level) add(pos *position.Position, n node) {
	if l.merge {
		k := pos.KeyAfter(n.move)
		if l.divide {
			k += uint64(n.branch)
		}
		for ; ; k++ {
			i, ok := l.seen[k]
			if !ok {
				l.seen[k] = int32(len(l.nodes))
				break
			}
			if twin := &l.nodes[i]; (!l.divide || twin.branch == n.branch) && l.same(twin, pos, n.move) {
				twin.paths += n.paths
				return
			}
		}
	}
	l.nodes = append(l.nodes, n)
}

// same reports whether n is the position that m leads to from pos.
func (l *level) same(n *node, pos *position.Position, m shogi.Move) (same bool) {
	l.visit(l.root, int(n.parent), func() { same = setupAfter(l.root, n.move) == setupAfter(pos, m) })
	return same
}

func setupAfter(pos *position.Position, m shogi.Move) position.Setup {
	pos.Do(m)
	defer pos.Undo()
	return pos.Setup()
}
