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
	e.bank = layers.NewBank(newRows(width*(firstChangeRow+len(e.changes))), width)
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
	n, b, ply := e.network, board.Of(pos), pos.Ply()
	here, us := e.node(ply), b.Turn&1
	here.key, here.hands, here.kings, here.turn = pos.BoardKey(), b.Hands, b.Kings, us
	e.plan(pos, ply, maxCatchUp)
	stack := 3*n.views[us][b.Kings[us]].third + n.views[us^1][b.Kings[us^1]].third
	return e.bank.Propagate(n.stacks[stack])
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
	if parent.key != step.Key || parent.hands[mover] != step.Hand || parent.hands[mover^1] != here.hands[mover^1] {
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
		i, found := e.changes.find(move, player, v)
		if !found {
			e.sumChange(firstChangeRow+i, v, step)
		}
		sum := &e.bank.Sums[(player^int(here.turn))&1]
		sum.Dst, sum.Src, sum.Change = nodeRow(ply, player), nodeRow(ply-1, player), firstChangeRow+i
	}
}

// planAfresh is plan for one player, with no use of the parent.
func (e *Evaluator) planAfresh(pos *position.Position, ply, player int) {
	sum := layers.Sum{Dst: nodeRow(ply, player), Src: e.refresh(pos, ply, player), Change: zeroRow}
	e.bank.Sums[(player^int(e.node(ply).turn))&1] = sum
}
