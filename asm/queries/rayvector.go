package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi/asm/bitboards"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Values of the types of a ray vector, to take offsets from.
var (
	rayTables = &board.T.Search.Rays
	aVector   board.RayVector
)

const (
	rayBase     = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Rays))
	raySideSize = isa.Imm(unsafe.Sizeof(board.RaySide{}))
	wide        = 16 // the 16-bit lanes of a vector that holds a ray vector
)

// rayVector is the pieces around one square, gathered as [board.RayVector] describes. Its
// methods give masks of slots.
type rayVector struct {
	query
	bytes         isa.Bytes
	base          isa.Reg
	rays, knights isa.Vec
}

// raysOf is the ray vector around sq, with nothing gathered yet.
func (q query) raysOf(sq isa.Reg) rayVector {
	return rayVector{query: q, bytes: isa.BytesOf(q.Machine), base: q.Add(q.Mul(sq, isa.Imm(unsafe.Sizeof(aVector))), q.tables)}
}

func (s *rayVector) field(offset uintptr) isa.Mem {
	return isa.At(s.base, rayBase+int(unsafe.Offsetof(rayTables.Vectors)+offset))
}

// gather picks the pieces out of the mailbox. sq is the ray vector's centre.
func (s *rayVector) gather(sq isa.Reg) {
	var parts []isa.Vec
	for part := range aVector.Picks {
		pieces := s.SplatPair(isa.At(s.board, squares+16*part), wide)
		parts = append(parts, s.bytes.PickBytes(pieces, s.field(unsafe.Offsetof(aVector.Picks)).Plus(part*board.RaySlots)))
	}
	s.rays = s.OrWords(bitboards.Union(s, parts[:3]), bitboards.Union(s, parts[3:]))
	s.knights = s.LoadLanes(isa.At(s.board, squares-board.KnightReach).Indexed(sq, 1), wide)
}

// mover is the index of the mover for [rayVector.aimers]. XOR with raySideSize gives the enemy's.
func (s *rayVector) mover() isa.Reg {
	return s.Mul(s.And(isa.At(s.board, turn).Sized(1), isa.Imm(1)), raySideSize)
}

// shared is a field of one of [board.RayTables.Sides].
func (s *rayVector) shared(side isa.Reg, offset uintptr) isa.Mem {
	return isa.At(s.tables, rayBase+int(unsafe.Offsetof(rayTables.Sides)+offset)).Indexed(side, 1)
}

// aimers is one side's pieces that would attack the centre on an empty board.
func (s *rayVector) aimers(side isa.Reg) isa.Reg {
	own := func(offset uintptr) isa.Mem { return s.field(unsafe.Offsetof(aVector.Sides)+offset).Indexed(side, 1) }
	directions := s.bytes.PickBytes(
		s.LoadLanes(s.shared(side, unsafe.Offsetof(rayTables.Sides[0].Directions)), wide),
		s.bytes.SumBytes(s.rays, s.shared(side, unsafe.Offsetof(rayTables.Sides[0].Bias))))
	needs := own(unsafe.Offsetof(aVector.Sides[0].Needs))
	knights := s.bytes.EqualBytes(s.knights, own(unsafe.Offsetof(aVector.Sides[0].Knights)))
	return s.Or(s.bytes.EqualBytes(s.AndWords(directions, needs), needs), s.Shl(knights, isa.Imm(board.RaySlots)))
}

// empty is the slots that hold no piece.
func (s *rayVector) empty() isa.Reg { return s.bytes.EqualBytes(s.rays, s.XorWords(s.rays, s.rays)) }

// bit is the slot of a square, or if it has none one that no piece is on.
func (s *rayVector) bit(sq isa.Reg) isa.Reg {
	return s.Shl(isa.Imm(1), s.field(unsafe.Offsetof(aVector.Slots)).Indexed(sq, 1).Sized(1))
}

// squareAt is the square of a slot.
func (s *rayVector) squareAt(slot isa.Reg) isa.Reg {
	return s.Load(s.field(unsafe.Offsetof(aVector.Squares)).Indexed(slot, 1).Sized(1))
}

// inSight is the slots that only empty ones part from the centre.
func (s *rayVector) inSight(empty isa.Reg) isa.Reg {
	inner := s.And(empty, s.field(unsafe.Offsetof(aVector.Inner)))
	return s.Xor(s.Add(inner, s.field(unsafe.Offsetof(aVector.Starts))), inner)
}

// attackers is the aimers in sight.
func (s *rayVector) attackers(aimers, empty isa.Reg) isa.Reg { return s.And(s.inSight(empty), aimers) }
