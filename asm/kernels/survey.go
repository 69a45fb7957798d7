package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// surveyEntry emits [board.Board.Survey]: the first stages of a kernel, with
// the caller's value in place of the frame.
func surveyEntry(m isa.Machine) {
	occupied := local[board.Set](m)
	k := kernel{Machine: m}
	k.eitherSide(variant{"survey", board.Legal, 0}, func(k *kernel) {
		s := placeOf[board.Survey](isa.At(k.Arg("s"), 0))
		safety := s.field("Safety")
		k.frame = &frame{
			occupied:    occupied,
			danger:      safety.field("Danger").Mem,
			blockers:    safety.field("Blockers").set(),
			answers:     safety.field("Answers").set(),
			discoverers: s.field("Discoverers").set(),
		}
		k.findOccupied()
		k.assign(k.answers, wholeBoard)
		k.kingSafety()
		k.when(k.kingRow(k.them), func() {
			k.findDiscoverers()
			k.spreadChecks(s.field("Checks"))
		})
		k.Return(nil)
	})
}

// spreadChecks copies what checks on an empty board, for the squares that are
// in their king's sight or a knight's jump from it.
func (k *kernel) spreadChecks(checks place) {
	k.Comment("spreadChecks")
	attacks := k.kingLines()
	knights := k.next(k.tables.field("StepAttacks").at(0), k.kingRow(k.them)).at(piece(k.them, shogi.Knight))
	seen := k.OrWords(attacks(board.FileLine), knights.Mem)
	for kind := board.RankLine; kind <= board.RisingLine; kind++ {
		seen = k.OrWords(seen, attacks(kind))
	}
	k.StoreLanes(k.occupied.Mem, seen) // the words come out through memory that is no longer needed

	const half, size = len(board.T.Checks[0][0]) / 2, 4
	all := k.tables.field("Checks").at(int(k.them), -1)
	all = k.next(all, k.kingRow(k.them))
	for _, l := range lanes {
		first := int(l) * half
		at := first * size
		for mask := range k.SpreadBits(k.Shr(k.occupied.word(l), isa.Imm(first-l.start())), half, size) {
			k.StoreLanes(checks.Plus(at), k.AndWords(mask, all.Plus(at)))
			at += 2 * mask.Lanes()
		}
	}
}
