package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi/asm/bitboards"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Values of the types of a star, to take offsets from.
var (
	starTables = &board.T.Search.Stars
	aStar      board.Star
)

const (
	starBase     = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Stars))
	starSideSize = isa.Imm(unsafe.Sizeof(board.StarSide{}))
	wide         = 16 // the 16-bit lanes of a vector that holds a star
)

// star is the pieces around one square, gathered as [board.Star] describes. Its
// methods give masks of places.
type star struct {
	query
	bytes         isa.Bytes
	base          isa.Reg
	rays, knights isa.Vec
}

// starOf is the star around sq, with nothing gathered yet.
func (q query) starOf(sq isa.Reg) star {
	return star{query: q, bytes: isa.BytesOf(q.Machine), base: q.Add(q.Mul(sq, isa.Imm(unsafe.Sizeof(aStar))), q.tables)}
}

func (s *star) field(offset uintptr) isa.Mem {
	return isa.At(s.base, starBase+int(unsafe.Offsetof(starTables.Stars)+offset))
}

// gather picks the pieces out of the mailbox. sq is the star's centre.
func (s *star) gather(sq isa.Reg) {
	var parts []isa.Vec
	for part := range aStar.Picks {
		pieces := s.SplatPair(isa.At(s.board, squares+16*part), wide)
		parts = append(parts, s.bytes.PickBytes(pieces, s.field(unsafe.Offsetof(aStar.Picks)).Plus(part*board.RayPlaces)))
	}
	s.rays = s.OrWords(bitboards.Union(s, parts[:3]), bitboards.Union(s, parts[3:]))
	s.knights = s.LoadLanes(isa.At(s.board, squares-board.KnightReach).Indexed(sq, 1), wide)
}

// mover is the index of the mover for [star.aimers]. XOR with starSideSize gives the enemy's.
func (s *star) mover() isa.Reg {
	return s.Mul(s.And(isa.At(s.board, turn).Sized(1), isa.Imm(1)), starSideSize)
}

// shared is a field of one of [board.StarTables.Sides].
func (s *star) shared(side isa.Reg, offset uintptr) isa.Mem {
	return isa.At(s.tables, starBase+int(unsafe.Offsetof(starTables.Sides)+offset)).Indexed(side, 1)
}

// aimers is one side's pieces that would attack the centre on an empty board.
func (s *star) aimers(side isa.Reg) isa.Reg {
	own := func(offset uintptr) isa.Mem { return s.field(unsafe.Offsetof(aStar.Sides)+offset).Indexed(side, 1) }
	powers := s.bytes.PickBytes(
		s.LoadLanes(s.shared(side, unsafe.Offsetof(starTables.Sides[0].Powers)), wide),
		s.bytes.SumBytes(s.rays, s.shared(side, unsafe.Offsetof(starTables.Sides[0].Bias))))
	needs := own(unsafe.Offsetof(aStar.Sides[0].Needs))
	knights := s.bytes.EqualBytes(s.knights, own(unsafe.Offsetof(aStar.Sides[0].Knights)))
	return s.Or(s.bytes.EqualBytes(s.AndWords(powers, needs), needs), s.Shl(knights, isa.Imm(board.RayPlaces)))
}

// empty is the places that hold no piece.
func (s *star) empty() isa.Reg { return s.bytes.EqualBytes(s.rays, s.XorWords(s.rays, s.rays)) }

// bit is the place of a square, or if it has none one that no piece is on.
func (s *star) bit(sq isa.Reg) isa.Reg {
	return s.Shl(isa.Imm(1), s.field(unsafe.Offsetof(aStar.Places)).Indexed(sq, 1).Sized(1))
}

// squareAt is the square of a place.
func (s *star) squareAt(place isa.Reg) isa.Reg {
	return s.Load(s.field(unsafe.Offsetof(aStar.Squares)).Indexed(place, 1).Sized(1))
}

// inSight is the places that only empty ones part from the centre.
func (s *star) inSight(empty isa.Reg) isa.Reg {
	inner := s.And(empty, s.field(unsafe.Offsetof(aStar.Inner)))
	return s.Xor(s.Add(inner, s.field(unsafe.Offsetof(aStar.Starts))), inner)
}

// attackers is the aimers in sight.
func (s *star) attackers(aimers, empty isa.Reg) isa.Reg { return s.And(s.inSight(empty), aimers) }
