// Package planes generates the routines that expand sets of squares into planes.
package planes

import (
	"math"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
)

// Generate writes internal/core/planes/planes_GOARCH.s and its stubs under root.
func Generate(root string) error {
	return isa.Generate(root, "internal/core/planes/planes", func(f *isa.File, set isa.Set) {
		f.Import(isa.Module + "/bitboard")
		add := func(name, element string, body func(isa.Machine)) {
			f.Function(set, name+set.Suffix(), "func(dst *"+element+", sets *bitboard.Bitboard, n int)",
				name+set.Suffix()+" is "+name+"Generic on n sets.", body)
		}
		add("bytes", "uint8", expand(1, 1))
		add("floats", "float32", expand(4, uint64(math.Float32bits(1))))
		if set != isa.NEON {
			f.Function(set, "stream"+set.Suffix(), "func(dst *float32, sets *bitboard.Bitboard, n int)",
				"stream"+set.Suffix()+" is floatsGeneric on n sets, past the cache. n is a multiple of 16,\nand dst is at a multiple of 64 bytes.", stream)
		}
	})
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

// stream writes floats in whole cache lines of 16, as stores that pass the cache
// must. A plane is five lines and one value, so the values left over grow by one
// with each plane, and after 16 planes fill a line of their own.
func stream(m isa.Machine) {
	const line = 16
	dst, sets, n := m.Arg("dst"), m.Arg("sets"), m.Arg("n")
	ones := uint64(math.Float32bits(1)) * (1<<32 + 1)
	spread := func(squares isa.Value, count int) {
		at := isa.At(dst, 0)
		for v := range m.SpreadBits(squares, count, 4) {
			isa.StorePastCache(m, at, m.AndWords(v, m.Constant(slices.Repeat([]uint64{ones}, v.Lanes()/4)...)))
			at = at.Plus(2 * v.Lanes())
		}
		m.Set(dst, m.Add(dst, isa.Imm(4*count)))
	}
	isa.Repeat(m, n, line, nil, func() {
		leftOver, numLeftOver, plane := m.Load(isa.Imm(0)), m.Load(isa.Imm(0)), m.Label("plane")
		notEmpty, next := m.Label("notEmpty"), m.Label("next")
		m.Mark(plane)
		low, high := m.Load(isa.At(sets, 0)), m.Load(isa.At(sets, 8))
		m.JumpIfNotZero(m.Or(m.Or(low, high), leftOver), notEmpty)
		m.Comment("More than half of the planes are empty.")
		for at := 0; at < 4*5*line; at += 2 * m.MaxLanes() {
			isa.StorePastCache(m, isa.At(dst, at), m.Constant(make([]uint64, m.MaxLanes()/4)...))
		}
		m.Set(dst, m.Add(dst, isa.Imm(4*5*line)))
		m.Jump(next)
		m.Mark(notEmpty)
		m.Comment("Put the plane's 81 bits after those left over. A set's first word has 63.")
		spread(m.Or(m.Shl(m.Or(low, m.Shl(high, isa.Imm(63))), numLeftOver), leftOver), 64)
		rest := m.Or(m.Shr(m.Shl(high, numLeftOver), isa.Imm(1)), m.Shr(m.Shr(low, isa.Imm(1)), m.Xor(numLeftOver, isa.Imm(63))))
		spread(rest, line)
		m.Set(leftOver, m.Shr(rest, isa.Imm(line)))
		m.Mark(next)
		m.Set(sets, m.Add(sets, isa.Imm(16)))
		m.Set(numLeftOver, m.Add(numLeftOver, isa.Imm(1)))
		m.JumpIfAbove(isa.Imm(line), numLeftOver, plane)
		m.Comment("The line of values left over.")
		spread(leftOver, line)
	})
	isa.FinishStores(m)
}
