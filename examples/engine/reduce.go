package main

import (
	"math"

	"github.com/idaten-go/shogi"
)

// A candidate is a legal move with what pruning and reductions ask of it.
type candidate struct {
	move    shogi.Move32
	count   int // 1 for the node's first
	victim  shogi.PieceType
	check   bool
	history int
}

func (w *worker) describe(f *frame, m shogi.Move32, count int) (c candidate) {
	c.move, c.count, c.victim, c.check = m, count, w.victim(m), f.info.GivesCheck(m.Move())
	if c.victim == shogi.NoPieceType {
		c.history = w.quietScore(f, m)
	} else {
		c.history = int(*w.captureStat(m, c.victim))
	}
	return c
}

// logs has 100 times the natural logarithm.
var logs = func() (logs [256]int) {
	for i := 1; i < len(logs); i++ {
		logs[i] = int(100 * math.Log(float64(i)))
	}
	return logs
}()

// lateness is the reduction that a move's place in the order earns it, in
// hundredths of a ply.
func lateness(n *node, c *candidate) int {
	return reduceBase + logs[uint8(n.depth)]*logs[min(c.count, len(logs)-1)]*reduceSlope/10_000 + when(!n.improving, reduceWorsening)
}

// reduction is by how many plies a late move is first searched less deeply.
func (w *worker) reduction(n *node, c *candidate) int {
	hint := n.known.move()
	r := lateness(n, c) +
		when(n.cut, reduceCut) +
		when(n.child.cutoffs > 2, reduceRefuted) +
		when(hint != shogi.NoMove && w.pos.Piece(hint.To()) != shogi.NoPiece, reduceAfterCapture) -
		when(n.onPV, reduceOnPV) -
		when(n.pv, reducePV) -
		when(c.check, reduceCheck) -
		when(c.victim != shogi.NoPieceType, reduceCapture) -
		c.history*reduceHistory/statLimit
	return r / 100
}

// try makes a move and scores it. Any but the first is expected to fail, which a
// shallower search with a window of no width shows cheaply. Only a move that
// surprises gets the full depth, and then the full window.
func (w *worker) try(n *node, c *candidate, depth int) (score int) {
	reduced := depth
	if c.count > 1 && n.depth > 1 {
		reduced = max(1, min(depth-w.reduction(n, c), depth+1))
	}
	w.do(n.frame, c.move, c.check)
	n.moveCount = c.count
	switch alpha := n.alpha; {
	case c.count > 1 && n.depth > 1:
		n.reduction = depth - reduced
		score = -w.search(n.child, reduced, -alpha-1, -alpha, true)
		n.reduction = 0
		if score > alpha && reduced < depth {
			depth += when(score > alpha+deeperMargin && n.ply < 2*w.rootDepth, 1)
			score = -w.search(n.child, depth, -alpha-1, -alpha, !n.cut)
			if n.quiet && score > alpha {
				w.rewardFollowUp(n.frame, n.slot, surpriseBonus)
			}
		}
	case c.count > 1 || !n.pv:
		score = -w.search(n.child, depth, -alpha-1, -alpha, !n.cut)
	}
	if n.pv && (c.count == 1 || score > n.alpha) {
		score = -w.search(n.child, depth, -n.beta, -n.alpha, false)
	}
	w.pos.Undo()
	return score
}

// hindsight corrects the reduction of the move that led to n, now that the
// evaluation shows what the move did. It returns the plies to add.
func hindsight(n *node) int {
	parent := n.back[1]
	switch loss := n.eval + parent.eval; {
	case parent.inCheck:
	case parent.reduction >= hindsightReduction && loss < 0:
		return 1
	case parent.reduction >= 1 && n.depth > 1 && loss > hindsightMargin:
		return -1
	}
	return 0
}
