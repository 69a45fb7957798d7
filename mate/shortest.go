package mate

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// shortest is the exact length of the mate from the root, which has just been
// proved. With futile interpositions left out it may turn out to exceed limit.
func (s *Solver) shortest(root *node, limit int16) int16 {
	plies := root.plies
	for plies > 1 && s.decide(root, attacker, plies-2) {
		plies = root.plies
	}
	for s.futility && plies <= limit && !s.matesWithin(root, attacker, plies) && !s.stopped {
		plies += 2
	}
	return plies
}

// bestLine is a line of best play from n, whose mate takes exactly plies, and the
// attacker's hand at its end. Among the longest defences, a book prefers one
// that makes the attacker use up its hand.
func (s *Solver) bestLine(n *node, plies int16) (line []shogi.Move, left shogi.Hand) {
	check, ok := s.matingCheck(n, plies)
	if !ok {
		return nil, 0
	}
	if plies == 1 {
		return []shogi.Move{check.move}, check.holds
	}
	s.enter(&check)
	defer s.leave(&check)
	// A line shows an interposition only if no other defence lasts as long.
	defences := slices.Clone(s.options(&check, defender))
	for _, interposing := range [...]bool{false, true} {
		for _, defence := range defences {
			if s.interposes(defence.move) != interposing {
				continue
			}
			s.enter(&defence)
			if s.takesExactly(&defence, plies-2) {
				if rest, hand := s.bestLine(&defence, plies-2); line == nil || count(hand) < count(left) {
					line, left = append([]shogi.Move{check.move, defence.move}, rest...), hand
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
