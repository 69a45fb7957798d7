package isa

import (
	"fmt"

	"github.com/mmcloughlin/avo/reg"
)

// changed emits an instruction that keeps part of its destination, on a copy of a.
func (m *armMachine) changed(text string, a Vec, inputs ...reg.Register) Vec {
	d := m.FirstPair(a)
	m.emit(text, d.r, append(inputs, d.r)...)
	return d
}

func (m *armMachine) Zeros() Vec { return m.FirstPair(EveryLane(m, 8, 0)) }

func (m *armMachine) SubLanes(a Vec, b VecValue) Vec { return m.lanewise("VSUB", "H8", a, b) }

func (m *armMachine) MulLanes(a, b Vec) Vec { return m.vector(mulLanes, a.r, b.r) }

func (m *armMachine) MulHighLanes(a, b Vec) Vec {
	return m.lanewise("VUZP2", "H8", m.vector(mulFirstLanes, a.r, b.r), m.vector(mulLastLanes, a.r, b.r))
}

func (m *armMachine) LeastLanes(a Vec, b VecValue) Vec { return m.vector(leastLanes, a.r, m.inVec(b)) }

func (m *armMachine) GreatestLanes(a Vec, b VecValue) Vec {
	return m.vector(greatestLanes, a.r, m.inVec(b))
}

func (m *armMachine) ShrLanes(a Vec, n int) Vec {
	return m.vector(fmt.Sprintf("VUSHR $%d, V{1}.H8, V{0}.H8", n), a.r)
}

func (m *armMachine) PackLanes(a Vec, b VecValue) Vec {
	bytes := m.changed(packLastLanes, m.vector(packFirstLanes, a.r), m.inVec(b))
	return m.lanewise("VUMIN", "B16", bytes, EveryLane(m, 8, 0x7f7f))
}

func (m *armMachine) PackSums(a, b Vec) Vec {
	return m.changed(packLastSums, m.vector(packFirstSums, a.r), b.r)
}

func (m *armMachine) AddSums(a Vec, b VecValue) Vec { return m.lanewise("VADD", "S4", a, b) }

func (m *armMachine) GreatestSums(a, b Vec) Vec { return m.vector(greatestSums, a.r, b.r) }

func (m *armMachine) SplatSum(src Mem) Vec {
	return m.vector("VDUP R{1}, V{0}.S4", m.Load(src.Sized(4)).r)
}

func (m *armMachine) Totals(a, b, c, d Vec) Vec {
	return m.lanewise("VADDP", "S4", m.lanewise("VADDP", "S4", a, b), m.lanewise("VADDP", "S4", c, d))
}

func (m *armMachine) PrepareInputs(bytes Vec) Inputs { return Inputs{bytes: bytes} }

// DotBytes does without SDOT, which ARMv8.0 lacks. Inputs under 128 can be
// multiplied as signed bytes.
func (m *armMachine) DotBytes(sums Vec, inputs Inputs, weights Mem) Vec {
	x, w := inputs.bytes.r, m.inVec(weights)
	pairs := m.lanewise("VADDP", "H8", m.vector(mulFirstBytes, x, w), m.vector(mulLastBytes, x, w))
	return m.changed(addLanePairs, sums, pairs.r)
}

func (m *armMachine) NoProducts() Products { return Products{m.Zeros(), m.Zeros()} }

func (m *armMachine) AddProducts(p Products, inputs Inputs, weights Mem) {
	x, w := inputs.bytes.r, m.inVec(weights)
	m.SetLanes(p.first, m.changed(mulAddFirstBytes, p.first, x, w))
	m.SetLanes(p.last, m.changed(mulAddLastBytes, p.last, x, w))
}

func (m *armMachine) SumProducts(p Products) Vec {
	return m.lanewise("VADDP", "S4", m.vector(sumLanePairs, p.first.r), m.vector(sumLanePairs, p.last.r))
}
