package isa

import (
	"fmt"
	"iter"
)

func (m *armMachine) Constant(words ...uint64) Vec {
	checkLanes(4*len(words), 8)
	return m.constant(words, func() Vec {
		// Loading from a symbol would take the assembler's own register.
		d := m.SplatWord(m.Load(Imm(words[0])), 8)
		if words[1] != words[0] {
			m.emit("VMOV R{1}, V{0}.D[1]", d.r, m.Load(Imm(words[1])).r, d.r)
		}
		return d
	})
}

func (m *armMachine) SplatWord(v Value, lanes int) Vec {
	checkLanes(lanes, 8)
	return m.vector("VDUP R{1}, V{0}.D2", m.inReg(v))
}

func (m *armMachine) SplatPair(src Mem, lanes int) Vec { return m.LoadLanes(src, lanes) }

func (m *armMachine) FirstPair(a Vec) Vec {
	d := Vec{m.virtuals.XMM(), 8}
	m.SetLanes(d, a)
	return d
}

func (m *armMachine) LastPair(a Vec) Vec { return m.FirstPair(a) }

func (m *armMachine) SplitPair(a Vec) (low, high Reg) {
	return m.into("VMOV V{1}.D[0], R{0}", a.r), m.into("VMOV V{1}.D[1], R{0}", a.r)
}

func (m *armMachine) AndWords(a Vec, b VecValue) Vec { return m.lanewise("VAND", "B16", a, b) }

func (m *armMachine) AndNotWords(a VecValue, b Vec) Vec { return m.vector(clearBits, m.inVec(a), b.r) }

func (m *armMachine) OrWords(a Vec, b VecValue) Vec { return m.lanewise("VORR", "B16", a, b) }

func (m *armMachine) XorWords(a Vec, b VecValue) Vec { return m.lanewise("VEOR", "B16", a, b) }

func (m *armMachine) AddWords(a Vec, b VecValue) Vec { return m.lanewise("VADD", "D2", a, b) }

func (m *armMachine) ShlWords(a Vec, n int) Vec {
	checkShift(Imm(n))
	return m.vector(fmt.Sprintf("VSHL $%d, V{1}.D2, V{0}.D2", n), a.r)
}

func (m *armMachine) ShrWords(a Vec, n int) Vec {
	checkShift(Imm(n))
	return m.vector(fmt.Sprintf("VUSHR $%d, V{1}.D2, V{0}.D2", n), a.r)
}

func (m *armMachine) ZeroWords(a Vec) Vec { return m.vector(wordsAreZero, a.r) }

func (m *armMachine) LowWords(a, b Vec) Vec { return m.lanewise("VZIP1", "D2", a, b) }

func (m *armMachine) HighWords(a, b Vec) Vec { return m.lanewise("VZIP2", "D2", a, b) }

func (m *armMachine) shuffle(a, order Vec) Vec {
	return m.vector("VTBL V{2}.B16, [V{1}.B16], V{0}.B16", a.r, order.r)
}

func (m *armMachine) ReverseBytes(a Vec) Vec { return m.shuffle(a, reversal(m, 8)) }

func (m *armMachine) SpreadBits(v Value, count, size int) iter.Seq[Vec] {
	word := m.SplatWord(v, 8)
	var half Vec // the 32 bits that hold the current ones, in every element
	return spread(count, size, 8, func(from, lanes int) Vec {
		own := ownBits(m, lanes, from, size)
		if size == 1 {
			return m.lanewise("VCMTST", "B16", m.shuffle(word, holders(m, lanes, from)), own)
		}
		if from%32 == 0 {
			half = m.vector(fmt.Sprintf("VDUP V{1}.S[%d], V{0}.S4", from/32), word.r)
		}
		return m.lanewise("VCMTST", "S4", half, own)
	})
}
