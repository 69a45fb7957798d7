// Package bitboards generates the routines over slices of package bitboard.
package bitboards

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
)

const (
	setSize   = 16 // bytes of a bitboard
	setLanes  = 8  // its 16-bit lanes
	loSquares = 63 // squares in its first word
)

// Generate writes bitboard/bitboard_GOARCH.s and its stubs under root.
func Generate(root string) error {
	return isa.Generate(root, "bitboard/bitboard", func(f *isa.File, set isa.Set) {
		f.Import(isa.Module)
		f.Import(isa.Module + "/internal/core/raymask")
		add := func(name, signature string, body func(isa.Machine)) {
			f.Function(set, name+set.Suffix(), signature, name+set.Suffix()+" is "+name+"Generic on n elements.", body)
		}
		const (
			pairs   = "func(dst, a, b *Bitboard, n int)"
			sliders = "func(dst *Bitboard, squares *shogi.Square, occupied *Bitboard, n int, rays *raymask.Square)"
		)
		add("and", pairs, combine(isa.Machine.AndWords))
		add("or", pairs, combine(isa.Machine.OrWords))
		add("andNot", pairs, combine(func(m isa.Machine, a isa.Vec, b isa.VecValue) isa.Vec {
			return m.AndNotWords(a, m.LoadLanes(b.(isa.Mem), a.Lanes()))
		}))
		add("popLowest", "func(squares *shogi.Square, sets *Bitboard, n int)", popLowest)
		add("blackLance", sliders, each(northward))
		add("whiteLance", sliders, each(southward))
		add("bishop", sliders, each(bishop))
		add("rook", sliders, each(rook))
	})
}

// combine applies op to the sets of a and b, four vectors at a time and then singly.
func combine(op func(isa.Machine, isa.Vec, isa.VecValue) isa.Vec) func(isa.Machine) {
	return func(m isa.Machine) {
		dst, a, b, n := m.Arg("dst"), m.Arg("a"), m.Arg("b"), m.Arg("n")
		cursors := []isa.Cursor{{Pointer: dst, Size: setSize}, {Pointer: a, Size: setSize}, {Pointer: b, Size: setSize}}
		loop := func(vectors, lanes int) {
			isa.Repeat(m, n, vectors*lanes/setLanes, cursors, func() {
				for i := range vectors {
					at := 2 * lanes * i
					m.StoreLanes(isa.At(dst, at), op(m, m.LoadLanes(isa.At(a, at), lanes), isa.At(b, at)))
				}
			})
		}
		loop(4, m.MaxLanes())
		loop(1, setLanes)
	}
}

// PopLowest takes the lowest square out of a set that is not empty, and returns
// it. highStart is the square of the high word's bit 0. The words are in general registers, since no instruction set can
// find a bit's index in a vector.
func PopLowest(m isa.Machine, low, high isa.Reg, highStart int) isa.Reg {
	sq := m.Add(m.Lowest(m.IfZero(low, high, low)), m.IfZero(low, isa.Imm(highStart), isa.Imm(0)))
	m.Set(high, m.IfZero(low, m.ClearLowest(high), high))
	m.Set(low, m.ClearLowest(low))
	return sq
}

func popLowest(m isa.Machine) {
	squares, sets, n := m.Arg("squares"), m.Arg("sets"), m.Arg("n")
	out, empty, next := isa.At(squares, 0).Sized(1), m.Label("empty"), m.Label("next")
	isa.Repeat(m, n, 1, []isa.Cursor{{Pointer: squares, Size: 1}, {Pointer: sets, Size: setSize}}, func() {
		low, high := m.Load(isa.At(sets, 0)), m.Load(isa.At(sets, 8))
		m.JumpIfZero(m.Or(low, high), empty)
		m.Store(out, PopLowest(m, low, high, loSquares))
		m.Store(isa.At(sets, 0), low)
		m.Store(isa.At(sets, 8), high)
		m.Mark(next)
	})
	m.Return(nil)

	m.Mark(empty)
	none := shogi.NoSquare
	m.Store(out, isa.Imm(uint8(none)))
	m.Jump(next)
}
