package isa

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"
)

func (m *x86Machine) MaxLanes() int {
	if m.has.avx2 {
		return 16
	}
	return 8
}

func (m *x86Machine) newVec(lanes int) Vec {
	checkLanes(lanes, m.MaxLanes())
	return Vec{resized(m.virtuals.XMM(), 2*lanes), lanes}
}

// vex emits an AVX instruction that writes a fresh vector.
func (m *x86Machine) vex(op anyForm, lanes int, sources ...operand.Op) Vec {
	d := m.newVec(lanes)
	m.emit(op(append(sources, d.r)...))
	return d
}

// vecSource is v as an operand. Legacy SSE would fault on unaligned memory.
func (m *x86Machine) vecSource(v VecValue, lanes int) operand.Op {
	mem, inMemory := v.(Mem)
	switch {
	case !inMemory:
		return resized(v.(Vec).r, 2*lanes)
	case m.has.avx:
		return x86Mem(mem)
	}
	return m.LoadLanes(mem, lanes).r
}

// lanewise is a op b, by whichever of the two instructions the set has.
func (m *x86Machine) lanewise(vex anyForm, legacy form, a Vec, b operand.Op) Vec {
	if m.has.avx {
		return m.vex(vex, a.lanes, b, a.r)
	}
	d := m.newVec(a.lanes)
	m.SetLanes(d, a)
	m.emit(legacy(b, d.r))
	return d
}

func (m *x86Machine) moveUnaligned(src, dst operand.Op) {
	if m.has.avx {
		m.emit(x86.VMOVDQU(src, dst))
	} else {
		m.emit(x86.MOVOU(src, dst))
	}
}

func (m *x86Machine) LoadLanes(src Mem, lanes int) Vec {
	d := m.newVec(lanes)
	m.moveUnaligned(x86Mem(src), d.r)
	return d
}

func (m *x86Machine) SplatLanes(src Mem, lanes int) Vec {
	if lanes == 8 {
		return m.LoadLanes(src, lanes)
	}
	d := m.newVec(lanes)
	m.emit(x86.VBROADCASTI128(x86Mem(src), d.r))
	return d
}

func (m *x86Machine) AddBytes(src Mem, base VecValue) Vec {
	wide := m.newVec(8)
	if m.has.avx {
		m.emit(x86.VPMOVZXBW(x86Mem(src), wide.r))
	} else {
		m.emit(x86.MOVQ(x86Mem(src), wide.r))
		m.emit(x86.PUNPCKLBW(m.Constant(0, 0).r, wide.r))
	}
	return m.lanewise(x86.VPADDW, x86.PADDW, wide, m.vecSource(base, 8))
}

func (m *x86Machine) AddLanes(a Vec, b VecValue) Vec {
	return m.wordwise(x86.VPADDW, x86.PADDW, a, b)
}

func (m *x86Machine) SetLanes(dst, v Vec) {
	checkSameLanes(dst, v)
	if m.has.avx {
		m.copies[m.emit(x86.VMOVDQA(v.r, dst.r))] = true
	} else {
		m.copies[m.emit(x86.MOVO(v.r, dst.r))] = true
	}
}

func (m *x86Machine) StoreLanes(dst Mem, v Vec) { m.moveUnaligned(v.r, x86Mem(dst)) }

func (m *x86Machine) StorePairs(dst Mem, v, high Vec) {
	if high.lanes != m.MaxLanes() {
		refuse("StorePairs: high has %d lanes", high.lanes)
	}
	if v.lanes < high.lanes {
		const oddLanes = 0xaa
		pairs := m.vex(x86.VPMOVZXWD, 16, v.r)
		m.emit(x86.VPBLENDW(operand.U8(oddLanes), high.r, pairs.r, pairs.r))
		m.StoreLanes(dst, pairs)
		return
	}
	if v.lanes == 16 {
		const swapMiddle = 0xd8 // because unpacking stays within each half
		v = m.vex(x86.VPERMQ, 16, operand.U8(swapMiddle), v.r)
	}
	m.StoreLanes(dst, m.lanewise(x86.VPUNPCKLWD, x86.PUNPCKLWL, v, high.r))
	m.StoreLanes(dst.Plus(2*v.lanes), m.lanewise(x86.VPUNPCKHWD, x86.PUNPCKHWL, v, high.r))
}
