package mate

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

// decide settles n, the present position, under a limit of plies, and reports
// whether it is a mate. After a stop it reports false.
func (s *Solver) decide(n *node, mover role, limit int16) bool {
	n.limit, n.loop, n.fresh = limit, loop{}, true
	if s.stopped {
		return false
	}
	if e := s.table.settled(n.tableKey(), n.attackerHand, limit); e != nil {
		n.value = e.value
		return n.proved()
	}
	n.numbers = [2]uint32{unit, unit}
	s.search(n, mover, [2]uint32{infinite, infinite})
	return n.proved()
}

// knownLength is the length of the shortest proof of n that the table has within limit.
func (s *Solver) knownLength(n *node, limit int16) (plies int16, ok bool) {
	for {
		e := s.table.settled(n.tableKey(), n.attackerHand, limit)
		if e == nil || !e.proved() {
			return plies, ok
		}
		plies, ok, limit = e.plies, true, e.plies-1
	}
}

// options is the children of n, the present position, until the next call.
func (s *Solver) options(n *node, mover role) []node {
	mode := movegen.LegalChecksAll
	if mover == defender {
		mode = movegen.LegalAll
	}
	movegen.Generate(&s.scratch, mode, &s.list)
	s.spare = s.spare[:0]
	for _, m := range s.list.Moves() {
		var c node
		c.follow(&s.scratch, n, mover, m, ordinary)
		if s.path.barred == 0 || !s.repeats(&c) {
			s.spare = append(s.spare, c)
		}
	}
	return s.spare
}

// anyLine follows the proof of the root to a mate: the shortest attack and the
// longest defence that the table knows. What the table has lost is proved again.
func (s *Solver) anyLine() []shogi.Move {
	type place struct {
		key  uint64
		hand shogi.Hand
	}
	line, n := make([]shogi.Move, 0, s.root.plies), s.root
	defer func(root int) {
		for s.scratch.Ply() > root {
			s.scratch.Undo()
		}
	}(s.scratch.Ply())
	var room [64]place
	places := room[:0]
	for mover := s.first; n.plies > 0; mover ^= 1 {
		// A new proof can lead back to an earlier position, and then the detour is left out.
		if i := slices.Index(places, place{n.key, n.attackerHand}); i >= 0 {
			places, line = places[:i], line[:i]
		}
		places = append(places, place{n.key, n.attackerHand})
		if mover == attacker {
			if m, ok := movegen.MateInOne(&s.scratch); ok {
				return append(line, m)
			}
		}
		next, ok := s.bestKnown(&n, mover)
		if s.stopped {
			return nil
		}
		if !ok {
			break // a mate sooner than the proof needed
		}
		s.scratch.Do(next.move)
		line, n = append(line, next.move), next
	}
	return line
}

// bestKnown is the mover's best child of the proved node n, if it has a move.
func (s *Solver) bestKnown(n *node, mover role) (best node, found bool) {
	limit := n.plies - 1
	options := s.options(n, mover)
	for _, c := range options {
		plies, ok := s.knownLength(&c, limit)
		if !ok {
			continue
		}
		better := plies < best.plies
		if mover == defender {
			// A proof that serves any interposed piece does not say which the attacker
			// could use to end sooner. A pawn is the least likely.
			if s.losesAtOnce(c.move) {
				plies = 1
			}
			better = plies > best.plies || plies == best.plies && isPawnDrop(c.move)
		}
		if better || !found {
			best, found = c, true
			best.plies = plies
		}
	}
	if found || len(options) == 0 {
		return best, found
	}
	if mover == attacker {
		return s.provedCheck(n, n.plies), true
	}
	best = options[0]
	best.plies = limit
	return best, true
}

// losesAtOnce reports whether a mate in one follows the defence m.
func (s *Solver) losesAtOnce(m shogi.Move) bool {
	s.scratch.Do(m)
	_, mated := movegen.MateInOne(&s.scratch)
	s.scratch.Undo()
	return mated
}

// provedCheck is a check that mates within plies from n, which is known to have one.
func (s *Solver) provedCheck(n *node, plies int16) node {
	again := *n
	again.limit, again.fresh, again.kind = plies, false, ordinary
	again.numbers = [2]uint32{unit, unit}
	s.search(&again, attacker, [2]uint32{infinite, infinite})
	var c node
	c.follow(&s.scratch, &again, attacker, s.winning, ordinary)
	c.plies = again.plies - 1
	return c
}
