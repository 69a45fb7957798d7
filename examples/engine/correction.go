package main

import "github.com/idaten-go/shogi"

// corrections learn by how much the search tends to differ from the evaluation in
// positions that share a feature. All are indexed by the mover first.
type corrections struct {
	byPawns [2][1 << hashBits]stat
	byHands [2][1 << hashBits]stat
	byKings [2][1 << hashBits]stat
	byMoves [2][1 << hashBits]stat // the last two
}

// hashBits is small, since a miss in the cache costs more than a collision.
const hashBits = 11

// mix hashes two words to hashBits.
func mix(a, b uint64) uint64 {
	return (a*0x9e3779b97f4a7c15 + b) * 0xbf58476d1ce4e5b9 >> (64 - hashBits)
}

func (w *worker) pawnKey() uint64 {
	a, b := w.pos.Pieces(shogi.Black, shogi.Pawn).Lanes()
	c, d := w.pos.Pieces(shogi.White, shogi.Pawn).Lanes()
	return mix(a^d<<45, c^b<<45)
}

func (w *worker) correctionStats(f *frame) (pawns, hands, kings, moves *stat) {
	c, pos, us := &w.history.corrections, w.pos, w.pos.Turn()&1
	return &c.byPawns[us][w.pawnKey()%(1<<hashBits)],
		&c.byHands[us][mix(uint64(pos.Hand(shogi.Black)), uint64(pos.Hand(shogi.White)))],
		&c.byKings[us][mix(uint64(pos.King(shogi.Black)), uint64(pos.King(shogi.White)))],
		&c.byMoves[us][mix(uint64(f.back[1].slot), uint64(f.back[2].slot))]
}

// evaluate sets f.eval, and returns it without the correction, for the table.
// It spares the network if the table's entry has its answer.
func (w *worker) evaluate(f *frame, known entry) (raw int) {
	if raw = known.eval(); raw == noScore {
		raw = clamp(w.evaluator.Evaluate(w.pos), maxEval)
	}
	pawns, hands, kings, moves := w.correctionStats(f)
	f.eval = clamp(raw+(int(*pawns)+int(*hands)+int(*kings)+int(*moves))*correctionWeight/statLimit, maxEval)
	return raw
}

// correct moves the evaluation of positions like n's towards the search's score.
func (w *worker) correct(n *node, score int) {
	bonus := clamp((score-n.eval)*n.depth*correctionRate/16, statLimit/4)
	pawns, hands, kings, moves := w.correctionStats(n.frame)
	pawns.add(bonus)
	hands.add(bonus)
	kings.add(bonus)
	moves.add(bonus)
}
