package board

import (
	"iter"

	"github.com/idaten-go/shogi"
)

// Area is what the mate in one needs to know of the defending king's square.
//
// A king's area is the 64 squares whose numbers lie around its own, which is
// three files or more either way. As bits they fit one word, with the king always at
// [AreaCentre]. A bit then tells where a piece stands as seen from the king, and can
// index a table that serves every square.
type Area struct {
	// Lances, Bishops and Rooks are where those sliders would attack the window on an
	// empty board, as in the king's [KingView].
	Lances, Bishops, Rooks Set
	// LoShift, LoFactor and HiFactor move the words of a set into place; see [Area.word].
	LoShift, LoFactor, HiFactor uint64
	// Near is the bits from which any attacker can step into the window.
	Near uint64
	// Knights is the bits from which a knight can jump into it, or jump to give check.
	Knights uint64
	// Guards is the bits from which a defender's step can answer a check.
	Guards uint64
	// Neighbours is the bits of the king's neighbours that are on the board.
	Neighbours uint64
	// OnBoard is those neighbours as a window.
	OnBoard uint64
	// Origin is [KingView.Origin].
	Origin uint64
	// King is the king's square.
	King uint64
	// Side is where the attacker's sets start in [Board.Sets], in bytes.
	Side uint64
	// Far is the knight's checks and distant checks for which the board has room, less
	// those that the defender can block with a drop. [MateTables.Blocking] is the index.
	Far [4]Windows
	_   [24]byte // to whole cache lines
}

// The best piece but a pawn that a defender holds to block a check with.
const (
	_ = iota
	blocksWithKnight
	blocksWithLance
	blocksAnywhere
)

const (
	// AreaCentre is the king's bit in its area. It is the least that lets Hi be moved
	// into place by a shift to the left, even for a king on the last square.
	AreaCentre = shogi.NumSquares - 1 - HiStart
	// AreaWindowMagic moves the three files of the window, which start nine bits apart,
	// to the top of a word, three bits apart.
	AreaWindowMagic = (1 + 1<<6 + 1<<12) << (64 - RowBits - (AreaCentre - WindowCorner) - 12)

	// How many ranks before the king a piece can matter.
	stepRanks  = 2 // it steps into the window
	guardRanks = 3 // it takes a knight that checks
	jumpRanks  = 4 // a knight jumps to give check
)

// word is the squares of s that are in the area. A factor is a shift to the left
// that needs no register for its count.
func (a *Area) word(s Set) uint64 { return s.Lo>>(a.LoShift&63)*a.LoFactor | s.Hi*a.HiFactor }

// window gathers the king's neighbours from an area's word into nine bits.
func (a *Area) window(word uint64) uint64 {
	return word & a.Neighbours * AreaWindowMagic >> (64 - RowBits)
}

// areaIndex is the index of the bit at a vector from the king.
func (v vector) areaIndex() int { return AreaCentre + v.square() }

// areaBit is that bit, or 0 outside the area.
func (v vector) areaBit() uint64 { return 1 << uint(v.areaIndex()) }

// nearKing yields the vectors within two files of a king that c attacks, from two
// ranks behind it to some before it. That is under nine ranks, so each has its own bit.
func nearKing(c shogi.Color, ranks int) iter.Seq[vector] {
	return func(yield func(vector) bool) {
		for file := -2; file <= 2; file++ {
			for rank := -2; rank <= ranks; rank++ {
				if at := (vector{file, -rank * forward(c)}); at.distance() != 0 && !yield(at) {
					return
				}
			}
		}
	}
}

func (a *Area) fill(c shogi.Color, sq int) {
	king, view := place(sq), &T.Kings[c^1][sq+1]
	a.Lances, a.Bishops, a.Rooks, a.Origin = view.Lances, view.Bishops, view.Rooks, view.Origin
	a.King, a.Side = uint64(sq), uint64(c)<<4*setBytes
	a.LoShift, a.LoFactor = uint64(max(sq-AreaCentre, 0)), 1<<max(AreaCentre-sq, 0)
	a.HiFactor = 1 << (AreaCentre + HiStart - sq)
	within := func(ranks int) (word uint64) {
		for at := range nearKing(c, ranks) {
			word |= a.word(king.plus(at).set())
		}
		return word
	}
	a.Near, a.Guards, a.Knights = within(stepRanks), within(guardRanks), within(jumpRanks)
	a.Neighbours = a.word(T.StepAttacks[sq+1][shogi.King])
	a.OnBoard = a.window(a.Neighbours)

	for at := range nearKing(c, stepRanks) {
		if !king.plus(at).onBoard() {
			continue
		}
		for blocker := range a.Far {
			a.Far[blocker] |= knightCheck(c, at)
			// No knight can be dropped on the defender's last two ranks, and no lance on the last.
			open := [...]int{9, DeadRanks[shogi.Knight], DeadRanks[shogi.Lance], 0}[blocker]
			if king.plus(at).plus(at).onBoard() && IsFar(c^1, open, king.rank+at.rank) {
				a.Far[blocker] |= Windows(at.windowBit()) * ByDistant
			}
		}
	}
}
