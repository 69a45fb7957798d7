package nnue

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/layers"
	"github.com/idaten-go/shogi/position"
)

const (
	// numPlies is how many plies of a line keep their accumulators. A longer line
	// wraps around, and overwrites those of its start.
	numPlies = 128
	// maxSkipped is how many plies that were not evaluated the search for an ancestor passes.
	maxSkipped = 4
)

// An Evaluator scores positions with one network, and remembers enough of them to
// score a near one quickly. It serves one goroutine at a time.
type Evaluator struct {
	network *Network
	scratch *layers.Scratch
	// nodes has the position last evaluated at each ply.
	nodes [numPlies]node
	// byKing has, for each player and each square of its king, the last accumulator
	// that was made from here. All rows change when a king moves, and this is then
	// nearer than the parent's. A family that ignores the square uses only square 0.
	byKing [2][shogi.NumSquares]accumulator
	moves  moveSums

	sinceAncestor, sinceKing difference
	swaps                    [len(difference{}.came)]layers.Swap
}

// A node is an evaluated position with both players' accumulators.
type node struct {
	pieces snapshot
	key    uint64 // of the board. It picks an ancestor, and no result depends on it
	values [2][]int16
	valid  bool
}

// An accumulator is the biases plus the rows of some pieces, in one player's view.
type accumulator struct {
	pieces snapshot
	values []int16
	valid  bool
}

// NewEvaluator returns an evaluator for one goroutine. Keep it for as long as the
// network is in use: it takes a few MiB.
func (n *Network) NewEvaluator() *Evaluator {
	e := &Evaluator{network: n, scratch: layers.NewScratch()}
	width := n.shape.width
	room := newRows(width * (2*numPlies + 2*shogi.NumSquares + numMoveSums(width) + 1))
	take := func(rows int) (taken []int16) {
		taken, room = room[:rows*width:rows*width], room[rows*width:]
		return taken
	}
	for i := range e.nodes {
		e.nodes[i].values = [2][]int16{take(1), take(1)}
	}
	for c := range e.byKing {
		for sq := range e.byKing[c] {
			e.byKing[c][sq].values = take(1)
		}
	}
	e.moves = newMoveSums(take(numMoveSums(width)), take(1))
	return e
}

// Evaluate is the score of pos for the side to move: [Evaluator.Raw] divided by the
// network's scale, within [MaxScore] either way. It allocates nothing.
//
// It is right for any position, and quickest when the position before the last move
// was the last one evaluated at its ply, as in a search. A missing king counts as
// standing on its starting square.
func (e *Evaluator) Evaluate(pos *position.Position) int {
	return min(max(int(e.raw(pos)/e.network.scale), -MaxScore), MaxScore)
}

// Raw is the network's output for pos, before it is scaled.
func (e *Evaluator) Raw(pos *position.Position) int { return int(e.raw(pos)) }

func (e *Evaluator) raw(pos *position.Position) int32 {
	n, us := e.network, pos.Turn()&1
	here := &e.nodes[uint(pos.Ply())%numPlies]
	here.pieces.take(board.Of(pos))
	here.key, here.valid = pos.BoardKey(), true
	e.update(here, e.ancestor(pos))
	stack := n.stacks[0]
	if n.shape.sfnn {
		stack = n.stacks[stackFor(us, here.pieces.kings)]
	}
	return stack.Propagate(here.values[us], here.values[us^1], e.scratch)
}

// ancestor is the nearest earlier position of the game that was evaluated, or nil.
func (e *Evaluator) ancestor(pos *position.Position) *node {
	for ply := pos.Ply() - 1; ply >= max(pos.Ply()-1-maxSkipped, 0); ply-- {
		if n := &e.nodes[uint(ply)%numPlies]; n.key == pos.BoardKeyAt(ply) && n.valid {
			return n
		}
	}
	return nil
}

// update makes here's accumulators, from the ancestor's where it has the same view.
func (e *Evaluator) update(here, ancestor *node) {
	n, d := e.network, &e.sinceAncestor
	if ancestor != nil {
		d.find(&ancestor.pieces, &here.pieces, n.shape.kings)
	}
	for c, king := range here.pieces.kings {
		v := &n.views[c][king]
		switch {
		case ancestor == nil || n.shape.rowsPerKing != 0 && king != ancestor.pieces.kings[c]:
			copy(here.values[c], e.refresh(c, &here.pieces))
		case d.n >= 1 && d.n <= 2 && useSums:
			layers.AddRow(here.values[c], ancestor.values[c], e.moveSum(v, d))
		default:
			layers.SwapRows(here.values[c], ancestor.values[c], n.weights, e.swapsFor(v, d))
		}
	}
}

// refresh brings c's accumulator for its king's square up to date, and returns it.
func (e *Evaluator) refresh(c int, pieces *snapshot) []int16 {
	n, king := e.network, pieces.kings[c]
	v, a := &n.views[c][king], &e.byKing[c][0]
	if n.shape.rowsPerKing != 0 {
		a = &e.byKing[c][king]
	}
	if !a.valid {
		e.start(a, v, pieces.kings)
	}
	e.sinceKing.find(&a.pieces, pieces, n.shape.kings)
	layers.SwapRows(a.values, a.values, n.weights, e.swapsFor(v, &e.sinceKing))
	a.pieces = *pieces
	return a.values
}

// start makes the accumulator of two kings with every other piece out of play.
func (e *Evaluator) start(a *accumulator, v *view, kings [2]uint8) {
	n := e.network
	a.pieces, a.valid = snapshot{kings: kings}, true
	copy(a.values, n.biases)
	for range piecesInSet {
		layers.AddRow(a.values, a.values, n.weights[n.rowOf(v, outOfPlay):])
	}
	if n.shape.kings {
		for c, sq := range kings {
			king := onBoard(shogi.NewPiece(shogi.Color(c), shogi.King), uint(sq))
			layers.AddRow(a.values, a.values, n.weights[n.rowOf(v, king):])
		}
	}
}

func (e *Evaluator) swapsFor(v *view, d *difference) []layers.Swap {
	swaps := e.swaps[:d.n]
	for i := range swaps {
		swaps[i] = layers.Swap{In: e.network.rowOf(v, d.came[i]), Out: e.network.rowOf(v, d.went[i])}
	}
	return swaps
}

// rowOf is where the weights of an item start.
func (n *Network) rowOf(v *view, it item) uint32 {
	return (v.firstRow + uint32(v.numbers[it%numItems])) * uint32(n.shape.width)
}
