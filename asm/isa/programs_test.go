package isa

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
)

// program is the body of a func(p unsafe.Pointer, a, b uint64) uint64. It may
// write only in the windows.
type program struct {
	name string
	body func(m Machine, p, a, b Reg) Value
}

func (p program) emit(m Machine) { m.Return(p.body(m, m.Arg("p"), m.Arg("a"), m.Arg("b"))) }

type programs []program

func (ps *programs) add(name string, body func(m Machine, p, a, b Reg) Value) {
	*ps = append(*ps, program{name, body})
}

func sorted[V any](table map[string]V, visit func(name string, v V)) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		visit(name, table[name])
	}
}

// constants cover each way of encoding one.
var constants = []Imm{
	0, 1, 2, 5, 7, 63, 0x81, 0xff, 0x100, 0x1234, 0xffff, 0x5000, 0x123456, 1 << 31, 0xffffffff, 1 << 40,
	0x5555555555555555, 0x0123000089abcdef, 1<<63 - 1, 1 << 63, ^Imm(0), ^Imm(8), ^Imm(0x12344), ^Imm(0x1234 << 16),
}

// A kind presents the value in r as an operand; at is free for that.
type kind func(m Machine, r Reg, at Mem) Value

func variableKinds() map[string]kind {
	kinds := map[string]kind{
		"reg":   func(_ Machine, r Reg, _ Mem) Value { return r },
		"left":  func(m Machine, r Reg, _ Mem) Value { return m.Shl(r, Imm(3)) },
		"right": func(m Machine, r Reg, _ Mem) Value { return m.Shr(r, Imm(57)) },
	}
	for _, size := range []int{1, 2, 4, 8} {
		kinds[fmt.Sprint("mem", size)] = func(m Machine, r Reg, at Mem) Value {
			m.Store(at.Sized(size), r)
			return at.Sized(size)
		}
	}
	return kinds
}

func allKinds() map[string]kind {
	kinds := variableKinds()
	for _, c := range constants {
		kinds[fmt.Sprintf("%#x", uint64(c))] = func(Machine, Reg, Mem) Value { return c }
	}
	return kinds
}

func taken(jump func(m Machine, a, b Value, to Label)) func(Machine, Value, Value) Reg {
	return func(m Machine, a, b Value) Reg {
		result, done := m.Load(Imm(1)), m.Label("done")
		jump(m, a, b, done)
		m.Set(result, Imm(0))
		m.Mark(done)
		return result
	}
}

func shiftBy(shift func(Machine, Value, Value) Reg) func(Machine, Value, Value) Reg {
	return func(m Machine, a, n Value) Reg {
		switch v := n.(type) {
		case Imm:
			return shift(m, a, v&63)
		case Mem:
			m.Store(v, m.And(v, Imm(63)))
			return shift(m, a, v)
		}
		return shift(m, a, m.And(n, Imm(63)))
	}
}

var binaries = map[string]func(Machine, Value, Value) Reg{
	"And": Machine.And, "AndNot": Machine.AndNot, "Or": Machine.Or, "Xor": Machine.Xor,
	"Add": Machine.Add, "Sub": Machine.Sub, "Mul": Machine.Mul, "Min": Machine.Min,
	"Shl": shiftBy(Machine.Shl), "Shr": shiftBy(Machine.Shr),
	"IfZero":    func(m Machine, a, b Value) Reg { return m.IfZero(a, b, Imm(0)) },
	"IfEqual":   func(m Machine, a, b Value) Reg { return m.IfZero(m.Xor(a, b), Imm(0), a) },
	"JumpIfAny": taken(Machine.JumpIfAny), "JumpIfNone": taken(Machine.JumpIfNone), "JumpIfAbove": taken(Machine.JumpIfAbove),
	"JumpIfEqual": taken(Machine.JumpIfEqual),
	"JumpIfLess":  taken(func(m Machine, a, b Value, to Label) { m.JumpIfAny(m.Sub(a, b), Imm(1<<63), to) }),
}

func unaries() map[string]func(Machine, Value) Reg {
	ops := map[string]func(Machine, Value) Reg{
		"Load": Machine.Load, "ClearLowest": Machine.ClearLowest, "Count": Machine.Count,
		"Lowest": func(m Machine, a Value) Reg {
			result, done := m.Load(Imm(64)), m.Label("done")
			m.JumpIfZero(a, done)
			m.Set(result, m.Lowest(a))
			m.Mark(done)
			return result
		},
		"JumpIfNotZero": func(m Machine, a Value) Reg {
			return taken(func(m Machine, a, _ Value, to Label) { m.JumpIfNotZero(a, to) })(m, a, nil)
		},
		"Gather": func(m Machine, a Value) Reg {
			const mask, magic = 1<<3 | 1<<12 | 1<<21, 1<<58 | 1<<50 | 1<<42
			table := m.Local(16)
			m.Store(table, Imm(mask))
			m.Store(table.Plus(8), Imm(magic))
			return m.Gather(a, table, table, table.Plus(8), 3)
		},
	}
	for _, f := range [][2]int{{0, 8}, {0, 31}, {8, 16}, {3, 9}, {24, 8}, {59, 5}} {
		ops[fmt.Sprint("Field", f)] = func(m Machine, a Value) Reg { return m.Field(a, f[0], f[1]) }
	}
	return ops
}

func (ps *programs) addScalars() {
	variable := variableKinds()
	sorted(allKinds(), func(first string, x kind) {
		sorted(unaries(), func(name string, op func(Machine, Value) Reg) {
			ps.add(name+" "+first, func(m Machine, p, a, _ Reg) Value { return op(m, x(m, a, At(p, 0))) })
		})
		ps.add("Store "+first, func(m Machine, p, a, _ Reg) Value {
			v := x(m, a, At(p, 0))
			for _, size := range []int{1, 2, 4, 8} {
				m.Store(At(p, 16*size).Sized(size), v)
			}
			return v
		})
		sorted(allKinds(), func(second string, y kind) {
			if variable[first] == nil && second != "reg" && second != "0x5" || variable[second] == nil && first == "left" {
				return
			}
			ps.add("binary operations on "+first+" and "+second, func(m Machine, p, a, b Reg) Value {
				at := At(p, 16)
				sorted(binaries, func(_ string, op func(Machine, Value, Value) Reg) {
					m.Store(at, op(m, x(m, a, At(p, 0)), y(m, b, At(p, 8))))
					at = at.Plus(8)
				})
				return a
			})
		})
	})
}

func (ps *programs) addAddressing() {
	ps.add("Prefetch of anywhere", func(m Machine, _, a, b Reg) Value {
		m.Prefetch(At(a, 64).Indexed(b, 8))
		return a
	})
	for _, disp := range []int{0, 8, 3, -8, -300, 257, 528, 0x9000, 0x9001, 0x8fe0, 1 << 20, 1<<20 - 8, 1<<20 + 37, -5000} {
		for _, scale := range []int{0, 1, 2, 4, 8} {
			ps.add(fmt.Sprint("memory at ", disp, " with scale ", scale), func(m Machine, p, a, b Reg) Value {
				at, index := At(p, disp), m.And(b, Imm(7))
				if scale > 0 {
					at = at.Indexed(index, scale)
				}
				sum := m.Sub(m.Address(at), p)
				for _, size := range []int{1, 2, 4, 8} {
					m.Set(sum, m.Add(m.Mul(sum, Imm(33)), at.Sized(size)))
					m.Store(at.Plus(size).Sized(size), a)
					m.Set(index, m.Xor(index, Imm(size-1)))
				}
				m.Set(sum, m.Xor(sum, m.LoadSigned(at.Plus(8))))
				v := m.AddBytes(at, at)
				m.Store(at.Indexed(m.Shl(index, Imm(1)), 2), sum)
				m.StoreLanes(at, m.AddLanes(v, m.LoadLanes(at.Plus(16), 8)))
				m.StorePairs(at.Plus(32), v, m.SplatWord(Imm(0x0102010201020102), m.MaxLanes()))
				return sum
			})
		}
	}
	for _, size := range []int{64, 700, 5000} {
		ps.add(fmt.Sprint("local of ", size), func(m Machine, p, a, b Reg) Value {
			first, rest, index := m.Local(1), m.Local(size), m.And(b, Imm(3))
			m.Store(first.Sized(1), b)
			m.StoreLanes(rest.Indexed(index, 1), m.LoadLanes(At(p, 0), 8))
			m.StoreLanes(At(p, 32), m.LoadLanes(rest.Indexed(index, 1), 8))
			m.StorePairs(rest, m.SplatWord(a, 8), m.SplatWord(Imm(0), m.MaxLanes()))
			m.Store(rest.Plus(size-32).Indexed(index, 8), b)
			sum := m.Add(At(m.Address(rest), size-32).Indexed(index, 8), first.Sized(1))
			return m.Add(m.Add(sum, rest.Indexed(index, 8)), rest.Indexed(index, 2).Sized(1))
		})
	}
	ps.add("bit test across 32 KB", func(m Machine, p, a, _ Reg) Value {
		done := m.Label("done")
		m.JumpIfAny(a, Imm(2), done)
		for range 8200 {
			m.Store(At(p, 0), a)
		}
		m.Mark(done)
		return a
	})
}

func (ps *programs) addVectors(maxLanes int) {
	ops := map[string]func(m Machine, x, y Vec, mem Mem) Vec{
		"SplatLanes":   func(m Machine, x, _ Vec, mem Mem) Vec { return m.SplatLanes(mem, x.lanes) },
		"SplatPair":    func(m Machine, x, _ Vec, mem Mem) Vec { return m.SplatPair(mem, x.lanes) },
		"SplatWord":    func(m Machine, x, _ Vec, mem Mem) Vec { return m.SplatWord(mem, x.lanes) },
		"Constant":     func(m Machine, x, _ Vec, _ Mem) Vec { return m.Constant([]uint64{1, 1<<63 + 5, 0, 77}[:x.lanes/4]...) },
		"AddBytes":     func(m Machine, x, _ Vec, mem Mem) Vec { return m.AddBytes(mem, x) },
		"FirstPair":    func(m Machine, x, _ Vec, _ Mem) Vec { return m.FirstPair(x) },
		"LastPair":     func(m Machine, x, _ Vec, _ Mem) Vec { return m.LastPair(x) },
		"ShlWords":     func(m Machine, x, _ Vec, _ Mem) Vec { return m.ShlWords(x, 9) },
		"ShrWords":     func(m Machine, x, _ Vec, _ Mem) Vec { return m.ShrWords(x, 9) },
		"ZeroWords":    func(m Machine, x, _ Vec, _ Mem) Vec { return m.ZeroWords(x) },
		"LowWords":     func(m Machine, x, y Vec, _ Mem) Vec { return m.LowWords(x, y) },
		"HighWords":    func(m Machine, x, y Vec, _ Mem) Vec { return m.HighWords(x, y) },
		"ReverseBytes": func(m Machine, _, y Vec, _ Mem) Vec { return m.ReverseBytes(y) },
		"SplitPair": func(m Machine, x, _ Vec, _ Mem) Vec {
			low, high := m.SplitPair(x)
			return m.SplatWord(m.Sub(low, high), x.lanes)
		},
		"SetLanes": func(m Machine, x, y Vec, _ Mem) Vec {
			old := m.AddLanes(x, x)
			m.SetLanes(x, m.AddLanes(y, x))
			return old
		},
	}
	sorted(map[string]func(Machine, Vec, VecValue) Vec{
		"AddLanes": Machine.AddLanes, "AndWords": Machine.AndWords, "OrWords": Machine.OrWords,
		"XorWords": Machine.XorWords, "AddWords": Machine.AddWords,
		"AndNotWords": func(m Machine, b Vec, a VecValue) Vec { return m.AndNotWords(a, b) },
	}, func(name string, op func(Machine, Vec, VecValue) Vec) {
		ops[name] = func(m Machine, x, y Vec, _ Mem) Vec { return op(m, x, y) }
		ops[name+" mem"] = func(m Machine, x, _ Vec, mem Mem) Vec { return op(m, x, mem) }
	})
	for lanes := 8; lanes <= maxLanes; lanes += 8 {
		sorted(ops, func(name string, op func(m Machine, x, y Vec, mem Mem) Vec) {
			ps.add(fmt.Sprint(name, " of ", lanes), func(m Machine, p, a, b Reg) Value {
				m.Store(At(p, 1), a)
				m.Store(At(p, 9), b)
				x := m.LoadLanes(At(p, 1), lanes)
				m.StoreLanes(At(p, 101), op(m, x, m.LoadLanes(At(p, 35), lanes), At(p, 67)))
				m.StorePairs(At(p, 135), x, m.SplatWord(Imm(0x8001800180018001), maxLanes))
				return a
			})
		})
	}
	for _, size := range []int{1, 4} {
		for count := 16; count <= 64; count += 16 {
			ps.add(fmt.Sprint("SpreadBits of ", count, " into ", size), func(m Machine, p, a, _ Reg) Value {
				at := At(p, 0)
				for v := range m.SpreadBits(a, count, size) {
					m.StoreLanes(at, v)
					at = at.Plus(2 * v.Lanes())
				}
				return a
			})
		}
	}
}

func (ps *programs) addBytes() {
	ps.add("operations on bytes", func(m Machine, p, a, _ Reg) Value {
		bytes, x := BytesOf(m), m.LoadLanes(At(p, 1), 16)
		m.StoreLanes(At(p, 101), bytes.PickBytes(x, At(p, 35)))
		m.StoreLanes(At(p, 135), bytes.SumBytes(x, At(p, 67)))
		return bytes.EqualBytes(x, m.OrWords(x, m.SplatWord(a, 16)))
	})
}

// scrambler writes random loops and branches over a few variables, which puts
// coalescing, hoisting and the peephole passes to work.
type scrambler struct {
	Machine
	random *rand.Rand
	p      Reg
	vars   []Reg
}

func oneOf[T any](s scrambler, from ...T) T { return from[s.random.IntN(len(from))] }

func (s scrambler) place() Mem {
	return At(s.p, oneOf(s, 0, 0, 8, 0x9000, 1<<20)).Sized(oneOf(s, 8, 8, 8, 2))
}

func (s scrambler) value(depth int) Value {
	switch n := s.random.IntN(12); {
	case n < 2:
		return oneOf(s, constants...)
	case n < 4:
		return s.place()
	case n < 9 || depth == 0:
		return oneOf(s, s.vars...)
	case n == 9:
		return oneOf(s, s.ClearLowest, s.Load, s.Count)(s.value(0))
	}
	return s.operate(s.value(depth-1), s.value(0))
}

func (s scrambler) operate(a, b Value) Reg {
	if s.random.IntN(2) == 0 {
		a, b = b, a
	}
	return binaries[oneOf(s, "And", "AndNot", "Or", "Xor", "Xor", "Add", "Add", "Sub", "Mul", "Shl", "Shr")](s.Machine, a, b)
}

func (s scrambler) block(depth int) {
	for range 5 {
		v, label := oneOf(s, s.vars...), s.Label("label")
		switch n := s.random.IntN(10); {
		case n < 2:
			s.Set(v, s.value(2))
		case n < 4:
			at := s.place()
			s.Store(at, s.operate(at, s.value(1)))
		case n < 7 || depth == 0:
			s.Set(v, s.operate(v, s.value(1)))
		case n < 9:
			s.Set(v, s.operate(v, s.value(0)))
			if n == 8 {
				s.Set(oneOf(s, s.vars...), s.value(0))
			}
			oneOf(s, s.JumpIfZero, s.JumpIfNotZero)(v, label)
			s.block(depth - 1)
			s.Mark(label)
		default:
			left := s.Or(s.And(v, Imm(0x31)), Imm(4))
			s.Mark(label)
			s.block(depth - 1)
			s.Set(left, s.ClearLowest(left))
			s.JumpIfNotZero(left, label)
		}
	}
}

func (ps *programs) addRandom() {
	for seed := range uint64(150) {
		ps.add(fmt.Sprint("random program ", seed), func(m Machine, p, a, b Reg) Value {
			s := scrambler{m, rand.New(rand.NewPCG(seed, 0)), p, []Reg{a, b, m.Load(a), m.Xor(a, b), m.Load(At(p, 16))}}
			for range 1 + seed/147*20 { // the last few are as large as a kernel
				s.block(2)
			}
			for n, v := range s.vars[seed%3:] {
				m.Store(At(p, 32+8*n), v)
			}
			return a
		})
	}
}

// crowd keeps n values alive at once.
func crowd(m Machine, a Reg, n int) Reg {
	m.Comment("the crowded stage")
	values := []Reg{a}
	for len(values) < n {
		values = append(values, m.Mul(values[len(values)-1], Imm(77)))
	}
	m.Comment("a later stage")
	sum := values[0]
	for _, v := range values[1:] {
		sum = m.Xor(sum, v)
	}
	return sum
}

func programsOf(set Set) (ps programs) {
	ps.addScalars()
	ps.addAddressing()
	ps.addVectors(newBackend(set, nil).MaxLanes())
	ps.addArithmetic()
	if BytesOf(newBackend(set, nil)) != nil {
		ps.addBytes()
	}
	ps.addRandom()
	ps.add("every register", func(m Machine, _, a, _ Reg) Value { return crowd(m, a, registersOf[set]) })
	return ps
}

var registersOf = map[Set]int{AVX2: 14, SSE2: 14, NEON: 26}
