package mate

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// shorteningNodes is what shortening gets by default, on top of as many nodes as
// the first proof took.
const shorteningNodes = 200_000

// improve looks for a mate from the root within limit, and makes its line the best so far.
func (s *Solver) improve(limit int16) bool {
	if !s.decide(&s.root, s.first, limit) {
		return false
	}
	if line := s.anyLine(); !s.stopped {
		s.best = Result{Verdict: Mate, Moves: line, Plies: int(s.root.plies), Shortest: s.root.plies <= 1}
	}
	return !s.stopped
}

// descend improves on the best mate until there is no shorter one.
func (s *Solver) descend() {
	s.tooDeep = false
	for improved := true; improved && s.best.Plies > 1; {
		improved = s.improve(int16(s.best.Plies - 2))
	}
}

// shorten turns the best mate into the shortest.
func (s *Solver) shorten() {
	if s.descend(); !s.best.Shortest {
		s.findBestLine(int16(s.best.Plies))
	}
}

// shortenAsABook looks for the shortest mate within limit, with futile interpositions left out.
func (s *Solver) shortenAsABook(limit int16) {
	plies := addPlies(limit, 2)
	if s.best.Verdict == Mate {
		// The search below has no line until its end, so this one's is for a stop.
		s.spendAtMost(min(s.nodes, (s.maxNodes-s.nodes)/4), s.descend)
		plies = int16(s.best.Plies)
	}
	// What had no mate within some length may have one once interpositions are not counted.
	s.table.dropBounded()
	s.futility, s.tooDeep = true, false
	for plies > 1 && s.decide(&s.root, s.first, plies-2) {
		plies = s.root.plies
	}
	// Those proofs forgive too many interpositions, so the true length may be greater.
	for plies <= limit && !s.matesWithin(&s.root, s.first, plies) && !s.stopped {
		plies += 2
	}
	if plies <= limit {
		s.findBestLine(plies)
	}
}

// findBestLine makes the answer a line of best play, given the exact length of the mate.
func (s *Solver) findBestLine(plies int16) {
	play := s.bestAttack
	if s.first == defender {
		play = s.bestDefence
	}
	if line, _ := play(&s.root, plies); !s.stopped && !s.tooDeep {
		s.best = Result{Verdict: Mate, Moves: line, Plies: len(line), Shortest: true}
	}
}

// bestAttack is a line of best play from n, the present position, where the attacker
// is to move and mates in exactly plies. left is the attacker's hand at its end.
func (s *Solver) bestAttack(n *node, plies int16) (line []shogi.Move, left shogi.Hand) {
	check, ok := s.matingCheck(n, plies)
	if !ok {
		return nil, 0
	}
	s.enter(&check)
	defer s.leave(&check)
	line, left = s.bestDefence(&check, plies-1)
	return append([]shogi.Move{check.move}, line...), left
}

// bestDefence is bestAttack with the defender to move. Among the longest defences it
// prefers one that is no interposition, and a book one that uses up the attacker's hand.
func (s *Solver) bestDefence(n *node, plies int16) (line []shogi.Move, left shogi.Hand) {
	if plies == 0 {
		return nil, n.attackerHand
	}
	defences := slices.Clone(s.options(n, defender))
	for _, interposing := range [...]bool{false, true} {
		for _, defence := range defences {
			if s.interposes(defence.move) != interposing {
				continue
			}
			s.enter(&defence)
			if s.takesExactly(&defence, plies-1) {
				if rest, hand := s.bestAttack(&defence, plies-1); line == nil || count(hand) < count(left) {
					line, left = append([]shogi.Move{defence.move}, rest...), hand
				}
				if !s.futility || left == 0 || s.detours == 0 {
					s.leave(&defence)
					return line, left
				}
				s.detours--
			}
			s.leave(&defence)
		}
		if line != nil {
			break
		}
	}
	return line, left
}

// takesExactly reports whether plies is the length of the mate from n, the present position.
func (s *Solver) takesExactly(n *node, plies int16) bool {
	// Only a futile defence can outlast the mate that it is part of.
	return !s.matesWithin(n, attacker, plies-2) && (!s.futility || s.matesWithin(n, attacker, plies)) && !s.stopped
}

// matingCheck is a check that mates within plies from n, which has been proved under that limit.
func (s *Solver) matingCheck(n *node, plies int16) (node, bool) {
	likeliest := s.provedCheck(n, plies)
	if s.stopped || !s.futility || s.childMatesWithin(likeliest, defender, plies-1) {
		return likeliest, !s.stopped
	}
	for _, check := range slices.Clone(s.options(n, attacker)) {
		if s.childMatesWithin(check, defender, plies-1) {
			return check, true
		}
	}
	return node{}, false
}
