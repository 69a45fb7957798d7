package main

import "github.com/idaten-go/shogi"

// A node is one call of search.
type node struct {
	*frame
	depth, alpha, beta int

	pv        bool // the window is open, so the exact score is wanted
	onPV      bool // this position is or was on a principal variation
	cut       bool // a cut-off is expected
	improving bool // the evaluation is better than at the mover's last turn

	excluded   shogi.Move // left out, to see whether it is singular
	key        uint64
	known      entry
	knownScore int // known's, as seen from the root
	rawEval    int
	best       int // the best score so far, or what a pruned move might have had
}

// search is a principal variation search. It returns the score if that is between
// alpha and beta, and otherwise a bound on it.
func (w *worker) search(f *frame, depth, alpha, beta int, cut bool) int {
	if depth <= 0 {
		return w.quiesce(f, alpha, beta)
	}
	if score, over := w.enter(f); over {
		return score
	}
	var n node
	n.frame, n.depth, n.pv, n.cut = f, min(depth, maxPly), beta-alpha > 1, cut
	// No line from here can better a mate that is nearer to the root.
	if n.alpha, n.beta = max(alpha, matedIn(f.ply)), min(beta, mateIn(f.ply+1)); n.alpha >= n.beta {
		return n.alpha
	}

	n.key = w.pos.Key()
	n.known = w.table.probe(n.key)
	n.knownScore, n.onPV = shiftMate(n.known.score(), -f.ply), n.pv || n.known.onPV()
	if !n.pv && n.known.depth() >= depth && n.known.decides(n.knownScore, beta) {
		if m := n.known.move(); n.knownScore >= beta && m != shogi.NoMove && w.pos.Piece(m.To()) == shogi.NoPiece && w.pos.IsPseudoLegal(m) {
			w.rewardQuiet(f, w.pos.Move32(m), bonusAt(depth)*tableRate/64)
		}
		return n.knownScore
	}

	f.moveCount, f.child.killer, f.child.child.cutoffs = 0, shogi.NoMove, 0
	f.eval, n.rawEval = f.back[2].eval, noScore // a check is not evaluated
	if !f.inCheck {
		n.rawEval = w.evaluate(f, n.known)
		n.improving = f.eval > f.back[2].eval
		w.rewardGain(f)
		n.depth += hindsight(&n)
		if score, pruned := w.pruneByEval(&n); pruned {
			return score
		}
	}
	f.info.Reset(w.pos)
	if w.matesAtOnce(f, n.key, n.known) {
		return mateIn(f.ply + 1)
	}
	if score, pruned := w.pruneBySearch(&n); pruned {
		return score
	}
	n.improving = n.improving || !f.inCheck && f.eval >= n.beta
	// Without a move from the table the order is poor. A shallower search finds one.
	if n.known.move() == shogi.NoMove && n.depth >= unknownDepth && (n.pv || cut) {
		n.depth--
	}
	return w.searchMoves(&n)
}

// searchMoves tries the node's moves, and records what it learns.
func (w *worker) searchMoves(n *node) int {
	bestMove, tried, count := shogi.Move32(0), n.tried[:0], 0
	p := picker{hint: n.known.move()}
	n.best = -infinite
	// So far behind that of the quiet moves only a check could help.
	if hope := n.eval + hopelessBase + hopelessSlope*(n.depth-1); hope <= n.alpha && !n.pv && !n.inCheck && !decisive(n.alpha) {
		p.onlyChecks, n.best = true, hope
	}
	for m := w.next(n.frame, &p); m != 0; m = w.next(n.frame, &p) {
		if m.Move() == n.excluded || !n.info.Legal(m.Move()) {
			continue
		}
		count++
		c := w.describe(n.frame, m, count)
		if !losing(n.best) { // or else any move may be the one that escapes
			p.skipQuiets = p.skipQuiets || count >= lateMoves(n)
			if w.pruneMove(n, &c, &p) {
				continue
			}
		}
		depth := n.depth - 1
		if m.Move() == p.hint && mayBeSingular(n, w.rootDepth) {
			extension, score, cut := w.singular(n, &c)
			if cut {
				return score
			}
			depth += extension
		}
		if w.stopped {
			return 0
		}
		score := w.try(n, &c, depth)
		if w.stopped {
			return 0
		}
		n.best = max(n.best, score)
		if score <= n.alpha {
			if len(tried) < cap(tried) {
				tried = append(tried, m)
			}
			continue
		}
		if bestMove = m; n.pv {
			n.setLine(m.Move())
		}
		if score >= n.beta {
			n.cutoffs++
			break
		}
		n.alpha = score
		if n.depth > 2 && n.depth < 12 && !decisive(score) { // a second improvement is unlikely
			n.depth -= raisedReduction
		}
	}
	best := n.best
	switch {
	case count == 0 && n.excluded != shogi.NoMove:
		return n.alpha
	case best == -infinite:
		return matedIn(n.ply)
	case bestMove != 0:
		w.learn(n, bestMove, tried)
	default:
		w.rewardParent(n)
	}
	if best > n.beta && !decisive(best) && !decisive(n.beta) { // a shallow excess is not to be trusted
		best = (best*n.depth + n.beta) / (n.depth + 1)
	}
	if n.excluded == shogi.NoMove {
		w.record(n, best, bestMove)
	}
	return best
}

// record puts a node's result in the table and in the corrections.
func (w *worker) record(n *node, score int, best shogi.Move32) {
	b := exact
	if score >= n.beta {
		b = lower
	} else if best == 0 {
		b = upper
	}
	w.table.store(n.key, newEntry(best.Move(), shiftMate(score, n.ply), n.rawEval, n.depth, b, n.onPV))
	// The evaluation is not to blame for missing a capture, and a bound says
	// nothing of an evaluation on its open side.
	if !n.inCheck && (best == 0 || w.victim(best) == shogi.NoPieceType) && (b == exact || (b == lower) == (score > n.eval)) {
		w.correct(n, score)
	}
}
