package isa

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"
)

func (m *x86Machine) Zeros() Vec {
	d := m.newVec(m.MaxLanes())
	if m.has.avx {
		m.emit(x86.VPXOR(d.r, d.r, d.r))
	} else {
		m.emit(x86.PXOR(d.r, d.r))
	}
	return d
}

func (m *x86Machine) SubLanes(a Vec, b VecValue) Vec { return m.wordwise(x86.VPSUBW, x86.PSUBW, a, b) }

func (m *x86Machine) MulLanes(a, b Vec) Vec { return m.wordwise(x86.VPMULLW, x86.PMULLW, a, b) }

func (m *x86Machine) MulHighLanes(a, b Vec) Vec { return m.wordwise(x86.VPMULHW, x86.PMULHW, a, b) }

func (m *x86Machine) LeastLanes(a Vec, b VecValue) Vec {
	return m.wordwise(x86.VPMINSW, x86.PMINSW, a, b)
}

func (m *x86Machine) GreatestLanes(a Vec, b VecValue) Vec {
	return m.wordwise(x86.VPMAXSW, x86.PMAXSW, a, b)
}

func (m *x86Machine) ShrLanes(a Vec, n int) Vec {
	return m.lanewise(x86.VPSRLW, x86.PSRLW, a, operand.U8(n))
}

func (m *x86Machine) PackLanes(a Vec, b VecValue) Vec {
	if m.has.avx {
		zero := m.vecSource(EveryLane(m, m.MaxLanes(), 0), a.lanes) // one register for both widths
		return m.lanewise(x86.VPMAXSB, nil, m.wordwise(x86.VPACKSSWB, nil, a, b), zero)
	}
	return m.wordwise(nil, x86.PMINUB, m.wordwise(nil, x86.PACKUSWB, a, b), EveryLane(m, a.lanes, 0x7f7f))
}

func (m *x86Machine) PackSums(a, b Vec) Vec { return m.wordwise(x86.VPACKSSDW, x86.PACKSSLW, a, b) }

func (m *x86Machine) AddSums(a Vec, b VecValue) Vec { return m.wordwise(x86.VPADDD, x86.PADDL, a, b) }

func (m *x86Machine) GreatestSums(a, b Vec) Vec {
	if m.has.avx {
		return m.wordwise(x86.VPMAXSD, nil, a, b)
	}
	return m.XorWords(m.AndWords(m.wordwise(nil, x86.PCMPGTL, a, b), m.XorWords(a, b)), b)
}

func (m *x86Machine) SplatSum(src Mem) Vec {
	if m.has.avx2 {
		return m.vex(x86.VPBROADCASTD, 16, x86Mem(src))
	}
	low := m.newVec(8)
	m.emit(x86.MOVQ(m.Load(src.Sized(4)).r, low.r))
	return m.pickDwords(low, 0, 0, 0, 0)
}

// Totals transposes as it adds. VPHADDD would be shorter, and slower.
func (m *x86Machine) Totals(a, b, c, d Vec) Vec {
	interleave := func(a, b Vec) Vec {
		low := m.wordwise(x86.VPUNPCKLDQ, x86.PUNPCKLLQ, a, b)
		return m.AddSums(m.wordwise(x86.VPUNPCKHDQ, x86.PUNPCKHLQ, a, b), low)
	}
	ab, cd := interleave(a, b), interleave(c, d)
	totals := m.AddSums(m.LowWords(ab, cd), m.HighWords(ab, cd))
	if a.lanes == 8 {
		return totals
	}
	return m.AddSums(m.LastPair(totals), m.FirstPair(totals))
}

func (m *x86Machine) PrepareInputs(bytes Vec) Inputs {
	if m.has.avx {
		return Inputs{bytes: bytes}
	}
	return Inputs{odd: m.ShrLanes(bytes, 8), even: m.AndWords(bytes, EveryLane(m, bytes.lanes, 0xff))}
}

func (m *x86Machine) DotBytes(sums Vec, inputs Inputs, weights Mem) Vec {
	if m.has.avx {
		return m.AddSums(sums, m.SumProducts(Products{first: m.wordwise(x86.VPMADDUBSW, nil, inputs.bytes, weights)}))
	}
	// Without PMADDUBSW, the even and the odd weights are widened to lanes first.
	topByte := func(v Vec) Vec { return m.lanewise(nil, x86.PSRAW, v, operand.U8(8)) }
	both := m.LoadLanes(weights, 8)
	even := topByte(m.lanewise(nil, x86.PSLLW, both, operand.U8(8)))
	sums = m.AddSums(sums, m.wordwise(nil, x86.PMADDWL, even, inputs.even))
	return m.AddSums(sums, m.wordwise(nil, x86.PMADDWL, topByte(both), inputs.odd))
}

func (m *x86Machine) NoProducts() Products { return Products{first: m.Zeros()} }

// AddProducts gains nothing by lanes on SSE2, so there the products are sums already.
func (m *x86Machine) AddProducts(p Products, inputs Inputs, weights Mem) {
	if m.has.avx {
		m.SetLanes(p.first, m.AddLanes(p.first, m.wordwise(x86.VPMADDUBSW, nil, inputs.bytes, weights)))
	} else {
		m.SetLanes(p.first, m.DotBytes(p.first, inputs, weights))
	}
}

func (m *x86Machine) SumProducts(p Products) Vec {
	if m.has.avx {
		return m.wordwise(x86.VPMADDWD, nil, p.first, EveryLane(m, p.first.lanes, 1))
	}
	return p.first
}
