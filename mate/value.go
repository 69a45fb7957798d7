package mate

import "github.com/idaten-go/shogi"

// role is a side of a mating problem.
type role uint8

const (
	attacker role = iota
	defender
)

const (
	// infinite is the proof or disproof number of what has been shown to be impossible.
	infinite = 1 << 30
	// unlimited stands for any number of plies.
	unlimited = 1<<15 - 1
)

// value is what is known of a node. It is settled, by a proof of a mate or by a
// disproof, or else it is open.
type value struct {
	// numbers estimates, by role, the work left to show that this side wins: the proof
	// number for the attacker, and the disproof number for the defender. It is 0 once
	// that is shown.
	numbers [2]uint32
	// hand is, of the attacker's hand, the least that a proof needs or the most
	// that a disproof allows.
	hand shogi.Hand
	// plies is the length within which a proof mates and a disproof does not.
	// For an open node it is the limit under which it was searched.
	plies int16
	flags flags
}

type flags uint8

const (
	// sameHand marks a result that says nothing of richer or poorer hands, since
	// the game bars one of its positions with one hand and not with another.
	sameHand flags = 1 << iota
	// pawnRule marks a disproof that may not hold if the attacker's pieces had
	// not promoted.
	pawnRule
	// tookBack marks a proof that does not count some interposition.
	tookBack
	// looped marks an open entry whose node was disproved on some path.
	looped
)

func (v *value) proved() bool    { return v.numbers[attacker] == 0 }
func (v *value) disproved() bool { return v.numbers[defender] == 0 }
func (v *value) open() bool      { return !v.proved() && !v.disproved() }

func proof(hand shogi.Hand, plies int16) value {
	return value{numbers: [2]uint32{0, infinite}, hand: hand, plies: plies}
}

func disproof(hand shogi.Hand, plies int16) value {
	return value{numbers: [2]uint32{infinite, 0}, hand: hand, plies: plies}
}

// answers reports whether the proof or disproof v settles the same board with
// this hand and limit.
func (v *value) answers(hand shogi.Hand, limit int16) bool {
	switch {
	case v.flags&sameHand != 0 && hand != v.hand:
		return false
	case v.proved():
		return v.plies <= limit && hand.Covers(v.hand)
	default:
		return v.plies >= limit && v.hand.Covers(hand)
	}
}

// addPlies is plies+n, unless plies is unlimited.
func addPlies(plies, n int16) int16 {
	if plies == unlimited {
		return plies
	}
	return plies + n
}

// loop is the span of the path that a disproof depends on, because its lines fail
// by returning to nodes there. Reached by another path, the same position might be
// a mate: this is the graph history interaction (GHI) problem.
type loop struct {
	// first and last are depths plus one. The zero value is no span.
	first, last int16
}

func (l loop) join(other loop) loop {
	if l.first == 0 {
		return other
	}
	if other.first == 0 {
		return l
	}
	return loop{min(l.first, other.first), max(l.last, other.last)}
}

// above is the part of l that lies above a node at the given depth. A return to
// the node itself does not count: a mate from there would not need it.
func (l loop) above(depth int) loop {
	if int(l.first) > depth {
		return loop{}
	}
	return loop{l.first, min(l.last, int16(depth))}
}
