package main

import "github.com/idaten-go/shogi"

// estimate is the evaluation, or the table's score where that is a better guess.
func (n *node) estimate() int {
	if n.known.decides(n.knownScore, n.eval) && !decisive(n.knownScore) {
		return n.knownScore
	}
	return n.eval
}

// pruneByEval settles a node, not in check, whose evaluation is far from the window.
func (w *worker) pruneByEval(n *node) (score int, pruned bool) {
	if n.pv || decisive(n.beta) {
		return 0, false
	}
	estimate := n.estimate()
	// Razoring: so far behind that only a capture could help.
	if estimate < n.alpha-razorBase-razorSlope*n.depth*n.depth {
		return w.quiesce(n.frame, n.alpha, n.beta), true
	}
	// Reverse futility: so far ahead that the opponent will not catch up.
	if !n.onPV && n.depth < 12 && estimate-aheadSlope*n.depth+when(n.improving, aheadImproving) >= n.beta && estimate >= n.beta {
		if n.known.bound() == 0 {
			w.table.store(n.key, newEntry(shogi.NoMove, noScore, n.rawEval, noDepth, 0, false))
		}
		return (estimate + n.beta) / 2, true
	}
	return 0, false
}

// pruneBySearch settles a node by a search that is much cheaper than its own.
func (w *worker) pruneBySearch(n *node) (score int, pruned bool) {
	if n.pv || decisive(n.beta) {
		return 0, false
	}
	// The table has one already: shallower, but far above beta.
	if n.known.bound()&lower != 0 && n.known.depth() >= n.depth-4 && n.knownScore >= n.beta+tableCutMargin && !decisive(n.knownScore) {
		return n.beta + tableCutMargin, true
	}
	if n.inCheck {
		return 0, false
	}
	estimate := n.estimate()
	// Null move: still ahead after a pass. Shogi has next to no zugzwang.
	if n.cut && estimate >= n.beta && n.eval >= n.beta-nullSlope*n.depth+nullMargin && n.back[1].move != 0 {
		depth := n.depth - nullReduction - n.depth/3 - min((estimate-n.beta)/nullStep, 3)
		w.pass(n.frame)
		score = -w.search(n.child, depth, -n.beta, 1-n.beta, false)
		w.pos.Undo()
		if score >= n.beta {
			return min(score, maxEval), true
		}
	}
	return w.probCut(n)
}

// probCut looks for a capture that passes beta by a margin in a much shallower
// search, and so would very likely pass beta in a full one.
func (w *worker) probCut(n *node) (score int, pruned bool) {
	beta := n.beta + probCutMargin - when(n.improving, probCutMargin/4)
	if n.depth < 3 || n.known.bound() != 0 && n.knownScore < beta {
		return 0, false
	}
	depth := max(n.depth-4, 0)
	p := picker{onlyNoisy: true}
	for m := w.next(n.frame, &p); m != 0 && !w.stopped; m = w.next(n.frame, &p) {
		if !w.wins(m, beta-n.eval) || !n.info.Legal(m.Move()) {
			continue
		}
		w.do(n.frame, m, n.info.GivesCheck(m.Move()))
		if score = -w.quiesce(n.child, -beta, 1-beta); score >= beta && depth > 0 {
			score = -w.search(n.child, depth, -beta, 1-beta, !n.cut)
		}
		w.pos.Undo()
		if score >= beta && !w.stopped {
			w.table.store(n.key, newEntry(m.Move(), shiftMate(score, n.ply), n.rawEval, depth+1, lower, n.onPV))
			return score - when(!decisive(score), beta-n.beta), true
		}
	}
	return 0, false
}

// lateMoves is the number of moves after which the quiet ones are given up.
func lateMoves(n *node) int {
	return (lateBase + lateSlope*n.depth*n.depth) / (16 - when(n.improving, 8))
}

// pruneMove reports whether a move is too unpromising to search at all.
func (w *worker) pruneMove(n *node, c *candidate, p *picker) bool {
	depth := n.depth - 1 - lateness(n, c)/100 // about what it would be searched to
	if c.victim != shogi.NoPieceType || c.check {
		if !c.check && !n.inCheck && depth < 7 &&
			n.eval+captureBase+captureSlope*max(depth, 0)+int(exchangeValues[c.victim&15]) <= n.alpha {
			return true
		}
		return !w.wins(c.move, -noisyLoss*n.depth-c.history/64)
	}
	if c.history < -historyLimit*n.depth {
		p.skipQuiets = p.skipQuiets || p.stage == pickQuiets
		return true
	}
	depth = max(depth+c.history*pruneHistory/statLimit, 0)
	if hope := n.eval + futileBase + futileSlope*depth; !n.inCheck && depth < 10 && hope <= n.alpha {
		n.best = max(n.best, hope)
		p.skipQuiets = p.skipQuiets || p.stage == pickQuiets
		return true
	}
	return !w.wins(c.move, -quietLoss*depth*depth)
}
