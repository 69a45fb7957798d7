package main

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// verdict is what a search of limited depth knows of the attack. A greater one
// is better for the attacker.
type verdict uint8

const (
	escapes verdict = iota // no mate at any depth
	unknown                // none at this depth
	mates
)

// solver looks for a mate by checks alone. It uses the All modes, since a
// problem may turn on declining a promotion.
type solver struct {
	pos   *position.Position
	limit *limit
	root  int // pos.Ply() at the start
	lists [maxPly]movegen.List
}

// solve returns what follows "checkmate" in the answer to go mate: the shortest
// mate against the longest defence, "nomate" or "timeout".
func solve(pos *position.Position, l *limit) string {
	s := &solver{pos: pos, limit: l, root: pos.Ply()}
	var line []shogi.Move
	for {
		m, _, v := s.shortest()
		if v == escapes {
			return "nomate"
		}
		if v == unknown || l.reached {
			return "timeout"
		}
		pos.Do(m)
		line = append(line, m)
		if movegen.IsMated(pos) {
			return formatLine(line)
		}
		if m = s.longestDefence(); l.reached {
			return "timeout"
		}
		pos.Do(m)
		line = append(line, m)
	}
}

func (s *solver) ply() int { return s.pos.Ply() - s.root }

// shortest returns the first move and the length of the attacker's quickest mate.
func (s *solver) shortest() (shogi.Move, int, verdict) {
	for plies := 1; s.ply()+plies < maxPly && !s.limit.reached; plies += 2 {
		if m, v := s.attack(plies); v != unknown {
			return m, plies, v
		}
	}
	return shogi.NoMove, 0, unknown
}

// longestDefence returns the evasion that puts off a certain mate the longest.
func (s *solver) longestDefence() (best shogi.Move) {
	longest := -1
	for m := range movegen.Moves(s.pos, movegen.LegalEvasionsAll) {
		s.pos.Do(m)
		if _, plies, _ := s.shortest(); plies > longest {
			best, longest = m, plies
		}
		s.pos.Undo()
	}
	return best
}

// attack looks for a check that mates within an odd number of plies.
func (s *solver) attack(plies int) (shogi.Move, verdict) {
	if !s.limit.visit() {
		return shogi.NoMove, unknown
	}
	// Coming back to a board with nothing gained is no progress.
	if r := s.pos.RepetitionWithin(s.ply()); r != shogi.RepetitionNone && r != shogi.RepetitionSuperior {
		return shogi.NoMove, escapes
	}
	if plies == 1 {
		if m, ok := movegen.MateInOne(s.pos); ok {
			return m, mates
		}
		if movegen.Count(s.pos, movegen.LegalChecksAll) == 0 {
			return shogi.NoMove, escapes
		}
		return shogi.NoMove, unknown
	}
	checks, best := &s.lists[s.ply()], escapes
	movegen.Generate(s.pos, movegen.LegalChecksAll, checks)
	for _, m := range checks.Moves() {
		s.pos.Do(m)
		best = max(best, s.defend(plies-1))
		s.pos.Undo()
		if best == mates {
			return m, mates
		}
	}
	return shogi.NoMove, best
}

// defend looks for an evasion that survives. Taking the piece that just moved is
// the likeliest, so it goes first.
func (s *solver) defend(plies int) verdict {
	evasions, checker := &s.lists[s.ply()], s.pos.LastMove().To()
	movegen.Generate(s.pos, movegen.LegalEvasionsAll.To(checker), evasions)
	if v := s.try(evasions, plies); v != mates {
		return v
	}
	movegen.Generate(s.pos, movegen.LegalEvasionsAll, evasions)
	evasions.Filter(func(m shogi.Move) bool { return m.To() != checker })
	return s.try(evasions, plies)
}

func (s *solver) try(evasions *movegen.List, plies int) verdict {
	for _, m := range evasions.Moves() {
		s.pos.Do(m)
		_, v := s.attack(plies - 1)
		s.pos.Undo()
		if v != mates {
			return v
		}
	}
	return mates
}
