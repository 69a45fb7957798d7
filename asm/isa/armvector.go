package isa

import (
	"fmt"

	"github.com/mmcloughlin/avo/reg"
)

func (m *armMachine) MaxLanes() int { return 8 }

// vector emits an instruction that writes a fresh vector.
func (m *armMachine) vector(text string, inputs ...reg.Register) Vec {
	d := Vec{m.virtuals.XMM(), 8}
	m.emit(text, d.r, inputs...)
	return d
}

// lanewise is a op b on elements of the given arrangement.
func (m *armMachine) lanewise(op, arrangement string, a Vec, b VecValue) Vec {
	return m.vector(fmt.Sprintf("%s V{2}.%[2]s, V{1}.%[2]s, V{0}.%[2]s", op, arrangement), a.r, m.inVec(b))
}

func (m *armMachine) inVec(v VecValue) reg.Register {
	if mem, ok := v.(Mem); ok {
		return m.LoadLanes(mem, 8).r
	}
	return v.(Vec).r
}

// lowWord is a vector of v and a zero.
func (m *armMachine) lowWord(v Value) Vec {
	if mem, ok := v.(Mem); ok && mem.Size == 8 {
		at, inputs := m.address(mem, 8)
		return m.vector("FMOVD "+at+", F{0}", inputs...)
	}
	return m.vector("FMOVD R{1}, F{0}", m.inReg(v))
}

func (m *armMachine) LoadLanes(src Mem, lanes int) Vec {
	checkLanes(lanes, 8)
	at, inputs := m.address(src, 16)
	if len(inputs) == 2 {
		return m.vector(loadIndexed, inputs...)
	}
	return m.vector("FMOVQ "+at+", F{0}", inputs...)
}

func (m *armMachine) SplatLanes(src Mem, lanes int) Vec { return m.LoadLanes(src, lanes) }

func (m *armMachine) AddBytes(src Mem, base VecValue) Vec {
	return m.vector("VUADDW V{2}.B8, V{1}.H8, V{0}.H8", m.inVec(base), m.lowWord(src.Sized(8)).r)
}

func (m *armMachine) AddLanes(a Vec, b VecValue) Vec { return m.lanewise("VADD", "H8", a, b) }

func (m *armMachine) SetLanes(dst, v Vec) {
	m.copies[m.emit("VMOV V{1}.B16, V{0}.B16", dst.r, v.r)] = true
}

func (m *armMachine) StoreLanes(dst Mem, v Vec) {
	at, inputs := m.address(dst, 16)
	if len(inputs) == 2 {
		m.emit(storeIndexed, nil, append(inputs, v.r)...)
		return
	}
	m.emit("FMOVQ F{2}, "+at, nil, append(inputs, v.r)...)
}

func (m *armMachine) StorePairs(dst Mem, v, high Vec) {
	checkMem(dst)
	first, second := m.lanewise("VZIP1", "H8", v, high), m.lanewise("VZIP2", "H8", v, high)
	if dst.Disp%16 != 0 || dst.Disp < -1024 || dst.Disp >= 1024 {
		dst = At(m.Address(dst), 0)
	}
	m.emit(fmt.Sprintf("FSTPQ (F{2}, F{3}), %d(R{1})", dst.Disp), nil, m.indexed(dst.Base, dst).r, first.r, second.r)
}
