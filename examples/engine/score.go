package main

import "github.com/idaten-go/shogi/usi"

// Scores are from the mover's view, and a pawn is about 100. All fit 16 bits.
const (
	maxPly = 128

	infinite  = mateScore + 1
	noScore   = -infinite - 1          // where there is none, as for the evaluation in check
	mateScore = 32_000                 // less the plies that the mate takes
	mateBound = mateScore - maxPly - 1 // the most distant mate
	cycleWin  = 30_000                 // the same board again, with more in hand or by the opponent's checks
	maxEval   = 25_000
)

func mateIn(ply int) int  { return mateScore - ply }
func matedIn(ply int) int { return ply - mateScore }

// A decisive score comes from the rules and not from the evaluation, so margins
// and averages mean nothing for it.
func decisive(score int) bool { return abs(score) > maxEval }
func losing(score int) bool   { return score < -maxEval }

// shiftMate brings a mate nearer by some plies. The search counts a mate from
// its root, and the table from the entry's own position.
func shiftMate(score, plies int) int {
	switch {
	case score >= mateBound:
		return min(max(score+plies, mateBound), mateScore)
	case score <= -mateBound && score != noScore:
		return max(min(score-plies, -mateBound), -mateScore)
	}
	return score
}

func usiScore(score int) usi.Score {
	switch {
	case score >= mateBound:
		return usi.Score{Kind: usi.Mating, Value: mateScore - score}
	case score <= -mateBound:
		return usi.Score{Kind: usi.Mated, Value: mateScore + score}
	}
	return usi.Score{Kind: usi.Centipawns, Value: score}
}

func abs(x int) int { return max(x, -x) }

func clamp(x, limit int) int { return min(max(x, -limit), limit) }

// when is x if the condition holds, and otherwise 0.
func when[T int | uint64](condition bool, x T) T {
	if condition {
		return x
	}
	return 0
}
