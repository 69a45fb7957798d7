package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// filter rules out nearly every mate in one without looking at a move. It returns
// the squares of the window to which the enemy king can surely escape, and the drops
// and the moves on the board that might still mate. Among the moves, [Centre] stands
// for a discovered check.
//
// It credits the attacker with too much, and so misses no mate. Its sliders see
// through its own pieces, any of which may be the one that moves, and the piece that
// moves keeps the attacks that it had. An escape that is left even so must be covered
// by the piece that moves. docs/architecture.md has an example.
func (b *Board) filter() (escapes uint64, drops, moves Windows) {
	us, them := b.Turn&1, b.Turn&1^1
	king := uint(b.Kings[them]) - 1
	if king >= shogi.NumSquares {
		return 0, 0, 0
	}
	area, sets := &T.Search.Mates.Areas[king+1][us], b.ByType(us)
	ours, theirs := area.word(sets[Side]), area.word(b.Of(them, Side))
	attacks := b.stepAttacks(king, ours&area.Near|area.word(sets[shogi.Knight])&area.Knights)
	attacks, lines := b.slideAttacks(area, sets, theirs, attacks)
	escapes, drops, moves = b.coveringChecks(area, attacks, area.window(ours), area.window(theirs))
	if drops|moves == 0 {
		return escapes, 0, 0
	}
	guarded := b.guardedChecks(king, theirs&area.Guards&^lines)
	return escapes, drops &^ guarded, moves &^ guarded
}

// attackCount is what at least one attacker reaches, and what at least two do.
type attackCount struct{ once, twice Windows }

func (a attackCount) plus(reached Windows) attackCount {
	return attackCount{a.once | reached, a.twice | a.once&reached}
}

// stepAttacks counts the steps and jumps into the window of some pieces of the area.
func (b *Board) stepAttacks(king uint, pieces uint64) (attacks attackCount) {
	for ; pieces != 0; pieces &= pieces - 1 {
		bit := uint(bits.TrailingZeros64(pieces))
		attacks = attacks.plus(T.Search.Mates.Steps[b.Squares[uint8(king+bit-AreaCentre)]&31][bit&63])
	}
	return attacks
}

// slideAttacks adds what our sliders attack in the window, if only the defenders in
// the area stop them. lines is the area's squares on which a defender might be pinned.
func (b *Board) slideAttacks(area *Area, sets *[16]Set, theirs uint64, attacks attackCount) (_ attackCount, lines uint64) {
	mates, walls := &T.Search.Mates, area.window(theirs)
	sliders := sets[shogi.Lance].And(area.Lances).
		Or(sets[shogi.Bishop].Or(sets[shogi.Horse]).And(area.Bishops)).
		Or(sets[shogi.Rook].Or(sets[shogi.Dragon]).And(area.Rooks))
	for w := sliders.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		slide := &mates.Slides[(area.Origin+T.Coord[sq])/SlideCells+uint64(mates.SlideKinds[b.Squares[sq&127]&31]/slideBytes)]
		lines |= slide.Line
		if slide.Path&theirs == 0 {
			attacks = attacks.plus((Windows(slide.Steps) | Windows(T.RayAttacks[uint64(slide.Rays)+walls])) * slide.LandsAs)
		}
	}
	return attacks, lines
}

// coveringChecks gives the escapes, and the checks that cover them all. A piece that
// lands next to the king needs another to protect it: a drop needs one attacker
// there, and a move two, since the piece itself is one. own and walls are the
// attacker's and the defender's pieces in the window.
func (b *Board) coveringChecks(area *Area, attacks attackCount, own, walls uint64) (escapes uint64, drops, moves Windows) {
	mates, us := &T.Search.Mates, b.Turn&1
	escapes = area.OnBoard &^ walls &^ uint64(attacks.once)
	empty, covering := Windows(area.OnBoard&^walls&^own), &mates.Covering[escapes&WholeWindow][us]
	far := area.Far[mates.Blocking[HeldTypes(b.Hands[us^1])]&3] & (empty*ByDistant | KnightChecks)
	drops = (attacks.once&empty*ByAdjacent | far) & mates.Held[HeldTypes(b.Hands[us])]
	moves = attacks.twice&Windows(area.OnBoard&^own)*ByAdjacent | KnightChecks
	return escapes, drops & covering.Drops, attacks.once & (moves&covering.Moves | Centre)
}

// guardedChecks is the checks that some defenders of the area, none of them pinned,
// answer with a step. A double check has no such answer, but it is a discovered one.
func (b *Board) guardedChecks(king uint, defenders uint64) (guarded Windows) {
	for ; defenders != 0; defenders &= defenders - 1 {
		bit := uint(bits.TrailingZeros64(defenders))
		guarded |= T.Search.Mates.Guards[b.Squares[uint8(king+bit-AreaCentre)]&31][bit&63]
	}
	return guarded
}
