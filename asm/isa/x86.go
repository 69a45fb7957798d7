package isa

import (
	"math"
	"math/bits"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

// x86Machine is AVX2 and SSE2. An operation that overwrites an operand is
// emitted as a copy and the operation; allocation removes most of the copies.
type x86Machine struct {
	*function
	has x86Capabilities
}

// form makes an instruction of two operands, the destination last.
type form func(src, dst operand.Op) (*ir.Instruction, error)

// anyForm makes an instruction whose number of operands varies.
type anyForm func(...operand.Op) (*ir.Instruction, error)

func twoOperands(op anyForm) form {
	return func(src, dst operand.Op) (*ir.Instruction, error) { return op(src, dst) }
}

// Loads that zero-extend, and stores, by size.
var (
	x86Loads  = map[int]form{1: x86.MOVBQZX, 2: x86.MOVWQZX, 4: x86.MOVLQZX, 8: x86.MOVQ}
	x86Stores = map[int]form{1: x86.MOVB, 2: x86.MOVW, 4: x86.MOVL, 8: x86.MOVQ}
)

// built checks an instruction from one of Avo's constructors. No instruction
// here keeps part of its destination, so each output counts as written whole.
func built(i *ir.Instruction, err error) *ir.Instruction {
	check(err)
	for n, out := range i.Outputs {
		if r, ok := out.(reg.Virtual); ok && r.Kind() == reg.KindGP {
			i.Outputs[n] = resized(r, 8)
		} else if ok {
			i.Outputs[n] = resized(r, 32)
		}
	}
	return i
}

func (m *x86Machine) emit(i *ir.Instruction, err error) *ir.Instruction {
	m.AddInstruction(built(i, err))
	return i
}

// resized is the low size bytes of a virtual register.
func resized(r reg.Register, size int) reg.Register {
	return reg.NewVirtual(r.ID().Index(), r.Kind(), reg.Spec(2*size-1))
}

func x86Mem(m Mem) operand.Mem {
	checkMem(m)
	return operand.Mem{Base: m.Base.r, Index: m.Index.r, Scale: uint8(m.Scale), Disp: m.Disp}
}

func fitsImm32(v Imm) bool { return int64(v) == int64(int32(v)) }

func imm32(v Imm) operand.Op {
	if int64(v) < 0 {
		return operand.I32(v)
	}
	return operand.U32(v)
}

// inReg is v in a register that must not be changed.
func (m *x86Machine) inReg(v Value) reg.Register {
	if r, ok := v.(Reg); ok && r.r != nil {
		return r.r
	}
	return m.Load(v).r
}

// regOrMem is v as a register or a word of memory.
func (m *x86Machine) regOrMem(v Value) operand.Op {
	if mem, ok := v.(Mem); ok && mem.Size == 8 {
		return x86Mem(mem)
	}
	return m.inReg(v)
}

// source is v as a register, a word of memory or a 32-bit constant.
func (m *x86Machine) source(v Value) operand.Op {
	if c, ok := v.(Imm); ok && fitsImm32(c) {
		return imm32(c)
	}
	return m.regOrMem(v)
}

// into emits an instruction that writes a fresh register.
func (m *x86Machine) into(op form, src operand.Op) Reg {
	d := m.newReg()
	m.emit(op(src, d.r))
	return d
}

// into3 is into for an instruction with two sources.
func (m *x86Machine) into3(op func(a, b, dst operand.Op) (*ir.Instruction, error), a, b operand.Op) Reg {
	d := m.newReg()
	m.emit(op(a, b, d.r))
	return d
}

// update applies op to a copy of a.
func (m *x86Machine) update(op form, a Value, src operand.Op) Reg {
	d := m.Load(a)
	m.emit(op(src, d.r))
	return d
}

// commute is a op b where the order does not matter. Which operand is
// overwritten is settled by chooseDestinations.
func (m *x86Machine) commute(op form, a, b Value) Reg {
	a, b = immLast(a, b)
	if mem, ok := a.(Mem); ok && mem.Size == 8 {
		if _, ok := b.(Imm); !ok {
			a, b = b, a
		}
	}
	src := m.source(b)
	return m.update(op, Reg{m.inReg(a)}, src)
}

func (m *x86Machine) Arg(name string) Reg {
	at, size := m.param(name)
	return m.into(x86Loads[size], at)
}

func (m *x86Machine) Return(v Value) {
	if at, size := m.result(v); size > 0 {
		m.store(at, size, v)
	}
	m.emit(x86.RET())
}

func (m *x86Machine) Load(v Value) Reg {
	d := m.newReg()
	m.Set(d, v)
	return d
}

func (m *x86Machine) LoadSigned(src Mem) Reg { return m.into(x86.MOVLQSX, x86Mem(src)) }

func (m *x86Machine) Set(dst Reg, v Value) {
	if dst.r == nil || v == nil || v == (Reg{}) {
		refuse("an operand is missing")
	}
	switch v := v.(type) {
	case Reg:
		m.copies[m.emit(x86.MOVQ(v.r, dst.r))] = true
	case Mem:
		at := x86Mem(v)
		m.emit(x86Loads[v.Size](at, dst.r))
	case Imm:
		low := resized(dst.r, 4)
		switch {
		case v == 0:
			m.emit(x86.XORL(low, low))
		case v <= math.MaxUint32:
			m.emit(x86.MOVL(operand.U32(v), low))
		case fitsImm32(v):
			m.emit(x86.MOVQ(imm32(v), dst.r))
		default:
			m.emit(x86.MOVQ(operand.U64(v), dst.r))
		}
	}
}

func (m *x86Machine) Store(dst Mem, v Value) { m.store(x86Mem(dst), dst.Size, v) }

func (m *x86Machine) store(at operand.Mem, size int, v Value) {
	if c, ok := v.(Imm); ok && (size < 8 || fitsImm32(c)) {
		m.emit(x86Stores[size](sizedImm(c, size), at))
		return
	}
	m.emit(x86Stores[size](resized(m.inReg(v), size), at))
}

func sizedImm(c Imm, size int) operand.Op {
	return map[int]operand.Op{1: operand.U8(c), 2: operand.U16(c), 4: operand.U32(c), 8: imm32(c)}[size]
}

func (m *x86Machine) Address(at Mem) Reg {
	if at.Disp == 0 && at.Index.r == nil && at.Base.r != reg.StackPointer {
		return m.Load(at.Base)
	}
	return m.into(x86.LEAQ, x86Mem(at))
}

func (m *x86Machine) Prefetch(at Mem) { m.emit(x86.PREFETCHT0(x86Mem(at))) }

func (m *x86Machine) And(a, b Value) Reg {
	a, b = immLast(a, b)
	switch b {
	case Imm(math.MaxUint8):
		return m.low(a, 1)
	case Imm(math.MaxUint16):
		return m.low(a, 2)
	case Imm(math.MaxUint32):
		return m.low(a, 4)
	}
	return m.commute(x86.ANDQ, a, b)
}

// low is the low size bytes of a.
func (m *x86Machine) low(a Value, size int) Reg {
	if mem, ok := a.(Mem); ok {
		return m.Load(mem.Sized(min(size, mem.Size)))
	}
	src, d := resized(m.inReg(a), size), m.newReg()
	op := map[int]form{1: x86.MOVBLZX, 2: x86.MOVWLZX, 4: x86.MOVL}[size]
	m.emit(op(src, resized(d.r, 4)))
	return d
}

func (m *x86Machine) AndNot(a, b Value) Reg {
	if c, ok := b.(Imm); ok {
		return m.And(a, ^c)
	}
	if m.has.bmi1 {
		return m.into3(x86.ANDNQ, m.regOrMem(a), m.inReg(b))
	}
	not := m.Load(b)
	m.emit(x86.NOTQ(not.r))
	return m.And(not, a)
}

func (m *x86Machine) Or(a, b Value) Reg { return m.unlessZero(x86.ORQ, a, b) }

func (m *x86Machine) Xor(a, b Value) Reg { return m.unlessZero(x86.XORQ, a, b) }

func (m *x86Machine) Add(a, b Value) Reg { return m.unlessZero(x86.ADDQ, a, b) }

// unlessZero is commute for an operation that zero leaves alone.
func (m *x86Machine) unlessZero(op form, a, b Value) Reg {
	if a, b = immLast(a, b); b == Imm(0) {
		return m.Load(a)
	}
	return m.commute(op, a, b)
}

func (m *x86Machine) Sub(a, b Value) Reg {
	if c, ok := b.(Imm); ok {
		return m.Add(a, -c)
	}
	if a == Imm(0) {
		d := m.Load(b)
		m.emit(x86.NEGQ(d.r))
		return d
	}
	return m.update(x86.SUBQ, a, m.source(b))
}

func (m *x86Machine) Mul(a, b Value) Reg {
	a, b = immLast(a, b)
	switch c, ok := b.(Imm); {
	case !ok:
	case bits.OnesCount64(uint64(c)) == 1:
		return m.Shl(a, Imm(bits.TrailingZeros64(uint64(c))))
	case c == 3 || c == 5 || c == 9:
		r := Reg{m.inReg(a)}
		return m.Address(At(r, 0).Indexed(r, int(c-1)))
	case fitsImm32(c):
		return m.into3(x86.IMUL3Q, imm32(c), m.regOrMem(a))
	default:
		b = m.Load(c)
	}
	if _, ok := a.(Imm); ok {
		return m.Mul(b, a)
	}
	return m.commute(twoOperands(x86.IMULQ), a, b)
}

func (m *x86Machine) Shl(a, n Value) Reg { return m.shift(twoOperands(x86.SHLQ), x86.SHLXQ, a, n) }

func (m *x86Machine) Shr(a, n Value) Reg { return m.shift(twoOperands(x86.SHRQ), x86.SHRXQ, a, n) }

func (m *x86Machine) shift(legacy form, bmi func(n, a, dst operand.Op) (*ir.Instruction, error), a, n Value) Reg {
	if c, ok := n.(Imm); ok {
		if checkShift(c); c == 0 {
			return m.Load(a)
		}
		return m.update(legacy, a, operand.U8(c))
	}
	if m.has.bmi2 {
		return m.into3(bmi, m.inReg(n), m.regOrMem(a))
	}
	d := m.Load(a)
	m.Set(Reg{reg.RCX}, n)
	m.emit(legacy(reg.CL, d.r))
	return d
}

func (m *x86Machine) Field(a Value, from, width int) Reg {
	checkField(from, width)
	if narrow, ok := fieldInMemory(a, from, width); ok {
		return m.Load(narrow)
	}
	mask := Imm(1)<<width - 1
	mem, inMemory := a.(Mem)
	switch {
	case from+width == 64 || inMemory && from+width >= 8*mem.Size:
		return m.Shr(a, Imm(from))
	case from > 0 && m.has.bmi2:
		return m.And(m.into3(x86.RORXQ, operand.U8(from), m.regOrMem(a)), mask)
	}
	return m.And(m.Shr(a, Imm(from)), mask)
}

func (m *x86Machine) Lowest(a Value) Reg {
	if m.has.bmi1 {
		return m.into(x86.TZCNTQ, m.regOrMem(a))
	}
	src, d := m.regOrMem(a), m.newReg()
	m.emit(x86.BSFQ(src, d.r)).Inputs = []operand.Op{src} // d would be kept only for zero
	return d
}

func (m *x86Machine) ClearLowest(a Value) Reg {
	if m.has.bmi1 {
		return m.into(x86.BLSRQ, m.regOrMem(a))
	}
	r := Reg{m.inReg(a)}
	return m.And(r, m.Address(At(r, -1)))
}

func (m *x86Machine) QuickCount() bool { return m.has.popcnt }

func (m *x86Machine) Count(a Value) Reg {
	if m.has.popcnt {
		return m.into(x86.POPCNTQ, m.regOrMem(a))
	}
	const everyByte = 0x0101010101010101
	x := m.Load(a)
	x = m.Sub(x, m.And(m.Shr(x, Imm(1)), Imm(0x55*everyByte)))
	pairs := m.Load(Imm(0x33 * everyByte))
	high := m.And(m.Shr(x, Imm(2)), pairs)
	x = m.Add(m.And(x, pairs), high)
	x = m.And(m.Add(x, m.Shr(x, Imm(4))), Imm(0x0f*everyByte))
	return m.Shr(m.Mul(x, Imm(everyByte)), Imm(56))
}

func (m *x86Machine) Gather(a Value, pext, mask, magic Mem, width int) Reg {
	if m.has.bmi2 {
		return m.into3(x86.PEXTQ, m.regOrMem(pext), m.inReg(a))
	}
	return gatherByMagic(m, a, mask, magic, width)
}
