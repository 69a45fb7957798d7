// Package planes generates the routines that expand sets of squares into planes.
package planes

import (
	"math"
	"path/filepath"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
)

// Generate writes internal/planes/planes_GOARCH.s and its stubs under root.
func Generate(root string) error {
	for _, arch := range []isa.Arch{isa.AMD64, isa.ARM64} {
		f := isa.NewFile(arch, "github.com/idaten-go/shogi/internal/planes")
		f.Import("github.com/idaten-go/shogi/bitboard")
		for _, set := range arch.Sets() {
			add := func(name, element string, body func(isa.Machine)) {
				f.Function(set, name+set.Suffix(), "func(dst *"+element+", sets *bitboard.Bitboard, n int)",
					name+set.Suffix()+" is "+name+"Generic on n sets.", body)
			}
			add("bytes", "uint8", expand(1, 1))
			add("floats", "float32", expand(4, uint64(math.Float32bits(1))))
		}
		base := filepath.Join(root, "internal", "planes", "planes_"+arch.String())
		if err := f.Write(base+".s", base+".go"); err != nil {
			return err
		}
	}
	return nil
}

// expand writes, for each square of n sets, size bytes that are zero or one.
func expand(size int, one uint64) func(isa.Machine) {
	ones := one * (math.MaxUint64 / (1<<(8*size) - 1))
	return func(m isa.Machine) {
		dst, sets, n := m.Arg("dst"), m.Arg("sets"), m.Arg("n")
		isa.Repeat(m, n, 1, []isa.Cursor{{Pointer: dst, Size: shogi.NumSquares * size}, {Pointer: sets, Size: 16}}, func() {
			at := isa.At(dst, 0)
			spread := func(squares isa.Value, count int) {
				for v := range m.SpreadBits(squares, count, size) {
					m.StoreLanes(at, m.AndWords(v, m.Constant(slices.Repeat([]uint64{ones}, v.Lanes()/4)...)))
					at = at.Plus(2 * v.Lanes())
				}
			}
			// The second word starts at square 63, and ends with square 80 in bit 17.
			high := m.Load(isa.At(sets, 8))
			spread(m.Or(m.Shl(high, isa.Imm(63)), isa.At(sets, 0)), 64)
			spread(m.Shr(high, isa.Imm(1)), 16)
			m.Store(at.Sized(size), m.Mul(m.Shr(high, isa.Imm(17)), isa.Imm(one)))
		})
	}
}
