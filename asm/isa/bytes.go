package isa

import "github.com/mmcloughlin/avo/x86"

// Bytes are the operations on the 32 bytes of a wide vector. Only a machine that
// can shuffle so many has them: see [BytesOf].
type Bytes interface {
	// PickBytes gives, for each byte of picks, the byte of table that its low four
	// bits name within the same pair of words, or 0 if its top bit is set.
	PickBytes(table Vec, picks VecValue) Vec
	// SumBytes adds each byte to its like, and wraps around.
	SumBytes(a Vec, b VecValue) Vec
	// EqualBytes has bit i set if the two bytes i are equal.
	EqualBytes(a Vec, b VecValue) Reg
}

// BytesOf is m's operations on bytes, or nil if it has none.
func BytesOf(m Machine) Bytes {
	if bytes, ok := m.(Bytes); ok && m.MaxLanes() == 16 {
		return bytes
	}
	return nil
}

func (m *x86Machine) PickBytes(table Vec, picks VecValue) Vec {
	return m.wordwise(x86.VPSHUFB, nil, table, picks)
}

func (m *x86Machine) SumBytes(a Vec, b VecValue) Vec { return m.wordwise(x86.VPADDB, nil, a, b) }

func (m *x86Machine) EqualBytes(a Vec, b VecValue) Reg {
	d := m.newReg()
	m.emit(x86.VPMOVMSKB(m.wordwise(x86.VPCMPEQB, nil, a, b).r, resized(d.r, 4)))
	return d
}
