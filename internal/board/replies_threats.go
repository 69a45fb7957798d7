package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// MayCheck reports false only if they would have no check after a pass.
func (s *Sorter) MayCheck() bool { return s.mayCheck(uint(s.r.b.Kings[s.r.us&1]), s.r.occupied) }

// mayCheck is MayCheck after a move that captures nothing. entry is our king's square plus one, or 0.
func (s *Sorter) mayCheck(entry uint, occupied Set) bool {
	r := &s.r
	if entry == 0 {
		return false
	}
	view, king := &T.Kings[r.us&1][entry], entry-1
	if r.b.Hands[r.them&1] != 0 || s.steps.Or(s.diagonals).Or(s.straights).And(view.Adjacent).Or(s.steps.And(view.Jumps)).Any() {
		return true
	}
	if s.diagonals.And(view.PinningBishops).Any() && s.diagonals.And(BishopAttacks(king, occupied)).Any() ||
		s.straights.And(view.PinningRooks).Any() && s.straights.And(RookAttacks(king, occupied)).Any() {
		return true
	}
	for w := r.sliders.And(view.PinningBishops.Or(view.PinningRooks)).Walk(); w.More(); w = w.Next() {
		if !Between(king, w.Square()).And(occupied).Several() {
			return true // it may discover a check
		}
	}
	return false
}

// Threats keeps, of their checks after a pass, those that might mate after a
// move that is [ChecksShared]. Call it before the moves are sorted.
//
// The others have a defence that outlasts the move, as in [Replies.pawnMateDoubts]:
// an exit for our king, or a stepper that takes the only checker. Where there is
// just one, a move that fills it or moves it is not ChecksShared.
func (s *Sorter) Threats(checks []shogi.Move) []shogi.Move {
	r := &s.r
	view, king := r.b.View(r.us), uint(r.b.King(r.us))
	reach, lines, screens := r.reach(king)
	exits := view.Window(r.occupied.AndNot(r.theirs).Not()) &^ reach
	threats := checks[:0]
	for _, m := range checks {
		to, from := uint(m&127), origin(m)
		if from.And(screens.Or(lines)).Any() { // it may discover an attack
			threats = append(threats, m)
			continue
		}
		left := exits &^ view.Threat(r.b.Moved(m)&15|shogi.Piece(r.them<<4), to).uncovered()
		if left&(left-1) != 0 {
			continue
		}
		switch takers := r.takers(to).AndNot(lines); {
		case takers.Count() > 1:
		case left != 0:
			s.defences = s.defences.Or(T.Square[windowSquare(king, left)])
		case takers.Any():
			s.defences = s.defences.Or(takers)
		default:
			threats = append(threats, m)
		}
	}
	return threats
}

// findSighted finds the squares whose filling or emptying could give them a check
// or take one away. A stepper's direct check depends on no square, since it is
// the same move whether or not it captures. That leaves drops, slides and
// discovered checks.
func (s *Sorter) findSighted() {
	r, b := &s.r, s.r.b
	s.sighted, s.diagonals, s.straights = Set{}, Set{}, Set{}
	if b.Kings[r.us&1] == 0 {
		return
	}
	view, king := b.View(r.us), uint(b.King(r.us))
	for types := typesIn(b.Hands[r.them&1]); types != 0; types &= types - 1 {
		twin := shogi.NewPiece(r.us, shogi.PieceType(bits.TrailingZeros32(types)/4))
		s.sighted = s.sighted.Or(Attacks(twin, king, r.occupied))
	}

	// Any piece of ours may be the one that moves, so none stops a ray at first.
	// Next to the king, a slider may check by promoting.
	diagonals, straights := Attacks(shogi.Piece(shogi.Horse), king, r.theirs), Attacks(shogi.Piece(shogi.Dragon), king, r.theirs)
	for w := r.sliders.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := b.Squares[from&127]
		targets := Attacks(piece, from, r.theirs).AndNot(r.theirs)
		if piece.Type().Demote() == shogi.Bishop {
			s.diagonals, targets = s.diagonals.Or(targets), targets.And(diagonals)
		} else {
			s.straights, targets = s.straights.Or(targets), targets.And(straights)
		}
		for to := targets.Walk(); to.More(); to = to.Next() {
			path := Between(from, to.Square()).Or(Between(king, to.Square()))
			if blockers := path.And(r.occupied); !blockers.Any() {
				s.sighted = s.sighted.Or(path)
			} else if blockers.Count() == 1 {
				s.sighted = s.sighted.Or(blockers)
			}
		}
		if view.Threat(piece, from).Aligned != 0 {
			s.sighted = s.sighted.Or(r.discoveries(Between(king, from)))
		}
	}
}

// discoveries is the squares that bear on the checks that they may discover
// along line, which leads from a slider of theirs to our king.
func (r *Replies) discoveries(line Set) Set {
	shield := line.And(r.theirs)
	if !shield.Any() || shield.Several() || line.And(r.occupied).Count() > 2 {
		return Set{}
	}
	// Nearly every move of that piece checks, so all that changes its moves counts.
	sq := shield.Walk().Square()
	switch piece := r.b.Squares[sq&127]; {
	case piece.Type() == shogi.King:
		return Set{}.Not()
	case slideDirections[piece&31] != 0:
		return line.Or(Attacks(piece, sq, r.theirs))
	}
	return line
}
