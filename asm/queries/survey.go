package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// aSurvey is a value to take offsets from.
var aSurvey board.Survey

// surveyor emits surveyGeneric.
type surveyor struct {
	query
	out, us isa.Reg
	// ours is the set of the mover's pieces.
	ours isa.Mem
	// occupied has the set of all pieces in each of its pairs of words.
	occupied isa.Vec
}

func survey(q query) {
	s := surveyor{query: q, out: q.Arg("s"), us: q.And(isa.At(q.board, turn).Sized(1), isa.Imm(1))}
	black := isa.At(q.board, sets+int(board.Side)*setSize)
	s.ours = black.Indexed(q.Mul(s.us, isa.Imm(sideSize)), 1)
	s.occupied = q.OrWords(q.SplatPair(black, q.MaxLanes()), q.SplatPair(black.Plus(sideSize), q.MaxLanes()))
	q.StoreLanes(s.field(unsafe.Offsetof(aSurvey.Answers)), q.LoadLanes(isa.At(q.tables, squareSets+board.Anywhere*setSize), setLanes))

	s.withKing(s.us, s.checksAndPins)
	them := q.Xor(s.us, isa.Imm(1))
	s.withKing(them, func(king isa.Reg) {
		s.checkSquares(them, king)
		s.findDiscoverers(king)
	})
}

func (s *surveyor) field(offset uintptr) isa.Mem { return isa.At(s.out, int(offset)) }

// withKing runs body on the square of c's king, if it has one.
func (s *surveyor) withKing(c isa.Reg, body func(king isa.Reg)) {
	entry, missing := s.Load(isa.At(s.board, kings).Indexed(c, 1).Sized(1)), s.Label("noKing")
	s.JumpIfZero(entry, missing)
	body(s.Sub(entry, isa.Imm(1)))
	s.Mark(missing)
}

func (s *surveyor) checksAndPins(king isa.Reg) {
	s.stage("checksAndPins")
	risky, answers := s.field(unsafe.Offsetof(aSurvey.Risky)), s.field(unsafe.Offsetof(aSurvey.Answers))
	s.Store(risky, s.Shl(isa.Imm(1), s.And(king, isa.Imm(63))))
	enemies := s.aimers(s.sight(king), s.Mul(s.Xor(s.us, isa.Imm(1)), isa.Imm(sideSize)))
	s.blockers(king, enemies, s.field(unsafe.Offsetof(aSurvey.Pinned)), risky, func(line isa.Vec, from isa.Reg) {
		s.StoreLanes(answers, s.AndWords(s.OrWords(line, s.square(from)), answers))
		s.Store(s.field(unsafe.Offsetof(aSurvey.InCheck)).Sized(1), isa.Imm(1))
		s.Store(risky, isa.Imm(board.AnyOrigin))
	})
}

func (s *surveyor) findDiscoverers(king isa.Reg) {
	s.stage("findDiscoverers")
	sliders := s.aimingSliders(s.sight(king), s.Mul(s.us, isa.Imm(sideSize)))
	s.blockers(king, sliders, s.field(unsafe.Offsetof(aSurvey.Discoverers)), s.field(unsafe.Offsetof(aSurvey.Uncovering)), nil)
}

// checkSquares turns each square in the king's sight into a byte of ones, and ANDs
// those with the table for an empty board.
func (s *surveyor) checkSquares(them, king isa.Reg) {
	s.stage("checkSquares")
	const size, perColor = len(board.T.Search.CheckSquares[0][0]), len(board.T.Search.CheckSquares[0])
	entry := s.Add(s.Mul(s.Add(s.Mul(them, isa.Imm(perColor)), king), isa.Imm(size)), s.tables)
	kinds := isa.At(entry, int(unsafe.Offsetof(board.T.Search)+unsafe.Offsetof(board.T.Search.CheckSquares))+size) // row 0 is for no king
	visible := s.visible(s.sight(king), s.occupied)
	s.StoreLanes(s.field(unsafe.Offsetof(aSurvey.Sight)), visible)
	low, high := s.SplitPair(visible)
	sq := 0
	for _, word := range []isa.Reg{s.Or(low, s.Shl(high, isa.Imm(board.HiStart))), s.Shr(high, isa.Imm(64-board.HiStart))} {
		for mask := range s.SpreadBits(word, min(64, size-sq), 1) {
			s.StoreLanes(s.field(unsafe.Offsetof(aSurvey.CheckSquares)).Plus(sq), s.AndWords(mask, kinds.Plus(sq)))
			sq += 2 * mask.Lanes()
		}
	}
}

// blockers adds each piece of ours that alone keeps one of some aimers off a king
// to a set, and to the word of its origins. It calls check, unless that is nil, for an
// aimer with nothing before it.
func (s *surveyor) blockers(king isa.Reg, aimers isa.Vec, set, origins isa.Mem, check func(line isa.Vec, from isa.Reg)) {
	next, done, blocked := s.Label("aimer"), s.Label("done"), s.Label("blocked")
	leftLow, leftHigh := s.bitboard(aimers)
	s.Mark(next)
	s.JumpIfZero(s.Or(leftLow, leftHigh), done)
	from := s.pop(leftLow, leftHigh)
	line := s.LoadLanes(isa.At(s.lines(king), between).Indexed(s.Add(from, from), setSize/2), setLanes)
	pieces := s.AndWords(line, s.FirstPair(s.occupied))
	// As in Set.Several, no two squares of a line are folded onto one bit.
	low, high := s.bitboard(pieces)
	folded := s.Or(low, s.Add(high, high))
	s.JumpIfNotZero(s.ClearLowest(folded), next)
	if check != nil {
		s.JumpIfNotZero(folded, blocked)
		check(line, from)
		s.Jump(next)
		s.Mark(blocked)
	}
	s.StoreLanes(set, s.OrWords(s.AndWords(pieces, s.ours), set))
	high = s.Load(set.Plus(8))
	rotated := s.Or(s.Shl(high, isa.Imm(board.HiStart)), s.Shr(high, isa.Imm(64-board.HiStart)))
	s.Store(origins, s.Or(s.Or(rotated, set), origins))
	s.Jump(next)
	s.Mark(done)
}
