package main

import "github.com/idaten-go/shogi"

// quiesce plays captures out, so that no position is judged in the middle of an
// exchange. Out of check the mover may stand pat: settle for the evaluation.
func (w *worker) quiesce(f *frame, alpha, beta int) int {
	if score, over := w.enter(f); over {
		return score
	}
	// Few of these positions are in the table, and the wait for it is long. So the
	// evaluation comes first, while the entry is on its way.
	best, rawEval := matedIn(f.ply), noScore
	if f.eval = noScore; !f.inCheck {
		rawEval = w.evaluate(f, unknown)
	}
	pv, key := beta-alpha > 1, w.pos.Key()
	known := w.table.probe(key)
	knownScore := shiftMate(known.score(), -f.ply)
	if !pv && known.decides(knownScore, beta) {
		return knownScore
	}
	if !f.inCheck {
		if best = f.eval; known.decides(knownScore, best) && !decisive(knownScore) {
			best = knownScore
		}
		if best >= beta { // most nodes end here, and need no CheckInfo
			if !decisive(beta) {
				best = (best + beta) / 2
			}
			if known.bound() == 0 {
				w.table.store(key, newEntry(shogi.NoMove, best, rawEval, noDepth, lower, false))
			}
			return best
		}
		alpha = max(alpha, best)
	}
	f.info.Reset(w.pos)
	if w.matesAtOnce(f, key, known) {
		return mateIn(f.ply + 1)
	}

	p := picker{onlyNoisy: true}
	if m := known.move(); f.inCheck || w.pos.Piece(m.To()) != shogi.NoPiece {
		p.hint = m
	}
	bestMove, count := shogi.NoMove, 0
	for m := w.next(f, &p); m != 0; m = w.next(f, &p) {
		if !f.info.Legal(m.Move()) {
			continue
		}
		count++
		check, victim := f.info.GivesCheck(m.Move()), w.victim(m)
		if !losing(best) {
			if f.inCheck && victim == shogi.NoPieceType {
				break // one escape is enough, and the captures came first
			}
			need := -quiesceLoss // of the exchange
			if !f.inCheck && !check && m.To() != f.back[1].move.To() {
				if count > quiesceMoves {
					continue
				}
				need = max(need, alpha-f.eval-quiesceMargin-when(m.IsPromotion(), promotionHope))
			}
			if gain := int(exchangeValues[victim&15]); gain < need || !w.wins(m, need) {
				if need > -quiesceLoss { // it may well gain, though not enough
					best = max(best, alpha-max(need-gain, 0))
				}
				continue
			}
		}
		w.do(f, m, check)
		score := -w.quiesce(f.child, -beta, -alpha)
		w.pos.Undo()
		if w.stopped {
			return 0
		}
		if best = max(best, score); score > alpha {
			if alpha, bestMove = score, m.Move(); pv {
				f.setLine(bestMove)
			}
			if score >= beta {
				break
			}
		}
	}
	b := upper
	if best >= beta {
		if b = lower; !decisive(best) && !decisive(beta) {
			best = (best + beta) / 2
		}
	}
	w.table.store(key, newEntry(bestMove, shiftMate(best, f.ply), rawEval, 0, b, known.onPV()))
	return best
}
