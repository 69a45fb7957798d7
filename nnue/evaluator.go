package nnue

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cache"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/layers"
	"github.com/idaten-go/shogi/position"
)

const (
	// numPlies is how many plies of a line keep their accumulators. A longer line
	// wraps around, and overwrites those of its start.
	numPlies = 128
	// maxCatchUp is how many plies that were not evaluated an update makes up for.
	maxCatchUp = 4
)

// The rows of an evaluator's bank. After the first they come in pairs, Black's and White's.
const (
	zeroRow        = 0
	firstNodeRow   = 1
	firstKeptRow   = firstNodeRow + 2*numPlies
	firstChangeRow = firstKeptRow + 2*shogi.NumSquares
)

// An Evaluator scores positions with one network, and remembers enough of them to
// score a near one quickly. It serves one goroutine at a time.
type Evaluator struct {
	network *Network
	bank    *layers.Bank
	changes changeTable
	nodes   [numPlies]node
	kept    [2][shogi.NumSquares]kept // by player and bucket

	difference difference
	swaps      [len(difference{}.came)]layers.Swap
}

// A node says which position the accumulators of a ply are for.
type node struct {
	key   uint64 // of the board
	hands [2]shogi.Hand
	kings [2]uint8 // see numKings
	turn  shogi.Color
}

// NewEvaluator returns an evaluator for one goroutine. Keep it for as long as the
// network is in use: it takes a few MiB.
func (n *Network) NewEvaluator() *Evaluator {
	width := n.shape.width
	e := &Evaluator{network: n}
	e.bank = layers.NewBank(cache.Make[int16](width*(firstChangeRow+len(e.changes))), width)
	for i := range e.nodes {
		e.nodes[i].hands = [2]shogi.Hand{^shogi.Hand(0), ^shogi.Hand(0)} // which no position has
	}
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
	b, history := board.Of(pos), board.HistoryOf(pos)
	ply, us := len(history), b.Turn&1
	here := e.node(ply)
	here.key, here.hands, here.kings, here.turn = pos.BoardKey(), b.Hands, b.Kings, us
	ours, theirs := &e.network.views[us][b.Kings[us]%numKings], &e.network.views[us^1][b.Kings[us^1]%numKings]
	stack := e.network.stacks[3*ours.third+theirs.third]
	if parent := e.node(ply - 1); ply == 0 || !parent.precedes(here, &history[ply-1]) || parent.kings != here.kings {
		e.plan(pos, ply, maxCatchUp)
		return e.bank.Propagate(stack)
	}
	// This is what plan does for nine nodes in ten, in half the instructions.
	last := &history[ply-1]
	move := moveKey(last)
	i, foundOurs := e.changes.find(move, ours)
	j, foundTheirs := e.changes.find(move, theirs)
	if !foundOurs {
		e.sumChange(i, ours, last)
	}
	if !foundTheirs {
		e.sumChange(j, theirs, last)
	}
	e.bank.Sums[0], e.bank.Sums[1] = update(ply, ours, i), update(ply, theirs, j)
	return e.bank.Propagate(stack)
}

// precedes reports whether n is the position in which a move that led to child was played.
func (n *node) precedes(child *node, move *board.Played) bool {
	us := child.turn & 1
	return n.key == move.Key && n.hands[us^1] == move.Hand && n.hands[us] == child.hands[us]
}

// update is the sum that makes a view's accumulator of its parent's and a row of changes.
func update(ply int, v *view, change uint32) layers.Sum {
	return layers.Sum{Dst: nodeRow(ply, int(v.player)), Src: nodeRow(ply-1, int(v.player)), Change: change}
}

func (e *Evaluator) node(ply int) *node { return &e.nodes[uint(ply)%numPlies] }

func nodeRow(ply, player int) uint32 { return firstNodeRow + 2*(uint32(ply)%numPlies) + uint32(player) }

// plan sets the bank's two sums so that they make the accumulators of a ply of pos,
// whose node is filled in. If the parent's are not there, it first makes those too,
// going back at most catchUp plies.
func (e *Evaluator) plan(pos *position.Position, ply, catchUp int) {
	here := e.node(ply)
	if ply == 0 {
		e.planAfresh(pos, ply, 0)
		e.planAfresh(pos, ply, 1)
		return
	}
	step, parent, mover := &board.HistoryOf(pos)[ply-1], e.node(ply-1), here.turn&1^1
	if !parent.precedes(here, step) {
		if catchUp == 0 {
			e.planAfresh(pos, ply, 0)
			e.planAfresh(pos, ply, 1)
			return
		}
		*parent = node{step.Key, here.hands, here.kings, mover}
		if parent.hands[mover] = step.Hand; step.Piece.Type() == shogi.King {
			parent.kings[mover] = uint8(step.Move.From()) + 1
		}
		e.plan(pos, ply-1, catchUp-1)
		e.bank.Add(e.bank.Sums[0])
		e.bank.Add(e.bank.Sums[1])
	}
	move := moveKey(step)
	for player := range 2 {
		views := &e.network.views[player]
		v := &views[here.kings[player]]
		if v.bucket != views[parent.kings[player]].bucket {
			e.planAfresh(pos, ply, player)
			continue
		}
		row, found := e.changes.find(move, v)
		if !found {
			e.sumChange(row, v, step)
		}
		e.bank.Sums[(player^int(here.turn))&1] = update(ply, v, row)
	}
}

// planAfresh is plan for one player, with no use of the parent.
func (e *Evaluator) planAfresh(pos *position.Position, ply, player int) {
	sum := layers.Sum{Dst: nodeRow(ply, player), Src: e.refresh(pos, ply, player), Change: zeroRow}
	e.bank.Sums[(player^int(e.node(ply).turn))&1] = sum
}
