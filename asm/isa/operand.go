package isa

import "github.com/mmcloughlin/avo/reg"

// Value is a 64-bit operand: a Reg, an Imm or a Mem.
type Value interface{ value() }

// VecValue is a vector operand: a Vec or a Mem.
type VecValue interface{ vecValue() }

// Reg is a general register. The zero Reg is no register.
type Reg struct{ r reg.Register }

// Vec is a vector register.
type Vec struct {
	r     reg.Register
	lanes int
}

// Lanes is how many 16-bit lanes v has.
func (v Vec) Lanes() int { return v.lanes }

// Imm is a constant of any size.
type Imm uint64

// Label is a place in a function.
type Label string

// Mem is the memory at Base + Index*Scale + Disp. As a Value it is Size bytes
// there, zero-extended.
type Mem struct {
	Base  Reg
	Index Reg
	Scale int // 1, 2, 4 or 8
	Disp  int
	Size  int // 1, 2, 4 or 8
}

// At is the word at base + disp.
func At(base Reg, disp int) Mem { return Mem{Base: base, Disp: disp, Size: 8} }

// Plus is m moved by disp bytes.
func (m Mem) Plus(disp int) Mem {
	m.Disp += disp
	return m
}

// Indexed is m moved by index*scale bytes.
func (m Mem) Indexed(index Reg, scale int) Mem {
	m.Index, m.Scale = index, scale
	return m
}

// Sized is the size bytes at m.
func (m Mem) Sized(size int) Mem {
	m.Size = size
	return m
}

func (Reg) value()    {}
func (Imm) value()    {}
func (Mem) value()    {}
func (Vec) vecValue() {}
func (Mem) vecValue() {}
