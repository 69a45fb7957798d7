package isa

import (
	"iter"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"
)

func (m *x86Machine) Constant(words ...uint64) Vec {
	return m.constant(words, func() Vec {
		d := m.newVec(4 * len(words))
		switch zero := slices.Max(words) == 0; {
		case zero && m.has.avx:
			m.emit(x86.VPXOR(d.r, d.r, d.r))
		case zero:
			m.emit(x86.PXOR(d.r, d.r))
		default:
			if m.data == nil {
				m.data = ir.NewStaticGlobal(m.Name + "Constants")
				m.data.Attributes = attr.RODATA | attr.NOPTR
			}
			m.moveUnaligned(m.data.Base().Offset(m.data.Size), d.r)
			for _, word := range words {
				m.data.Append(operand.U64(word))
			}
		}
		return d
	})
}

// pick emits a shuffle by a constant, which leaves its source alone in both sets.
func (m *x86Machine) pick(vex anyForm, legacy func(order, src, dst operand.Op) (*ir.Instruction, error), a Vec, order ...int) Vec {
	code := operand.U8(order[0] | order[1]<<2 | order[2]<<4 | order[3]<<6)
	if m.has.avx {
		return m.vex(vex, a.lanes, code, a.r)
	}
	d := m.newVec(a.lanes)
	m.emit(legacy(code, a.r, d.r)).Inputs = []operand.Op{a.r} // Avo has some of them read d
	return d
}

func (m *x86Machine) pickDwords(a Vec, order ...int) Vec {
	return m.pick(x86.VPSHUFD, x86.PSHUFD, a, order...)
}

func (m *x86Machine) SplatWord(v Value, lanes int) Vec {
	src, low := m.regOrMem(v), m.newVec(8)
	if !m.has.avx2 {
		checkLanes(lanes, 8)
		m.emit(x86.MOVQ(src, low.r))
		return m.pickDwords(low, 0, 1, 0, 1)
	}
	if !operand.IsMem(src) {
		m.emit(x86.VMOVQ(src, low.r))
		src = low.r
	}
	return m.vex(x86.VPBROADCASTQ, lanes, src)
}

func (m *x86Machine) SplatPair(src Mem, lanes int) Vec { return m.SplatLanes(src, lanes) }

func (m *x86Machine) FirstPair(a Vec) Vec {
	d := m.newVec(8)
	m.SetLanes(d, Vec{resized(a.r, 16), 8})
	return d
}

func (m *x86Machine) LastPair(a Vec) Vec {
	if a.lanes == 8 {
		return m.FirstPair(a)
	}
	d := m.newVec(8)
	m.emit(x86.VEXTRACTI128(operand.U8(1), a.r, d.r))
	return d
}

func (m *x86Machine) SplitPair(a Vec) (low, high Reg) {
	a = m.FirstPair(a)
	if !m.has.avx {
		return m.into(x86.MOVQ, a.r), m.into(x86.MOVQ, m.pickDwords(a, 2, 3, 2, 3).r)
	}
	return m.into(x86.VMOVQ, a.r), m.into3(x86.VPEXTRQ, operand.U8(1), a.r)
}

func (m *x86Machine) wordwise(vex anyForm, legacy form, a Vec, b VecValue) Vec {
	checkSameLanes(a, b)
	return m.lanewise(vex, legacy, a, m.vecSource(b, a.lanes))
}

// anyOperands lets an instruction of three operands stand as an anyForm.
func anyOperands(op func(a, b, dst operand.Op) (*ir.Instruction, error)) anyForm {
	return func(ops ...operand.Op) (*ir.Instruction, error) { return op(ops[0], ops[1], ops[2]) }
}

func (m *x86Machine) AndWords(a Vec, b VecValue) Vec {
	return m.wordwise(anyOperands(x86.VPAND), x86.PAND, a, b)
}

func (m *x86Machine) AndNotWords(a VecValue, b Vec) Vec {
	return m.wordwise(anyOperands(x86.VPANDN), x86.PANDN, b, a)
}

func (m *x86Machine) OrWords(a Vec, b VecValue) Vec {
	return m.wordwise(anyOperands(x86.VPOR), x86.POR, a, b)
}

func (m *x86Machine) XorWords(a Vec, b VecValue) Vec {
	return m.wordwise(anyOperands(x86.VPXOR), x86.PXOR, a, b)
}

func (m *x86Machine) AddWords(a Vec, b VecValue) Vec { return m.wordwise(x86.VPADDQ, x86.PADDQ, a, b) }

func (m *x86Machine) ShlWords(a Vec, n int) Vec {
	checkShift(Imm(n))
	return m.lanewise(x86.VPSLLQ, x86.PSLLQ, a, operand.U8(n))
}

func (m *x86Machine) ShrWords(a Vec, n int) Vec {
	checkShift(Imm(n))
	return m.lanewise(x86.VPSRLQ, x86.PSRLQ, a, operand.U8(n))
}

func (m *x86Machine) ZeroWords(a Vec) Vec {
	zero := repeated(m, a.lanes, 0, 0)
	if m.has.avx {
		return m.vex(x86.VPCMPEQQ, a.lanes, zero.r, a.r)
	}
	halves := m.wordwise(nil, x86.PCMPEQL, a, zero)
	return m.AndWords(halves, m.pickDwords(halves, 1, 0, 3, 2))
}

func (m *x86Machine) LowWords(a, b Vec) Vec { return m.wordwise(x86.VPUNPCKLQDQ, x86.PUNPCKLQDQ, a, b) }

func (m *x86Machine) HighWords(a, b Vec) Vec {
	return m.wordwise(x86.VPUNPCKHQDQ, x86.PUNPCKHQDQ, a, b)
}

func (m *x86Machine) ReverseBytes(a Vec) Vec {
	if m.has.avx {
		return m.vex(x86.VPSHUFB, a.lanes, reversal(m, a.lanes).r, a.r)
	}
	a = m.pickDwords(a, 2, 3, 0, 1)
	a = m.pick(nil, x86.PSHUFLW, a, 3, 2, 1, 0)
	a = m.pick(nil, x86.PSHUFHW, a, 3, 2, 1, 0)
	return m.OrWords(m.lanewise(nil, x86.PSLLW, a, operand.U8(8)), m.lanewise(nil, x86.PSRLW, a, operand.U8(8)))
}

func (m *x86Machine) SpreadBits(v Value, count, size int) iter.Seq[Vec] {
	word := m.SplatWord(v, m.MaxLanes())
	if size == 1 && !m.has.avx {
		word = m.wordwise(nil, x86.PUNPCKLBW, word, word)
	}
	var half Vec // what comes of the 32 bits that hold the current ones
	return spread(count, size, m.MaxLanes(), func(from, lanes int) Vec {
		own, n := ownBits(m, lanes, from, size), from/32
		if size == 4 {
			if from%32 == 0 {
				half = m.pickDwords(word, n, n, n, n)
			}
			return m.wordwise(x86.VPCMPEQD, x86.PCMPEQL, m.AndWords(half, own), own)
		}
		var held Vec
		if m.has.avx {
			held = m.vex(x86.VPSHUFB, lanes, holders(m, lanes, from).r, resized(word.r, 2*lanes))
		} else {
			if from%32 == 0 {
				half = m.wordwise(nil, []form{x86.PUNPCKLWL, x86.PUNPCKHWL}[n], word, word)
			}
			n = from % 32 / 8
			held = m.pickDwords(half, n, n, n+1, n+1)
		}
		return m.wordwise(x86.VPCMPEQB, x86.PCMPEQB, m.AndWords(held, own), own)
	})
}
