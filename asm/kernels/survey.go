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
	k.eitherSide(variant{"survey", board.Legal, board.Evasions}, func(k *kernel) {
		s := placeOf[board.Survey](isa.At(k.Arg("s"), 0))
		safety := s.field("Safety")
		k.frame = &frame{
			occupied:    occupied,
			danger:      safety.field("Danger").Mem,
			checkDanger: safety.field("CheckDanger").Mem,
			blockers:    safety.field("Blockers").set(),
			answers:     safety.field("Answers").set(),
			discoverers: s.field("Discoverers").set(),
			scratch:     s.field("CheckSquares").at(piece(k.us, shogi.Pawn) - 1).Mem,
		}
		k.findOccupied()
		k.assign(k.answers, wholeBoard)
		k.kingSafety()
		k.when(k.kingRow(k.them), func() {
			k.checkSquares()
			k.assign(k.checksBy(shogi.King), nowhere)
			k.findDiscoverers()
		})
		k.Return(nil)
	})
}
