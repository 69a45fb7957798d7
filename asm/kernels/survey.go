package kernels

import (
	"path/filepath"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

func generateSurvey(root string) error {
	for _, arch := range []isa.Arch{isa.AMD64, isa.ARM64} {
		f := isa.NewFile(arch, module+"/internal/board")
		for _, set := range arch.Sets() {
			name := "survey" + set.Suffix()
			f.Function(set, name, "func(b *Board, t *Tables, s *Survey)", name+" fills s, which is zero.", survey)
		}
		path := filepath.Join(root, "internal", "board", "survey_"+arch.String())
		if err := f.Write(path+".s", path+".go"); err != nil {
			return err
		}
	}
	return nil
}

// survey emits [board.Board.Survey]: the first stages of a kernel, with the
// caller's value in place of the frame.
func survey(m isa.Machine) {
	k := newKernel(m, legal, counter)
	s := pointee[board.Survey](k.Arg("s"))
	safety := s.field("Safety")
	k.danger, k.blockers, k.answers = safety.field("Danger").Mem, safety.field("Blockers").set(), safety.field("Answers").set()
	k.discoverers = s.field("Discoverers").set()
	k.findSides()
	k.assign(k.answers, wholeBoard)
	k.kingSafety()
	view := k.theirView()
	k.when(view.field("Step").field("Mask").Mem, func() {
		k.findDiscoverers(view)
		k.spreadChecks(view, s.field("Checks"))
	})
	k.Return(nil)
	k.placeAsides()
}

// spreadChecks copies what checks on an empty board, for the squares that are
// in their king's sight or a knight's jump from it.
func (k *kernel) spreadChecks(view, checks place) {
	k.stage("spreadChecks")
	king := square{bit: k.Load(view.field("Square").Mem)}
	attacks := k.kingLines(view, king)
	them := k.Xor(k.board().field("Turn").Mem, isa.Imm(1))
	steps := k.index(k.tables.field("StepAttacks"), 1, king.bit)
	seen := k.OrWords(attacks(board.FileLine), k.index(steps, int(shogi.Knight), k.Shl(them, isa.Imm(4))).Mem)
	for kind := board.RankLine; kind <= board.RisingLine; kind++ {
		seen = k.OrWords(seen, attacks(kind))
	}
	k.StoreLanes(k.occupied.Mem, seen) // the words come out through memory that is no longer needed

	const count, size = len(board.T.Checks[0][0]) / 2, 4
	all := k.bySquare(k.index(k.tables.field("Checks"), 0, them), king)
	for _, h := range halves {
		first := int(h) * count
		at := first * size
		for mask := range k.SpreadBits(k.Shr(k.occupied.word(h), isa.Imm(first-h.start())), count, size) {
			k.StoreLanes(checks.Plus(at), k.AndWords(mask, all.Plus(at)))
			at += 2 * mask.Lanes()
		}
	}
}
