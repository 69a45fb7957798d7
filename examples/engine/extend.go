package main

import "github.com/idaten-go/shogi"

// mayBeSingular reports whether the table's move did well enough, at enough depth,
// to be worth the test. Extensions end at twice the root's depth.
func mayBeSingular(n *node, rootDepth int) bool {
	return n.depth >= singularDepth && n.excluded == shogi.NoMove && n.ply < 2*rootDepth &&
		n.known.bound()&lower != 0 && n.known.depth() >= n.depth-3 && !decisive(n.knownScore)
}

// singular searches the node without the table's move, at half the depth. If all
// other moves fall well short, the line hangs on that one, and it is extended. If
// another reaches beta as well, the node is cut off with the returned score.
func (w *worker) singular(n *node, c *candidate) (extension, score int, cut bool) {
	others := *n
	others.excluded, others.depth, others.pv = c.move.Move(), (n.depth-1)/2, false
	others.beta = n.knownScore - singularMargin*n.depth/4
	others.alpha = others.beta - 1
	switch score = w.searchMoves(&others); {
	case score < others.beta:
		return 1 + when(score < others.beta-doubleMargin-when(n.pv, doublePVMargin), 1), 0, false
	case score >= n.beta && !n.pv && !decisive(score):
		return 0, score, true
	case n.knownScore >= n.beta || n.cut: // it is one good move of several
		return -singularReduction, 0, false
	}
	return 0, 0, false
}
