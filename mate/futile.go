package mate

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Whether an interposition is futile depends on how long the other defences
// last, so a richer hand can make a mate longer, and df-pn cannot count so. It
// counts generously instead: it forgives an interposition whenever the mate
// after taking it back fits the limit. Only where a proof has used that does the
// plain recursion in this file apply the exact rule.

// exactKey sets the results of that recursion apart in the table.
const exactKey = 0xd6e8feb86659fd93

// matesWithin reports whether n, the present position, is a mate within plies.
// After a stop its answer means nothing.
func (s *Solver) matesWithin(n *node, mover role, plies int16) bool {
	if plies < 0 || !s.decide(n, mover, plies) {
		return false
	}
	if n.flags&tookBack == 0 {
		return true
	}
	if e := s.table.settled(n.key^exactKey, n.attackerHand, plies); e != nil {
		return e.proved()
	}
	start, v := s.nodes, disproof(n.attackerHand, plies)
	if s.spend() {
		return false
	}
	var mates bool
	if mover == attacker {
		_, mates = s.matingCheck(n, plies)
	} else {
		mates = s.defencesFail(n, plies)
	}
	if mates {
		v = proof(n.attackerHand, plies)
	}
	v.flags = sameHand
	s.table.settle(n.key^exactKey, v, s.nodes-start)
	return mates
}

// childMatesWithin is matesWithin for a child of the present position.
func (s *Solver) childMatesWithin(child node, mover role, plies int16) bool {
	s.enter(&child)
	defer s.leave(&child)
	return s.matesWithin(&child, mover, plies)
}

// defencesFail reports whether every defence from n, the present position, is
// mated within plies or is futile.
func (s *Solver) defencesFail(n *node, plies int16) bool {
	var earnest []node
	needed := int16(0) // how long one of those must last for the others to be futile
	for _, defence := range slices.Clone(s.options(n, defender)) {
		if s.childMatesWithin(defence, attacker, plies-1) {
			earnest = append(earnest, defence)
			continue
		}
		if !s.interposes(defence.move) || !s.matesAfterTakingBack(defence, plies) {
			return false
		}
		for length := plies; length > needed; length -= 2 {
			if !s.matesAfterTakingBack(defence, length-2) {
				needed = length
			}
		}
	}
	return needed == 0 || slices.ContainsFunc(earnest, func(defence node) bool {
		return !s.childMatesWithin(defence, attacker, needed-3)
	})
}

// interposes reports whether the defence m blocks the check.
func (s *Solver) interposes(m shogi.Move) bool {
	_, between := checkLine(s.board())
	return between.Has(uint(m & 127)) // where the king cannot go, as it would still be in check
}

// matesAfterTakingBack reports whether the checking piece can take the
// interposition and hand it back, and then mate within plies.
func (s *Solver) matesAfterTakingBack(interposition node, plies int16) bool {
	s.enter(&interposition)
	defer s.leave(&interposition)
	taking := takeBack(s.board(), interposition.move)
	for _, c := range slices.Clone(s.options(&interposition, attacker)) {
		c.kind, c.attackerHand = takesBack, interposition.attackerHand
		if c.move&^board.PromoteFlag == taking && s.childMatesWithin(c, defender, plies) {
			return true
		}
	}
	return false
}

// takeBack is the move, without promotion, by which the piece that was checking
// takes the interposition m that has just been made on b.
func takeBack(b *board.Board, m shogi.Move) shogi.Move {
	king, to := uint(b.King(b.Turn^1)), uint(m&127)
	lifted := b.Occupied().AndNot(board.T.Square[to])
	return shogi.NewMove(shogi.Square(b.Attackers(b.Turn, king, lifted).Walk().Square()), m.To())
}
