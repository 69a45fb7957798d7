// Package kernels generates the whole-position move generators of package
// movegen, and the survey of checks and pins. The structure is written once, over [isa.Machine]; each stage has a
// twin of the same name in movegen's *_generic.go files, which are the easier
// place to start reading.
package kernels

import (
	"errors"
	"path/filepath"

	"github.com/idaten-go/shogi/asm/isa"
)

const module = "github.com/idaten-go/shogi"

var entries = []struct {
	name, out, doc string
	output         output
}{
	{"listMoves", ", out *buffer", "lists the moves of a request", narrowList},
	{"listMoves32", ", out *buffer32", "lists the moves of a request with their pieces", wideList},
	{"countMoves", "", "counts the moves of a request", counter},
}

// Generate writes the kernels below the root of the module.
func Generate(root string) error {
	for _, arch := range []isa.Arch{isa.AMD64, isa.ARM64} {
		moves, survey := isa.NewFile(arch, module+"/movegen"), isa.NewFile(arch, module+"/internal/board")
		moves.Import(module + "/internal/board")
		for _, set := range arch.Sets() {
			for _, e := range entries {
				name := e.name + set.Suffix()
				signature := "func(b *board.Board, t *board.Tables, request uint64" + e.out + ") uint64"
				moves.Function(set, name, signature, name+" "+e.doc+".", func(m isa.Machine) { entry(m, e.output) })
			}
			name := "survey" + set.Suffix()
			survey.Function(set, name, "func(b *Board, t *Tables, s *Survey)", name+" fills s, which is zero.", surveyEntry)
		}
		if err := errors.Join(write(moves, root, "movegen/kernel_", arch), write(survey, root, "internal/board/survey_", arch)); err != nil {
			return err
		}
	}
	return nil
}

func write(f *isa.File, root, prefix string, arch isa.Arch) error {
	path := filepath.Join(root, prefix+arch.String())
	return f.Write(path+".s", path+".go")
}
