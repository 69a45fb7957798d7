package main

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/usi"
)

// rootMove is a move at the root with the best line found for it.
type rootMove struct {
	line  []shogi.Move // starts with the move
	score int32
	depth int // that the score comes from, or 0 before there is one
}

// deepen searches one ply deeper at a time and returns the move to play.
func (s *searcher) deepen() usi.BestMove {
	r := s.request
	moves := make([]rootMove, len(r.Moves))
	for i, m := range r.Moves {
		moves[i].line = []shogi.Move{m}
	}
	for depth := 1; depth <= maxPly; depth++ {
		// The second line is the best of the moves after the first, and so on.
		for rank := range r.MultiPV {
			s.bringBestForward(moves[rank:], depth)
		}
		best := moves[:r.MultiPV]
		if !s.stopped { // or else the scores are of two depths, and cannot be compared
			slices.SortStableFunc(best, func(a, b rootMove) int { return int(b.score - a.score) })
		}
		// An unfinished iteration is reported too, since it may have changed the move.
		settled := true // every line ends in a mate that a deeper search cannot better
		for rank, m := range best {
			if m.depth > 0 {
				r.Report(usi.Info{Depth: m.depth, MultiPV: rank + 1, Score: usiScore(m.score), Nodes: s.nodes, HashFull: s.table.full(), PV: m.line})
			}
			settled = settled && int(mateScore-max(m.score, -m.score)) <= depth
		}
		if s.stopped || depth == r.Depth || settled || r.Enough() {
			break
		}
	}
	var line [2]shogi.Move
	copy(line[:], moves[0].line)
	return usi.BestMove{Move: line[0], Ponder: line[1]}
}

// bringBestForward searches the moves, and puts each that is the best so far first.
func (s *searcher) bringBestForward(moves []rootMove, depth int) {
	alpha := int32(-mateScore)
	for i := range moves {
		m := moves[i].line[0]
		score := s.try(0, m, depth-1, alpha, mateScore, i == 0)
		if s.stopped {
			return
		}
		if score > alpha {
			alpha = score
			copy(moves[1:], moves[:i])
			moves[0] = rootMove{append([]shogi.Move{m}, s.frames[1].line...), score, depth}
		}
	}
}

func usiScore(score int32) usi.Score {
	switch {
	case score >= mateBound:
		return usi.Score{Kind: usi.Mating, Value: int(mateScore - score)}
	case score <= -mateBound:
		return usi.Score{Kind: usi.Mated, Value: int(mateScore + score)}
	}
	return usi.Score{Kind: usi.Centipawns, Value: int(score)}
}
