package board

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// Star lets a kernel that can shuffle bytes find a square's attackers in
// [Board.Squares], with no loop. The eight rays from a square hold at most 32
// others, so their pieces fit in one vector, ray after ray and each from the
// centre outwards. A square's place is its byte there, and its bit in the masks
// that the kernel takes from the vector.
//
// Knights are on no ray. They are in a second vector, the 32 squares from
// [KnightReach] before the centre, whose places start at [RayPlaces].
type Star struct {
	// Picks names each place's byte within 16 squares, for each 16 in turn, or is noPick.
	Picks [6][RayPlaces]uint8
	// Sides is indexed by the attacker's colour.
	Sides [2]StarSide
	// Starts has the first place of each ray, and the knights' places. Inner has
	// every place of a ray but its last. With the empty places of Inner as e, the
	// places in sight are (e + Starts) ^ e: each carry runs up to the first piece.
	Starts, Inner uint64
	// Places is indexed by square, and has noPlace for one outside the star.
	Places [128]uint8
	// Squares is indexed by place.
	Squares [64]uint8
	_       [48]byte // to whole cache lines
}

// StarSide is what it takes for one colour to attack a [Star]'s centre.
type StarSide struct {
	// Needs is the one bit of [StarTables.Powers] that a piece needs on each place.
	Needs [RayPlaces]uint8
	// Knights has the colour's knight where that attacks, and elsewhere noKnight.
	Knights [RayPlaces]uint8
}

// StarTables is the stars, and what they share.
type StarTables struct {
	Stars [shogi.NumSquares]Star
	// Sides lies like [Star.Sides], so that one index serves both.
	Sides [2]struct {
		// Bias, added to a piece, sets its top bit unless it is of this colour.
		Bias [RayPlaces]uint8
		// Powers has, by type, a bit for each of [powers] that it has. It is here twice.
		Powers [RayPlaces]uint8
	}
}

const (
	// RayPlaces is the room for the rays of a star.
	RayPlaces = 32
	// KnightReach is the furthest that a knight's jump goes in square order.
	KnightReach = 9 + 2

	noPick   = 0x80
	noPlace  = 63
	noKnight = 0xff // no piece, nor any byte of the fields before Board.Squares
)

// powers is the eight ways of attacking along a ray, as Black's moves: five
// steps, and three slides of two squares or more.
var powers = [8][]vector{
	{{0, -1}}, {{-1, -1}, {1, -1}}, {{-1, 0}, {1, 0}}, {{-1, 1}, {1, 1}}, {{0, 1}},
	{{0, -2}}, {{-2, 0}, {2, 0}, {0, 2}}, {{-2, -2}, {2, -2}, {-2, 2}, {2, 2}},
}

// power is the bit of the power that makes one of Black's moves.
func power(move vector) uint8 {
	return 1 << slices.IndexFunc(powers[:], func(moves []vector) bool { return slices.Contains(moves, move) })
}

func fillStars() {
	for c := range T.Search.Stars.Sides {
		side := &T.Search.Stars.Sides[c]
		for i := range RayPlaces {
			side.Bias[i] = [2]uint8{0x80 - 16, 0x100 - 16}[c]
			for _, step := range blackSteps[i&15] {
				if step.distance() == 1 {
					side.Powers[i] |= power(step)
				}
			}
			for _, step := range blackSlides[i&15] {
				side.Powers[i] |= power(step) | power(step.plus(step))
			}
		}
	}
	for sq := range T.Search.Stars.Stars {
		T.Search.Stars.Stars[sq].fill(place(sq))
	}
}

func (s *Star) fill(centre vector) {
	for i := range RayPlaces {
		for part := range s.Picks {
			s.Picks[part][i] = noPick
		}
		for c := range s.Sides {
			s.Sides[c].Needs[i], s.Sides[c].Knights[i] = 1, noKnight // a spare place is empty, and so has no power
		}
	}
	for sq := range s.Places {
		s.Places[sq] = noPlace
	}
	enter := func(at, sq int) { s.Places[sq], s.Squares[at] = uint8(at), uint8(sq) }

	at := 0
	for _, step := range around {
		// White's move towards the centre is, turned around, Black's move away from it.
		for v, away := centre.plus(step), step; v.onBoard(); v, away, at = v.plus(step), step.plus(step), at+1 {
			enter(at, v.square())
			s.Picks[v.square()/16][at] = uint8(v.square() % 16)
			s.Sides[shogi.Black].Needs[at], s.Sides[shogi.White].Needs[at] = power(vector{-away.file, -away.rank}), power(away)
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
				enter(RayPlaces+at, v.square())
				s.Sides[c].Knights[at] = uint8(shogi.NewPiece(c, shogi.Knight))
				s.Starts |= 1 << (RayPlaces + at)
			}
		}
	}
}
