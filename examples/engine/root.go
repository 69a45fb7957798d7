package main

import (
	"cmp"
	"slices"

	"github.com/idaten-go/shogi"
)

// rootMove is a move at the root with the best line found for it.
type rootMove struct {
	line  []shogi.Move // starts with the move
	score int
	bound bound  // lower if the score passed the window and was not searched again
	depth int    // that the score comes from, or 0 before there is one
	nodes uint64 // spent on the move

	promise int // by which the moves are ordered
}

// deepen searches one ply deeper at a time, for so many lines. After each depth,
// finished or not, it asks goOn. It returns the moves with the best first.
func (w *worker) deepen(legal []shogi.Move, lines int, goOn func(moves []rootMove) bool) []rootMove {
	f := w.root()
	f.info.Reset(w.pos)
	if f.inCheck, f.eval = f.info.InCheck(), noScore; !f.inCheck {
		w.evaluate(f, unknown)
	}
	moves := make([]rootMove, len(legal))
	for i, m := range legal {
		moves[i].line = []shogi.Move{m}
	}
	for w.rootDepth = 1; w.rootDepth < maxPly; w.rootDepth++ {
		w.selDepth = 0
		// The second line is the best of the moves after the first, and so on.
		for rank := 0; rank < lines && !w.stopped; rank++ {
			w.aspire(moves[rank:])
		}
		if !w.stopped { // or else the scores are of two depths, and cannot be compared
			slices.SortStableFunc(moves[:lines], func(a, b rootMove) int { return b.score - a.score })
		}
		if !goOn(moves) || w.stopped {
			break
		}
	}
	return moves
}

// aspire brings the best move to the front. It bets on a score near the last one,
// since a narrow window prunes more, and widens the window as often as it loses.
func (w *worker) aspire(moves []rootMove) {
	alpha, beta, depth := -infinite, infinite, w.rootDepth
	width := aspirationWidth + abs(moves[0].score)/16
	if last := moves[0].score; depth > 3 && !decisive(last) {
		alpha, beta = last-width, last+width
	}
	for ; ; width += width / 2 {
		switch score := w.searchRoot(moves, depth, alpha, beta); {
		case w.stopped:
			return
		case score <= alpha:
			alpha, beta, depth = max(score-width, -infinite), (alpha+beta+1)/2, w.rootDepth
		case score >= beta: // good news needs less proof
			beta, depth = min(score+width, infinite), max(depth-when(!decisive(score), 1), 1)
		default:
			return
		}
	}
}

// searchRoot searches the moves, and puts each that is the best so far first.
func (w *worker) searchRoot(moves []rootMove, depth, alpha, beta int) int {
	n := node{frame: w.root(), depth: depth, alpha: alpha, beta: beta, pv: true, onPV: true, improving: true, known: unknown}
	w.orderRoot(moves)
	best, tried := -infinite, n.tried[:0]
	for i := 0; i < len(moves) && best < beta; i++ {
		c, before := w.describe(n.frame, w.pos.Move32(moves[i].line[0]), i+1), w.nodes
		score := w.try(&n, &c, depth-1)
		moves[i].nodes += w.nodes - before
		if w.stopped {
			return 0
		}
		if best = max(best, score); score > n.alpha {
			n.alpha = score
			n.setLine(c.move.Move())
			better := rootMove{line: append(moves[i].line[:0], n.line...), score: score, bound: exact, depth: w.rootDepth, nodes: moves[i].nodes}
			if score >= beta {
				better.bound = lower
			}
			copy(moves[1:], moves[:i])
			moves[0] = better
		} else if len(tried) < cap(tried) {
			tried = append(tried, c.move)
		}
	}
	if best > alpha {
		w.learn(&n, w.pos.Move32(moves[0].line[0]), tried)
	}
	return best
}

// orderRoot sorts the moves that have not been best lately: captures that hold,
// and then by history. Before the first iteration the table's move goes first.
func (w *worker) orderRoot(moves []rootMove) {
	hint := w.table.probe(w.pos.Key()).move()
	promise := func(r rootMove) int {
		m := w.pos.Move32(r.line[0])
		switch victim := w.victim(m); {
		case r.depth > 0 && r.depth+3 >= w.rootDepth:
			return 10 * statLimit
		case m.Move() == hint:
			return 9 * statLimit
		case victim != shogi.NoPieceType && w.wins(m, 0):
			return 8*statLimit + int(exchangeValues[victim])
		}
		return w.quietScore(w.root(), m) - when(!w.wins(m, 0), statLimit/2)
	}
	for i := range moves {
		moves[i].promise = promise(moves[i])
	}
	slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.promise, a.promise) })
}
