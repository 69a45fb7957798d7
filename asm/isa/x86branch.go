package isa

import (
	"math/bits"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"
)

// jump makes a jump to its operand.
type jump func(operand.Op) (*ir.Instruction, error)

var x86Compares = map[int]form{1: x86.CMPB, 2: x86.CMPW, 4: x86.CMPL, 8: x86.CMPQ}

func (m *x86Machine) jump(op jump, to Label) { m.emit(op(operand.LabelRef(to))) }

func (m *x86Machine) Jump(to Label) { m.jump(x86.JMP, to) }

func (m *x86Machine) JumpIfZero(a Value, to Label) {
	m.testZero(a)
	m.jump(x86.JEQ, to)
}

func (m *x86Machine) JumpIfNotZero(a Value, to Label) {
	m.testZero(a)
	m.jump(x86.JNE, to)
}

func (m *x86Machine) IfZero(a, then, otherwise Value) Reg {
	// Loading a zero changes the flags, so the test comes last.
	src, d := m.regOrMem(then), m.Load(otherwise)
	m.testZero(a)
	m.emit(x86.CMOVQEQ(src, d.r))
	return d
}

func (m *x86Machine) Min(a, b Value) Reg {
	other, d := m.regOrMem(b), m.Load(a)
	m.emit(x86.CMPQ(d.r, other))
	m.emit(x86.CMOVQHI(other, d.r))
	return d
}

func (m *x86Machine) testZero(a Value) {
	if _, ok := a.(Mem); ok {
		m.compare(a, Imm(0))
		return
	}
	r := m.inReg(a)
	m.emit(x86.TESTQ(r, r))
}

func (m *x86Machine) JumpIfAny(a, b Value, to Label) {
	some, _ := m.test(a, b)
	m.jump(some, to)
}

func (m *x86Machine) JumpIfNone(a, b Value, to Label) {
	_, none := m.test(a, b)
	m.jump(none, to)
}

// test sets the flags from a & b and returns the jumps for each outcome.
func (m *x86Machine) test(a, b Value) (some, none jump) {
	a, b = immLast(a, b)
	c, constant := b.(Imm)
	mem, inMemory := a.(Mem)
	first := bits.TrailingZeros64(uint64(c)) / 8
	switch {
	case constant && inMemory && first < mem.Size && c>>(8*first) <= 0xff:
		m.emit(x86.TESTB(operand.U8(c>>(8*first)), x86Mem(mem.Plus(first))))
	case constant && fitsImm32(c):
		m.emit(x86.TESTQ(imm32(c), m.regOrMem(a)))
	case constant && c == 1<<63:
		m.testZero(Reg{m.inReg(a)}) // what sets the zero flag sets the sign flag too
		return x86.JMI, x86.JPL
	case constant && bits.OnesCount64(uint64(c)) == 1:
		m.emit(x86.BTQ(operand.U8(bits.TrailingZeros64(uint64(c))), m.inReg(a)))
		return x86.JCS, x86.JCC
	case inMemory && mem.Size == 8:
		m.emit(x86.TESTQ(m.inReg(b), x86Mem(mem)))
	default:
		m.emit(x86.TESTQ(m.inReg(a), m.regOrMem(b)))
	}
	return x86.JNE, x86.JEQ
}

func (m *x86Machine) JumpIfEqual(a, b Value, to Label) {
	m.compare(immLast(a, b))
	m.jump(x86.JEQ, to)
}

func (m *x86Machine) JumpIfAbove(a, b Value, to Label) {
	if _, ok := a.(Imm); ok {
		m.compare(b, a)
		m.jump(x86.JCS, to)
		return
	}
	m.compare(a, b)
	m.jump(x86.JHI, to)
}

func (m *x86Machine) compare(a, b Value) {
	c, constant := b.(Imm)
	mem, inMemory := a.(Mem)
	switch {
	case inMemory && constant && fitsImm32(c) && c>>(8*mem.Size-1) == 0:
		at := x86Mem(mem)
		m.emit(x86Compares[mem.Size](at, sizedImm(c, mem.Size)))
	case inMemory && mem.Size == 8:
		m.emit(x86.CMPQ(x86Mem(mem), m.inReg(b)))
	default:
		m.emit(x86.CMPQ(m.inReg(a), m.source(b)))
	}
}
