package main

import "github.com/idaten-go/shogi"

// A stat is a running score, within ±statLimit.
type stat int16

const statLimit = 1 << 14

// add moves s by bonus, and by less the nearer s is to its limit, so that old
// results fade.
func (s *stat) add(bonus int) {
	bonus = clamp(bonus, statLimit)
	*s += stat(bonus - int(*s)*abs(bonus)/statLimit)
}

// A slot numbers a piece and its destination. Slot 0 stands for no move.
func slot(m shogi.Move32) int { return int(m.Piece())*shogi.NumSquares + int(m.To()) }

const slots = 32 * shogi.NumSquares

// A row has a stat for each slot.
type row [slots]stat

// history remembers which moves have caused cut-offs. Each thread has its own.
type history struct {
	quiet    [2][1 << 16]stat // by colour and move
	capture  [16]row          // by the type taken
	followUp [slots]row       // by the slot of an earlier move: the continuation history
	corrections
}

func (w *worker) quietStat(m shogi.Move32) *stat {
	return &w.history.quiet[m.Piece().Color()&1][m.Move()]
}

func (w *worker) captureStat(m shogi.Move32, victim shogi.PieceType) *stat {
	return &w.history.capture[victim&15][slot(m)]
}

// after is the row of the moves that follow f's.
func (w *worker) after(f *frame) *row { return &w.history.followUp[f.slot] }

// quietScore is the part of a quiet move's history that steers pruning and reductions.
func (w *worker) quietScore(f *frame, m shogi.Move32) int {
	return int(*w.quietStat(m)) + int(w.after(f.back[1])[slot(m)]) + int(w.after(f.back[2])[slot(m)])
}

func bonusAt(depth int) int   { return min(bonusSlope*depth-bonusSlope/2, bonusLimit) }
func penaltyAt(depth int) int { return -min(penaltySlope*depth-penaltySlope/2, penaltyLimit) }

// rewardQuiet adds to every stat of the quiet move m at f.
func (w *worker) rewardQuiet(f *frame, m shogi.Move32, bonus int) {
	w.quietStat(m).add(bonus * quietRate / 64)
	w.rewardFollowUp(f, slot(m), bonus)
}

// rewardFollowUp adds to a move's stats as a sequel to the moves before f.
func (w *worker) rewardFollowUp(f *frame, slot, bonus int) {
	for _, plies := range [...]int{1, 2, 4} {
		if plies > 2 && f.inCheck { // an evasion has little to do with older moves
			break
		}
		if earlier := f.back[plies]; earlier.slot != 0 {
			w.after(earlier)[slot].add(bonus / (1 + plies/4))
		}
	}
}

// learn rewards a node's best move, and penalises those that were tried in vain.
func (w *worker) learn(n *node, best shogi.Move32, tried []shogi.Move32) {
	bonus, penalty := bonusAt(n.depth), penaltyAt(n.depth)
	quiet := w.victim(best) == shogi.NoPieceType
	if quiet {
		w.rewardQuiet(n.frame, best, bonus)
		n.killer = best.Move()
	} else {
		w.captureStat(best, w.victim(best)).add(bonus)
	}
	for _, m := range tried {
		if victim := w.victim(m); victim != shogi.NoPieceType {
			w.captureStat(m, victim).add(penalty)
		} else if quiet {
			w.rewardQuiet(n.frame, m, penalty)
		}
	}
	if parent := n.back[1]; parent.quiet && parent.moveCount == 1 { // a favourite was refuted
		w.rewardFollowUp(parent, parent.slot, penalty*refutedRate/64)
	}
}

// rewardParent credits the move that led to a node at which every reply failed.
func (w *worker) rewardParent(n *node) {
	if parent := n.back[1]; parent.quiet {
		// The later the move was tried, the more there is to learn.
		bonus := bonusAt(n.depth) * (parentRate + when(parent.moveCount > 4, parentLateRate)) / 64
		w.rewardFollowUp(parent, parent.slot, bonus)
		w.quietStat(parent.move).add(bonus)
	} else if parent.move != 0 {
		w.captureStat(parent.move, w.pos.Captured().Type()).add(parentCapture)
	}
}

// rewardGain credits the last move with what it did to the evaluation, which
// orders moves that no search has tried to the end.
func (w *worker) rewardGain(f *frame) {
	if parent := f.back[1]; parent.quiet && !parent.inCheck {
		w.quietStat(parent.move).add(clamp(gainRate*(gainTempo-f.eval-parent.eval), gainLimit))
	}
}
