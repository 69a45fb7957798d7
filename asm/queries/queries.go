// Package queries generates the kernels of internal/core/board that answer a search's
// questions: a square's attackers, whether the king is safe there, the static
// exchange, a node's checks and pins, and the mate in one. Each has a twin in Go,
// whose name ends in Generic, and each of its stages has a twin of the same name.
//
// They are built from the vector primitives of package bitboards. A machine that
// can shuffle 32 bytes finds a square's attackers in its ray vector instead, where that
// measures faster.
package queries

import "github.com/idaten-go/shogi/asm/isa"

// Generate writes internal/core/board/queries_GOARCH.s and its stubs under root.
func Generate(root string) error {
	return isa.Generate(root, "internal/core/board/queries", func(f *isa.File, set isa.Set) {
		add := func(name, parameters string, body func(query)) {
			doc := name + set.Suffix() + " is " + name + "Generic."
			f.Function(set, name+set.Suffix(), "func(b *Board, t *Tables, "+parameters, doc, func(m isa.Machine) {
				body(query{Machine: m, board: m.Arg("b"), tables: m.Arg("t")})
			})
		}
		add("allAttackers", "sq uint, low, high uint64, out *Set)", allAttackers)
		add("unsafe", "sq uint) bool", unsafeSquare)
		add("exchange", "m uint64, threshold int64, values *Values) bool", exchange)
		add("survey", "s *Survey)", survey)
		add("adjacentMate", "risky uint64) uint64", adjacentMate)
	})
}
