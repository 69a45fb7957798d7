package board

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// RayVector lets AVX2 find the attackers of one square, the centre, with no loop.
//
// The eight rays from a square cover at most 32 others. So the kernel can shuffle
// the pieces on them out of [Board.Squares] into one vector of 32 bytes: ray after
// ray, each from the centre outwards. A square's slot is its byte in that vector.
// Comparing the vector gives a mask with a bit for each slot. For the centre 5e,
// slots 0 to 3 are 5d, 5c, 5b and 5a, slots 4 to 7 are 5f to 5i, and so on.
//
// A knight is on no ray. The kernel loads a second vector for them: the 32 bytes
// of Board.Squares from [KnightReach] before the centre. These are slots 32 to 63.
type RayVector struct {
	// Picks is the shuffles. One shuffle reads only 16 squares, so the board takes six.
	// Each has, by slot, which of its 16 squares goes there, or noPick.
	Picks [6][RaySlots]uint8
	// Sides is indexed by the attacker's colour.
	Sides [2]RaySide
	// Starts has a bit for the first slot of each ray, and for each knight's: a ray of one square.
	Starts uint64
	// Inner has a bit for every slot of a ray but its last. Let e be those of them
	// that are empty. Adding Starts to e carries along each ray up to its first piece,
	// so (e + Starts) ^ e is the slots that nothing hides from the centre.
	Inner uint64
	// Slots is each square's slot, or noSlot.
	Slots [128]uint8
	// Squares is each slot's square.
	Squares [64]uint8
	_       [48]byte // to whole cache lines
}

// RaySide says which of one colour's pieces attack a [RayVector]'s centre from each slot.
type RaySide struct {
	// Needs is the direction from the slot to the centre, as a bit of [RayTables]' Directions.
	Needs [RaySlots]uint8
	// Knights is compared with the second vector. It has the colour's knight on the
	// two slots from which that attacks, and elsewhere noKnight.
	Knights [RaySlots]uint8
}

// RayTables is the [RayVector] of every square, and what they share.
type RayTables struct {
	Vectors [shogi.NumSquares]RayVector
	// Sides is indexed by the attacker's colour. Its elements are as large as a
	// [RaySide], so that one register indexes both.
	Sides [2]struct {
		// Bias is added to each piece before it is looked up in Directions. This colour's keep their
		// type in the low four bits. The other's get the top bit, for which a shuffle gives 0.
		Bias [RaySlots]uint8
		// Directions has, for each of the 16 piece types, the [directions] in which it
		// attacks, as bits. Each half of a vector shuffles on its own, and so has a copy.
		Directions [RaySlots]uint8
	}
}

const (
	// RaySlots is the bytes of a vector.
	RaySlots = 32
	// KnightReach is how far a knight's jump can change a square's number: a file and two ranks.
	KnightReach = 9 + 2

	noPick   = 0x80 // makes a shuffle give 0
	noSlot   = 63   // a slot that is too far off for a knight, and so in no mask of attackers
	noKnight = 0xff // equals no byte of the second vector, even where that starts before Board.Squares
)

// directions sorts Black's moves along rays into eight groups, so that they fit the
// bits of a byte. A piece has all the moves of a group or none. The first five are
// steps, and in the last three a move of two squares stands for any longer one too.
var directions = [8][]vector{
	{{0, -1}}, {{-1, -1}, {1, -1}}, {{-1, 0}, {1, 0}}, {{-1, 1}, {1, 1}}, {{0, 1}},
	{{0, -2}}, {{-2, 0}, {2, 0}, {0, 2}}, {{-2, -2}, {2, -2}, {-2, 2}, {2, 2}},
}

// directionBit is the bit of the group of [directions] that has one of Black's moves.
func directionBit(move vector) uint8 {
	return 1 << slices.IndexFunc(directions[:], func(moves []vector) bool { return slices.Contains(moves, move) })
}

func fillRayVectors() {
	for c := range T.Search.Rays.Sides {
		side := &T.Search.Rays.Sides[c]
		for i := range RaySlots {
			side.Bias[i] = [2]uint8{0x80 - 16, 0x100 - 16}[c] // Black's pieces are below 16, and White's from 16 on
			for _, step := range blackSteps[i&15] {
				if step.distance() == 1 {
					side.Directions[i] |= directionBit(step)
				}
			}
			for _, step := range blackSlides[i&15] {
				side.Directions[i] |= directionBit(step) | directionBit(step.plus(step))
			}
		}
	}
	for sq := range T.Search.Rays.Vectors {
		T.Search.Rays.Vectors[sq].fill(place(sq))
	}
}

func (s *RayVector) fill(centre vector) {
	for i := range RaySlots {
		for part := range s.Picks {
			s.Picks[part][i] = noPick
		}
		for c := range s.Sides {
			s.Sides[c].Needs[i], s.Sides[c].Knights[i] = 1, noKnight // a spare slot is empty, and so attacks in no direction
		}
	}
	for sq := range s.Slots {
		s.Slots[sq] = noSlot
	}
	enter := func(at, sq int) { s.Slots[sq], s.Squares[at] = uint8(at), uint8(sq) }

	at := 0
	for _, step := range around {
		// White's move towards the centre is, turned around, Black's move away from it.
		for v, away := centre.plus(step), step; v.onBoard(); v, away, at = v.plus(step), step.plus(step), at+1 {
			enter(at, v.square())
			s.Picks[v.square()/16][at] = uint8(v.square() % 16)
			s.Sides[shogi.Black].Needs[at], s.Sides[shogi.White].Needs[at] = directionBit(vector{-away.file, -away.rank}), directionBit(away)
			if away == step {
				s.Starts |= 1 << at
			}
			if v.plus(step).onBoard() {
				s.Inner |= 1 << at
			}
		}
	}
	for c := range shogi.Color(2) {
		for _, jump := range steps[shogi.NewPiece(c^1, shogi.Knight)] {
			if v, at := centre.plus(jump), KnightReach+jump.square(); v.onBoard() {
				enter(RaySlots+at, v.square())
				s.Sides[c].Knights[at] = uint8(shogi.NewPiece(c, shogi.Knight))
				s.Starts |= 1 << (RaySlots + at)
			}
		}
	}
}
