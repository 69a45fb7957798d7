// Package kernels generates the whole-position move generators of package
// movegen. The structure is written once, over [isa.Machine]; each stage has a
// twin of the same name in movegen's *_generic.go files, which are the easier
// place to start reading.
package kernels

import (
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
		f := isa.NewFile(arch, module+"/movegen")
		f.Import(module + "/internal/board")
		for _, set := range arch.Sets() {
			for _, e := range entries {
				name := e.name + set.Suffix()
				signature := "func(b *board.Board, t *board.Tables, request uint64" + e.out + ") uint64"
				f.Function(set, name, signature, name+" "+e.doc+".", func(m isa.Machine) { entry(m, e.output) })
			}
		}
		path := filepath.Join(root, "movegen", "kernel_"+arch.String())
		if err := f.Write(path+".s", path+".go"); err != nil {
			return err
		}
	}
	return nil
}
