package isa

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/reg"
)

// model is the slow, obvious Machine that the back ends are compared with. It
// records a body as Go closures. A pointer is an index into memory.
type model struct {
	maxLanes int
	memory   []byte
	free     int // where the next Local goes
	virtuals *reg.Collection
	steps    []func()
	marks    map[Label]int
	next     int
	args     map[string]uint64
	result   uint64
	regs     map[Reg]uint64
	vecs     map[Vec][]byte
}

func newModel(maxLanes int, memory []byte, free int) *model {
	return &model{
		maxLanes: maxLanes, memory: memory, free: free, virtuals: reg.NewCollection(),
		marks: map[Label]int{}, regs: map[Reg]uint64{}, vecs: map[Vec][]byte{},
	}
}

func (m *model) run(args map[string]uint64) uint64 {
	for m.args, m.next = args, 0; m.next < len(m.steps); {
		m.next++
		m.steps[m.next-1]()
	}
	return m.result
}

func (m *model) do(step func()) { m.steps = append(m.steps, step) }

func (m *model) address(at Mem) uint64 {
	return m.regs[at.Base] + m.regs[at.Index]*uint64(at.Scale) + uint64(at.Disp)
}

func (m *model) bytes(at Mem, n int) []byte { return m.memory[m.address(at):][:n] }

func number(b []byte) uint64 {
	return binary.LittleEndian.Uint64(append(slices.Clone(b), make([]byte, 8)...))
}

func (m *model) get(v Value) uint64 {
	switch v := v.(type) {
	case Reg:
		return m.regs[v]
	case Mem:
		return number(m.bytes(v, v.Size))
	}
	return uint64(v.(Imm))
}

func (m *model) word(value func() uint64) Reg {
	d := Reg{m.virtuals.GP64()}
	m.do(func() { m.regs[d] = value() })
	return d
}

func (m *model) Arg(name string) Reg { return m.word(func() uint64 { return m.args[name] }) }
func (m *model) Return(v Value)      { m.do(func() { m.result, m.next = m.get(v), len(m.steps) }) }
func (m *model) Comment(string)      {}

func (m *model) Local(size int) Mem {
	base := Reg{m.virtuals.GP64()}
	m.regs[base] = uint64(m.free)
	m.free += size
	return At(base, 0)
}

func (m *model) Load(v Value) Reg     { return m.word(func() uint64 { return m.get(v) }) }
func (m *model) Set(dst Reg, v Value) { m.do(func() { m.regs[dst] = m.get(v) }) }
func (m *model) Address(at Mem) Reg   { return m.word(func() uint64 { return m.address(at) }) }

func (m *model) LoadSigned(src Mem) Reg {
	return m.word(func() uint64 { return uint64(int32(m.get(src.Sized(4)))) })
}

func (m *model) Prefetch(Mem) {}

func (m *model) Store(dst Mem, v Value) {
	m.do(func() { copy(m.bytes(dst, dst.Size), binary.LittleEndian.AppendUint64(nil, m.get(v))) })
}

func (m *model) And(a, b Value) Reg    { return m.word(func() uint64 { return m.get(a) & m.get(b) }) }
func (m *model) AndNot(a, b Value) Reg { return m.word(func() uint64 { return m.get(a) &^ m.get(b) }) }
func (m *model) Or(a, b Value) Reg     { return m.word(func() uint64 { return m.get(a) | m.get(b) }) }
func (m *model) Xor(a, b Value) Reg    { return m.word(func() uint64 { return m.get(a) ^ m.get(b) }) }
func (m *model) Add(a, b Value) Reg    { return m.word(func() uint64 { return m.get(a) + m.get(b) }) }
func (m *model) Sub(a, b Value) Reg    { return m.word(func() uint64 { return m.get(a) - m.get(b) }) }
func (m *model) Mul(a, b Value) Reg    { return m.word(func() uint64 { return m.get(a) * m.get(b) }) }
func (m *model) Shl(a, n Value) Reg    { return m.word(func() uint64 { return m.get(a) << m.get(n) }) }
func (m *model) Shr(a, n Value) Reg    { return m.word(func() uint64 { return m.get(a) >> m.get(n) }) }

func (m *model) Field(a Value, from, width int) Reg {
	return m.word(func() uint64 { return m.get(a) >> from & (1<<width - 1) })
}

func (m *model) IfZero(a, then, otherwise Value) Reg {
	return m.word(func() uint64 {
		if m.get(a) == 0 {
			return m.get(then)
		}
		return m.get(otherwise)
	})
}

func (m *model) Min(a, b Value) Reg { return m.word(func() uint64 { return min(m.get(a), m.get(b)) }) }

func (m *model) Lowest(a Value) Reg {
	return m.word(func() uint64 { return uint64(bits.TrailingZeros64(m.get(a))) })
}

func (m *model) ClearLowest(a Value) Reg {
	return m.word(func() uint64 { return m.get(a) & (m.get(a) - 1) })
}

func (m *model) Count(a Value) Reg {
	return m.word(func() uint64 { return uint64(bits.OnesCount64(m.get(a))) })
}

func (m *model) Gather(a Value, pext, _, _ Mem, _ int) Reg {
	return m.word(func() (packed uint64) {
		for bit := 63; bit >= 0; bit-- {
			if m.get(pext)>>bit&1 != 0 {
				packed = packed<<1 | m.get(a)>>bit&1
			}
		}
		return packed
	})
}

func (m *model) Label(name string) Label {
	l := Label(fmt.Sprint(name, len(m.marks)))
	m.marks[l] = -1
	return l
}

func (m *model) Mark(l Label) { m.marks[l] = len(m.steps) }

func (m *model) jumpIf(to Label, taken func() bool) {
	m.do(func() {
		if taken() {
			m.next = m.marks[to]
		}
	})
}

func (m *model) Jump(to Label)                   { m.jumpIf(to, func() bool { return true }) }
func (m *model) JumpIfZero(a Value, to Label)    { m.JumpIfNone(a, a, to) }
func (m *model) JumpIfNotZero(a Value, to Label) { m.JumpIfAny(a, a, to) }

func (m *model) JumpIfAny(a, b Value, to Label) {
	m.jumpIf(to, func() bool { return m.get(a)&m.get(b) != 0 })
}

func (m *model) JumpIfNone(a, b Value, to Label) {
	m.jumpIf(to, func() bool { return m.get(a)&m.get(b) == 0 })
}

func (m *model) JumpIfEqual(a, b Value, to Label) {
	m.jumpIf(to, func() bool { return m.get(a) == m.get(b) })
}

func (m *model) JumpIfAbove(a, b Value, to Label) {
	m.jumpIf(to, func() bool { return m.get(a) > m.get(b) })
}

// vector makes a vector whose element i, of size bytes, is value(i).
func (m *model) vector(lanes, size int, value func(i int) uint64) Vec {
	d := Vec{m.virtuals.XMM(), lanes}
	m.do(func() {
		var content []byte
		for i := range 2 * lanes / size {
			content = append(content, binary.LittleEndian.AppendUint64(nil, value(i))[:size]...)
		}
		m.vecs[d] = content
	})
	return d
}

// element is element i, of size bytes, of v.
func (m *model) element(v VecValue, size, i int) uint64 {
	if at, ok := v.(Mem); ok {
		return number(m.bytes(at.Plus(size*i), size))
	}
	return number(m.vecs[v.(Vec)][size*i:][:size])
}

func (m *model) QuickCount() bool { return true }

func (m *model) MaxLanes() int { return m.maxLanes }

func (m *model) LoadLanes(src Mem, lanes int) Vec {
	return m.vector(lanes, 2, func(i int) uint64 { return m.element(src, 2, i) })
}

func (m *model) SplatLanes(src Mem, lanes int) Vec { return m.SplatPair(src, lanes) }

func (m *model) AddBytes(src Mem, base VecValue) Vec {
	return m.vector(8, 2, func(i int) uint64 { return m.element(src, 1, i) + m.element(base, 2, i) })
}

func (m *model) AddLanes(a Vec, b VecValue) Vec {
	return m.vector(a.lanes, 2, func(i int) uint64 { return m.element(a, 2, i) + m.element(b, 2, i) })
}

func (m *model) SetLanes(dst, v Vec) { m.do(func() { m.vecs[dst] = m.vecs[v] }) }

func (m *model) StoreLanes(dst Mem, v Vec) { m.do(func() { copy(m.bytes(dst, 2*v.lanes), m.vecs[v]) }) }

func (m *model) StorePairs(dst Mem, v, high Vec) {
	m.StoreLanes(dst, m.vector(2*v.lanes, 4, func(i int) uint64 { return m.element(v, 2, i) | m.element(high, 2, 0)<<16 }))
}

func (m *model) Constant(words ...uint64) Vec {
	return m.vector(4*len(words), 8, func(i int) uint64 { return words[i] })
}

func (m *model) SplatWord(v Value, lanes int) Vec {
	return m.vector(lanes, 8, func(int) uint64 { return m.get(v) })
}

func (m *model) SplatPair(src Mem, lanes int) Vec {
	return m.vector(lanes, 8, func(i int) uint64 { return m.element(src, 8, i%2) })
}

func (m *model) FirstPair(a Vec) Vec {
	return m.vector(8, 8, func(i int) uint64 { return m.element(a, 8, i) })
}

func (m *model) LastPair(a Vec) Vec {
	return m.vector(8, 8, func(i int) uint64 { return m.element(a, 8, a.lanes/4-2+i) })
}

func (m *model) SplitPair(a Vec) (low, high Reg) {
	return m.word(func() uint64 { return m.element(a, 8, 0) }), m.word(func() uint64 { return m.element(a, 8, 1) })
}

func (m *model) wordwise(a Vec, b VecValue, op func(x, y uint64) uint64) Vec {
	return m.vector(a.lanes, 8, func(i int) uint64 { return op(m.element(a, 8, i), m.element(b, 8, i)) })
}

func (m *model) AndWords(a Vec, b VecValue) Vec {
	return m.wordwise(a, b, func(x, y uint64) uint64 { return x & y })
}

func (m *model) AndNotWords(a VecValue, b Vec) Vec {
	return m.wordwise(b, a, func(y, x uint64) uint64 { return x &^ y })
}

func (m *model) OrWords(a Vec, b VecValue) Vec {
	return m.wordwise(a, b, func(x, y uint64) uint64 { return x | y })
}

func (m *model) XorWords(a Vec, b VecValue) Vec {
	return m.wordwise(a, b, func(x, y uint64) uint64 { return x ^ y })
}

func (m *model) AddWords(a Vec, b VecValue) Vec {
	return m.wordwise(a, b, func(x, y uint64) uint64 { return x + y })
}

func (m *model) ShlWords(a Vec, n int) Vec {
	return m.wordwise(a, a, func(x, _ uint64) uint64 { return x << n })
}

func (m *model) ShrWords(a Vec, n int) Vec {
	return m.wordwise(a, a, func(x, _ uint64) uint64 { return x >> n })
}

func (m *model) ZeroWords(a Vec) Vec {
	return m.wordwise(a, a, func(x, _ uint64) uint64 { return min(x, 1) - 1 })
}

func (m *model) LowWords(a, b Vec) Vec {
	return m.vector(a.lanes, 8, func(i int) uint64 { return m.element([]Vec{a, b}[i%2], 8, i&^1) })
}

func (m *model) HighWords(a, b Vec) Vec {
	return m.vector(a.lanes, 8, func(i int) uint64 { return m.element([]Vec{a, b}[i%2], 8, i|1) })
}

func (m *model) ReverseBytes(a Vec) Vec {
	return m.vector(a.lanes, 1, func(i int) uint64 { return m.element(a, 1, i^15) })
}

func (m *model) PickBytes(table Vec, picks VecValue) Vec {
	return m.vector(table.lanes, 1, func(i int) uint64 {
		if pick := int(m.element(picks, 1, i)); pick < 0x80 {
			return m.element(table, 1, i&^15+pick&15)
		}
		return 0
	})
}

func (m *model) SumBytes(a Vec, b VecValue) Vec {
	return m.vector(a.lanes, 1, func(i int) uint64 { return m.element(a, 1, i) + m.element(b, 1, i) })
}

func (m *model) EqualBytes(a Vec, b VecValue) Reg {
	return m.word(func() (equal uint64) {
		for i := range 2 * a.lanes {
			if m.element(a, 1, i) == m.element(b, 1, i) {
				equal |= 1 << i
			}
		}
		return equal
	})
}

func (m *model) SpreadBits(v Value, count, size int) iter.Seq[Vec] {
	// One long vector stores what several short ones do.
	return slices.Values([]Vec{m.vector(count*size/2, size, func(i int) uint64 { return -(m.get(v) >> i & 1) })})
}
