// Package kernels generates the move generators of package movegen. They are
// written once, over [isa.Machine]. Each stage has a twin of the same name in
// movegen's *_generic.go files, which are the easier place to start reading, and
// docs/architecture.md explains the words used here.
package kernels

import "github.com/idaten-go/shogi/asm/isa"

// An entry is a function that movegen calls, before its instruction set's suffix.
type entry struct {
	name, parameters, does string
	output                 output
	// variants are tried in this order. The last takes any request that is left.
	variants []variant
}

var entries = []entry{
	{"listMoves", ", known *board.Survey, out *buffer", "lists", narrowList, []variant{legal, captures, checks, evasions, general}},
	{"listMoves32", ", known *board.Survey, out *buffer32", "lists, with their pieces,", wideList, []variant{legal, captures, checks, evasions, general}},
	{"countMoves", "", "counts", counter, []variant{legal, general}},
}

// Generate writes the kernels below the root of the module.
func Generate(root string) error {
	return isa.Generate(root, "movegen/kernel", func(f *isa.File, set isa.Set) {
		f.Import(isa.Module + "/internal/core/board")
		for _, e := range entries {
			e.addTo(f, set)
		}
	})
}

// addTo adds a function for each variant, such as listMovesChecksAVX2, and the
// entry itself, such as listMovesAVX2, which only jumps to one of them.
func (e entry) addTo(f *isa.File, set isa.Set) {
	signature := "func(b *board.Board, t *board.Tables, request uint64" + e.parameters + ") uint64"
	add := func(name, moves string, body func(isa.Machine)) {
		f.Function(set, name, signature, name+" "+e.does+" "+moves+".", body)
	}
	nameOf := func(v variant) string { return e.name + v.name + set.Suffix() }
	add(e.name+set.Suffix(), "the moves of any request", func(m isa.Machine) { chooseVariant(m, e.variants, nameOf) })
	for _, v := range e.variants {
		add(nameOf(v), v.moves, func(m isa.Machine) {
			kernel{Machine: m, variant: v, output: e.output, tuning: tune(set, v, e.output)}.function()
		})
	}
}

// tuning is what a kernel spends to gain speed. docs/backends.md has
// what each part measures.
type tuning struct {
	// perColour gives each colour a copy, in which the side to move is a constant.
	perColour bool
	// unrolled gives each half of a set its own copy of every loop over squares.
	unrolled bool
}

// tune spends the text on what perft and a search run most: the legal moves, and
// lists of Move. AVX2, which most machines run, gets both in full.
func tune(set isa.Set, v variant, out output) tuning {
	perft, search, full := v == legal, out == narrowList, set == isa.AVX2
	return tuning{
		perColour: perft && search || full && (perft || search),
		unrolled:  perft && out != wideList || full && search,
	}
}
