package main

import "github.com/idaten-go/shogi"

// pace spends the clock where it matters: it follows the iterations of one search,
// and says by what factor to stretch the move's usual time.
type pace struct {
	best    shogi.Move
	changes float64 // of the best move, the older ones counting less
	average int     // of the scores, likewise
}

// usualPace is above 1 since the usual time suits a search whose every iteration
// doubles the time, and this one's grow more slowly.
const usualPace = 1.8

func (p *pace) update(moves []rootMove, nodes uint64) float64 {
	best := moves[0]
	if len(moves) == 1 {
		return 0
	}
	if p.changes /= 2; p.best == shogi.NoMove {
		p.average = best.score
	} else if p.best != best.line[0] {
		p.changes++
	}
	fall := float64(p.average-best.score) / 300
	p.best, p.average = best.line[0], (2*p.average+best.score)/3

	unsettled := 1 + 0.6*p.changes
	worried := min(max(1+fall, 0.8), 1.6)
	// If the other moves took few nodes to refute, the choice is easy.
	contested := 1.6 - 1.1*float64(best.nodes)/float64(max(nodes, 1))
	return usualPace * unsettled * worried * contested
}
