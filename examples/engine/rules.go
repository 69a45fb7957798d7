package main

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// repetitionPlies is how far back a node looks for a repetition.
const repetitionPlies = 16

// enter begins a node, and returns its score if the rules leave nothing to search.
func (w *worker) enter(f *frame) (score int, over bool) {
	f.line = f.line[:0]
	w.selDepth = max(w.selDepth, f.ply)
	if w.stopped || f.ply >= maxPly {
		return 0, true
	}
	window := repetitionPlies
	if f.ply == 1 { // the move that will be played must mind the whole game
		window = w.pos.Ply()
	}
	if state := w.pos.RepetitionWithin(window); state != shogi.RepetitionNone {
		if score, over = w.repeated(f, state); over {
			return score, true
		}
	}
	if limit := w.rules.MaxMoves; limit > 0 && w.pos.MoveNumber() > limit {
		return when(movegen.IsMated(w.pos), matedIn(f.ply)), true
	}
	if us := w.pos.Turn(); bitboard.PromotionZone(us).Has(w.pos.King(us)) && w.pos.CanDeclare(w.rules.Declaration) {
		return mateIn(f.ply + 1), true
	}
	return 0, false
}

// repeated judges a board that has been seen before. What can be repeated once can
// be repeated again, so the search does not wait for the fourth occurrence.
func (w *worker) repeated(f *frame, state shogi.RepetitionState) (score int, over bool) {
	switch state {
	case shogi.RepetitionWin:
		// Short of the fourth occurrence a perpetual check is no mate: the
		// checker can still turn away.
		if w.pos.Repetition() == state {
			return mateIn(f.ply), true
		}
		return cycleWin, true
	case shogi.RepetitionLose: // the checker is to move
		return matedIn(f.ply), w.pos.Repetition() == state
	case shogi.RepetitionSuperior, shogi.RepetitionInferior:
		// Giving pieces away to reach the same board is pointless, unless the
		// game has done so already and the search cannot take it back.
		return cycleWin - when(state == shogi.RepetitionInferior, 2*cycleWin), w.pos.RepetitionWithin(f.ply) == state
	}
	return 0, true
}

// fouls reports whether m loses by perpetual check, at once or by the reply. The
// search would choose such a move to put off a mate, so the root leaves it out.
func fouls(pos *position.Position, m shogi.Move) bool {
	pos.Do(m)
	defer pos.Undo()
	foul := pos.Repetition() == shogi.RepetitionWin
	for reply := range movegen.Moves(pos, movegen.LegalEvasions) {
		pos.Do(reply)
		foul = foul || pos.Repetition() == shogi.RepetitionLose
		pos.Undo()
	}
	return foul
}

// matesAtOnce looks for a mate in one, which saves a ply of search. f.info must be
// set. An entry that comes from searching the node's moves shows that there is none.
func (w *worker) matesAtOnce(f *frame, key uint64, known entry) bool {
	if f.inCheck || known.bound() == upper || known.move() != shogi.NoMove && known.score() < mateBound {
		return false
	}
	m, ok := movegen.MateInOneWith(&f.info)
	if ok {
		f.line = append(f.line[:0], m)
		w.table.store(key, newEntry(m, mateIn(1), known.eval(), mateDepth, exact, known.onPV()))
	}
	return ok
}

// mateDepth is the depth at which the table keeps a mate in one: enough to be
// used by most nodes, and not so much that it is never replaced.
const mateDepth = 8
