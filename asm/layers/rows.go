package layers

import (
	"math/bits"
	"unsafe"

	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/layers"
)

// tileVectors is how many vectors of an accumulator stay in registers while rows
// are added to them. With AVX2 that is the 128 values that divide every width.
const tileVectors = 8

// eachTile runs body on each tile of rows of the given width, with the pointers at it.
func eachTile(m isa.Machine, width isa.Reg, pointers []isa.Reg, body func()) {
	var cursors []isa.Cursor
	for _, p := range pointers {
		cursors = append(cursors, isa.Cursor{Pointer: p, Size: tileVectors * vectorSize(m)})
	}
	tiles := m.Shr(width, isa.Imm(bits.TrailingZeros(uint(tileVectors*m.MaxLanes()))))
	loop(m, "tile", tiles, cursors, body)
}

// inTile is vector i of the tile that starts at p.
func inTile(m isa.Machine, p isa.Reg, i int) isa.Mem { return isa.At(p, i*vectorSize(m)) }

func addRow(m isa.Machine) {
	dst, src, row := m.Arg("dst"), m.Arg("src"), m.Arg("row")
	eachTile(m, m.Arg("width"), []isa.Reg{dst, src, row}, func() {
		for i := range tileVectors {
			m.StoreLanes(inTile(m, dst, i), m.AddLanes(load(m, inTile(m, src, i)), inTile(m, row, i)))
		}
	})
}

func swapRows(m isa.Machine) {
	var layout layers.Swap
	dst, src, weights := m.Arg("dst"), m.Arg("src"), m.Arg("weights")
	swaps, n := m.Arg("swaps"), m.Arg("n")
	eachTile(m, m.Arg("width"), []isa.Reg{dst, src, weights}, func() {
		var tile [tileVectors]isa.Vec
		for i := range tile {
			tile[i] = load(m, inTile(m, src, i))
		}
		swap := m.Load(swaps)
		row := func(offset uintptr) isa.Reg {
			return m.Address(isa.At(weights, 0).Indexed(m.Load(isa.At(swap, int(offset)).Sized(4)), 2))
		}
		loop(m, "swap", n, []isa.Cursor{{Pointer: swap, Size: int(unsafe.Sizeof(layout))}}, func() {
			in, out := row(unsafe.Offsetof(layout.In)), row(unsafe.Offsetof(layout.Out))
			for i, v := range tile {
				m.SetLanes(v, m.SubLanes(m.AddLanes(v, inTile(m, in, i)), inTile(m, out, i)))
			}
		})
		for i, v := range tile {
			m.StoreLanes(inTile(m, dst, i), v)
		}
	})
}
