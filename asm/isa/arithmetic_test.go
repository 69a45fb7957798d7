package isa

import "math"

// signed is element i, of size bytes, of v with its sign.
func (m *model) signed(v VecValue, size, i int) int64 {
	return int64(m.element(v, size, i)<<(64-8*size)) >> (64 - 8*size)
}

func (m *model) elementwise(size int, a Vec, b VecValue, op func(x, y int64) int64) Vec {
	return m.vector(a.lanes, size, func(i int) uint64 { return uint64(op(m.signed(a, size, i), m.signed(b, size, i))) })
}

func (m *model) Zeros() Vec { return m.vector(m.maxLanes, 4, func(int) uint64 { return 0 }) }

func (m *model) SubLanes(a Vec, b VecValue) Vec {
	return m.elementwise(2, a, b, func(x, y int64) int64 { return x - y })
}

func (m *model) MulLanes(a, b Vec) Vec {
	return m.elementwise(2, a, b, func(x, y int64) int64 { return x * y })
}

func (m *model) MulHighLanes(a, b Vec) Vec {
	return m.elementwise(2, a, b, func(x, y int64) int64 { return x * y >> 16 })
}

func (m *model) LeastLanes(a Vec, b VecValue) Vec {
	return m.elementwise(2, a, b, func(x, y int64) int64 { return min(x, y) })
}

func (m *model) GreatestLanes(a Vec, b VecValue) Vec {
	return m.elementwise(2, a, b, func(x, y int64) int64 { return max(x, y) })
}

func (m *model) ShrLanes(a Vec, n int) Vec {
	return m.vector(a.lanes, 2, func(i int) uint64 { return m.element(a, 2, i) >> n })
}

func (m *model) AddSums(a Vec, b VecValue) Vec {
	return m.elementwise(4, a, b, func(x, y int64) int64 { return x + y })
}

func (m *model) GreatestSums(a, b Vec) Vec {
	return m.elementwise(4, a, b, func(x, y int64) int64 { return max(x, y) })
}

// pack clamps elements of twice the size, and halves them.
func (m *model) pack(size int, a Vec, b VecValue, low, high int64) Vec {
	each := 8 / size // that a source gives to 16 bytes of the result
	return m.vector(a.lanes, size, func(i int) uint64 {
		source := []VecValue{a, b}[i/each%2]
		return uint64(min(max(m.signed(source, 2*size, i/(2*each)*each+i%each), low), high))
	})
}

func (m *model) PackLanes(a Vec, b VecValue) Vec { return m.pack(1, a, b, 0, 127) }

func (m *model) PackSums(a, b Vec) Vec { return m.pack(2, a, b, math.MinInt16, math.MaxInt16) }

func (m *model) SplatSum(src Mem) Vec {
	return m.vector(m.maxLanes, 4, func(int) uint64 { return m.element(src, 4, 0) })
}

func (m *model) Totals(a, b, c, d Vec) Vec {
	return m.vector(8, 4, func(i int) (total uint64) {
		for j := range a.lanes / 2 {
			total += m.element([]Vec{a, b, c, d}[i], 4, j)
		}
		return total
	})
}

func (m *model) PrepareInputs(bytes Vec) Inputs { return Inputs{bytes: bytes} }

func (m *model) DotBytes(sums Vec, inputs Inputs, weights Mem) Vec {
	return m.vector(sums.lanes, 4, func(i int) uint64 {
		sum := m.signed(sums, 4, i)
		for j := 4 * i; j < 4*i+4; j++ {
			sum += m.signed(inputs.bytes, 1, j) * m.signed(weights, 1, j)
		}
		return uint64(sum)
	})
}

func (m *model) NoProducts() Products { return Products{first: m.Zeros()} }

func (m *model) AddProducts(p Products, inputs Inputs, weights Mem) {
	m.SetLanes(p.first, m.DotBytes(p.first, inputs, weights))
}

func (m *model) SumProducts(p Products) Vec { return p.first }

func (ps *programs) addArithmetic() {
	// Each result comes of random memory, and of a, which has the extreme values.
	add := func(name string, op func(m Machine, x, y Vec, at Mem) Vec) {
		ps.add(name, func(m Machine, p, a, _ Reg) Value {
			lanes := m.MaxLanes()
			x, y := m.LoadLanes(At(p, 1), lanes), m.LoadLanes(At(p, 35), lanes)
			small := m.AndWords(x, EveryLane(m, lanes, 0x80ff))
			for i, operands := range [][2]Vec{{x, y}, {small, y}, {m.SplatWord(a, lanes), x}} {
				m.StoreLanes(At(p, 301+32*i), op(m, operands[0], operands[1], At(p, 67)))
			}
			return a
		})
	}
	add("SubLanes", func(m Machine, x, y Vec, at Mem) Vec { return m.SubLanes(m.SubLanes(x, y), at) })
	add("MulLanes", func(m Machine, x, y Vec, _ Mem) Vec { return m.MulLanes(x, y) })
	add("MulHighLanes", func(m Machine, x, y Vec, _ Mem) Vec { return m.AddLanes(m.MulHighLanes(x, y), m.MulHighLanes(x, x)) })
	add("LeastLanes", func(m Machine, x, y Vec, _ Mem) Vec { return m.LeastLanes(x, y) })
	add("GreatestLanes", func(m Machine, x, _ Vec, at Mem) Vec { return m.GreatestLanes(x, at) })
	add("ShrLanes", func(m Machine, x, _ Vec, _ Mem) Vec { return m.ShrLanes(x, 6) })
	add("PackLanes", func(m Machine, x, y Vec, _ Mem) Vec { return m.PackLanes(x, m.ShrLanes(y, 8)) })
	add("PackLanes from memory", func(m Machine, x, _ Vec, at Mem) Vec { return m.PackLanes(x, at) })
	add("PackSums", func(m Machine, x, y Vec, _ Mem) Vec {
		return m.PackSums(x, m.AndWords(y, repeated(m, y.lanes, 0xffff0000ffff, 0x7fff)))
	})
	add("AddSums", func(m Machine, x, y Vec, at Mem) Vec { return m.AddSums(m.AddSums(x, y), at) })
	add("GreatestSums", func(m Machine, x, y Vec, _ Mem) Vec { return m.GreatestSums(x, y) })
	add("SplatSum", func(m Machine, _, _ Vec, at Mem) Vec { return m.SplatSum(at) })
	add("Totals", func(m Machine, x, y Vec, at Mem) Vec {
		return m.Totals(x, y, m.LoadLanes(at, x.lanes), m.XorWords(x, y))
	})
	add("DotBytes", func(m Machine, x, y Vec, at Mem) Vec {
		return m.DotBytes(y, m.PrepareInputs(m.AndWords(x, EveryLane(m, x.lanes, 0x7f7f))), at)
	})
	add("Products", func(m Machine, x, y Vec, at Mem) Vec {
		under32, p := EveryLane(m, x.lanes, 0x1f1f), m.NoProducts() // so that no lane overflows
		for i, v := range []Vec{x, y, x} {
			m.AddProducts(p, m.PrepareInputs(m.AndWords(v, under32)), at.Plus(32*i))
		}
		return m.SumProducts(p)
	})
}
