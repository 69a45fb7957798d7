package isa

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// armMachine is NEON. Avo knows no ARM instruction, so its IR holds only what
// each one reads and writes, and the text waits beside it for allocation.
type armMachine struct {
	*function
	text   map[*ir.Instruction][]string
	shifts map[Reg]shifted          // results of constant shifts in this block
	known  []derived                // constants and bases of this block, the latest last
	fixed  map[*ir.Instruction]bool // those derived from at most one register
}

// shifted is a register under a constant shift, which many instructions apply for free.
type shifted struct {
	source Reg
	op     string // "<<" or ">>"
	by     int
}

func newARM(fn *function) *armMachine {
	return &armMachine{
		function: fn,
		text:     map[*ir.Instruction][]string{},
		shifts:   map[Reg]shifted{},
		fixed:    map[*ir.Instruction]bool{},
	}
}

// emit adds an instruction that writes out, which may be nil. In text, {0}
// stands for the number of out, and {1} and up for those of the inputs.
func (m *armMachine) emit(text string, out reg.Register, inputs ...reg.Register) *ir.Instruction {
	i := &ir.Instruction{}
	if out != nil {
		i.Outputs = []operand.Op{out}
	}
	for _, r := range inputs {
		if r == nil {
			refuse("an operand is missing")
		}
		i.Inputs = append(i.Inputs, r)
	}
	m.text[i] = []string{text}
	m.AddInstruction(i)
	return i
}

// into emits an instruction that writes a fresh register.
func (m *armMachine) into(text string, inputs ...reg.Register) Reg {
	d := m.newReg()
	m.emit(text, d.r, inputs...)
	return d
}

// inReg is v in a register that must not be changed.
func (m *armMachine) inReg(v Value) reg.Register {
	switch v := v.(type) {
	case Reg:
		return v.r
	case Imm:
		return m.derive(constantText(v), Reg{}, Reg{}).r
	}
	return m.Load(v).r
}

// Loads that zero-extend, and stores, by size.
var (
	armLoads  = map[int]string{1: "MOVBU", 2: "MOVHU", 4: "MOVWU", 8: "MOVD"}
	armStores = map[int]string{1: "MOVB", 2: "MOVH", 4: "MOVW", 8: "MOVD"}
)

func (m *armMachine) Arg(name string) Reg {
	at, size := m.param(name)
	return m.into(armLoads[size] + " " + at.Asm() + ", R{0}")
}

func (m *armMachine) Return(v Value) {
	if at, size := m.result(v); size > 0 {
		m.emit(armStores[size]+" R{1}, "+at.Asm(), nil, m.inReg(v))
	}
	m.emit("RET", nil).IsTerminal = true
}

// Local skips the saved link register, and aligns what could be a vector so
// that an offset reaches it.
func (m *armMachine) Local(size int) Mem {
	const link = 8
	if size >= 16 {
		m.LocalSize = roundUp(link+m.LocalSize, 16) - link
	}
	return m.function.Local(size).Plus(link)
}

func (m *armMachine) Load(v Value) Reg {
	d := m.newReg()
	m.Set(d, v)
	return d
}

func (m *armMachine) LoadSigned(src Mem) Reg {
	at, inputs := m.address(src, 4)
	return m.into("MOVW "+at+", R{0}", inputs...)
}

func (m *armMachine) Set(dst Reg, v Value) {
	if dst.r == nil || v == nil {
		refuse("an operand is missing")
	}
	switch v := v.(type) {
	case Reg:
		m.copies[m.emit("MOVD R{1}, R{0}", dst.r, v.r)] = v.r != reg.StackPointer
	case Mem:
		at, inputs := m.address(v, v.Size)
		m.emit(armLoads[v.Size]+" "+at+", R{0}", dst.r, inputs...)
	case Imm:
		m.text[m.emit("", dst.r)] = constantText(v)
	}
	m.forget(dst)
}

func (m *armMachine) Store(dst Mem, v Value) {
	if v == Imm(0) {
		at, inputs := m.address(dst, dst.Size)
		m.emit(armStores[dst.Size]+" ZR, "+at, nil, inputs...)
		return
	}
	m.store(armStores[dst.Size]+" R", m.inReg(v), dst, dst.Size)
}

// store emits prefix, the number of r and the address of size bytes at dst.
func (m *armMachine) store(prefix string, r reg.Register, dst Mem, size int) {
	at, inputs := m.address(dst, size)
	m.emit(fmt.Sprintf("%s{%d}, %s", prefix, len(inputs)+1, at), nil, append(inputs, r)...)
}

// second is b as the operand {2}, with the shift that made it folded in.
func (m *armMachine) second(b Value) (string, reg.Register) {
	if s, ok := m.shiftOf(b); ok {
		return fmt.Sprintf("R{2}%s%d", s.op, s.by), s.source.r
	}
	return "R{2}", m.inReg(b)
}

func (m *armMachine) shiftOf(v Value) (shifted, bool) {
	r, _ := v.(Reg)
	s, ok := m.shifts[r]
	return s, ok
}

func (m *armMachine) binary(op string, a, b Value) Reg {
	first := m.inReg(a)
	text, second := m.second(b)
	return m.into(op+" "+text+", R{1}, R{0}", first, second)
}

func (m *armMachine) commute(op string, a, b Value) Reg {
	if _, ok := m.shiftOf(a); ok {
		a, b = b, a
	}
	return m.binary(op, a, b)
}

func (m *armMachine) withImm(op string, a Value, c Imm) Reg {
	return m.into(fmt.Sprintf("%s $%#x, R{1}, R{0}", op, uint64(c)), m.inReg(a))
}

// logical is a op b, where neutral leaves a alone.
func (m *armMachine) logical(op string, a, b Value, neutral Imm) Reg {
	a, b = immLast(a, b)
	switch c, ok := b.(Imm); {
	case b == neutral:
		return m.Load(a)
	case ok && isBitmask(c):
		return m.withImm(op, a, c)
	}
	return m.commute(op, a, b)
}

func (m *armMachine) And(a, b Value) Reg {
	a, b = immLast(a, b)
	c, _ := b.(Imm)
	width := bits.Len64(uint64(c))
	if s, ok := m.shiftOf(a); ok && s.op == ">>" && c != 0 && c&(c+1) == 0 {
		return m.extract(s.source, s.by, min(width, 64-s.by))
	}
	return m.logical("AND", a, b, ^Imm(0))
}

func (m *armMachine) AndNot(a, b Value) Reg {
	if c, ok := b.(Imm); ok {
		return m.And(a, ^c)
	}
	return m.binary("BIC", a, b)
}

func (m *armMachine) Or(a, b Value) Reg { return m.logical("ORR", a, b, 0) }

func (m *armMachine) Xor(a, b Value) Reg { return m.logical("EOR", a, b, 0) }

func (m *armMachine) Add(a, b Value) Reg {
	a, b = immLast(a, b)
	switch c, ok := b.(Imm); {
	case !ok:
	case c == 0:
		return m.Load(a)
	case isAddImm(c):
		return m.withImm("ADD", a, c)
	case isAddImm(-c):
		return m.withImm("SUB", a, -c)
	case c < 1<<24:
		return m.withImm("ADD", m.withImm("ADD", a, c&^0xfff), c&0xfff)
	}
	return m.commute("ADD", a, b)
}

func (m *armMachine) Sub(a, b Value) Reg {
	if c, ok := b.(Imm); ok {
		return m.Add(a, -c)
	}
	if a == Imm(0) {
		return m.into("NEG R{1}, R{0}", m.inReg(b))
	}
	return m.binary("SUB", a, b)
}

func (m *armMachine) Mul(a, b Value) Reg {
	a, b = immLast(a, b)
	switch c, ok := b.(Imm); {
	case !ok:
	case bits.OnesCount64(uint64(c)) == 1:
		return m.Shl(a, Imm(bits.TrailingZeros64(uint64(c))))
	case bits.OnesCount64(uint64(c-1)) == 1:
		r := Reg{m.inReg(a)}
		return m.binary("ADD", r, m.Mul(r, c-1))
	}
	return m.into("MUL R{2}, R{1}, R{0}", m.inReg(a), m.inReg(b))
}

func (m *armMachine) Shl(a, n Value) Reg { return m.shift("LSL", "<<", a, n) }

func (m *armMachine) Shr(a, n Value) Reg { return m.shift("LSR", ">>", a, n) }

func (m *armMachine) shift(opcode, op string, a, n Value) Reg {
	c, ok := n.(Imm)
	if !ok {
		return m.into(opcode+" R{2}, R{1}, R{0}", m.inReg(a), m.inReg(n))
	}
	if checkShift(c); c == 0 {
		return m.Load(a)
	}
	source := m.inReg(a)
	d := m.into(fmt.Sprintf("%s $%d, R{1}, R{0}", opcode, c), source)
	m.shifts[d] = shifted{Reg{source}, op, int(c)}
	return d
}

func (m *armMachine) Field(a Value, from, width int) Reg {
	checkField(from, width)
	if narrow, ok := fieldInMemory(a, from, width); ok {
		return m.Load(narrow)
	}
	return m.extract(a, from, width)
}

func (m *armMachine) extract(a Value, from, width int) Reg {
	return m.into(fmt.Sprintf("UBFX $%d, R{1}, $%d, R{0}", from, width), m.inReg(a))
}

func (m *armMachine) Lowest(a Value) Reg {
	return m.into("CLZ R{1}, R{0}", m.into("RBIT R{1}, R{0}", m.inReg(a)).r)
}

func (m *armMachine) ClearLowest(a Value) Reg {
	r := m.inReg(a)
	return m.into("AND R{2}, R{1}, R{0}", r, m.Sub(Reg{r}, Imm(1)).r)
}

// QuickCount is false because a count goes through a vector register.
func (m *armMachine) QuickCount() bool { return false }

func (m *armMachine) Count(a Value) Reg {
	counts := m.vector("VCNT V{1}.B8, V{0}.B8", m.lowWord(a).r)
	return m.into("FMOVD F{1}, R{0}", m.vector("VUADDLV V{1}.B8, V{0}", counts.r).r)
}

func (m *armMachine) Gather(a Value, _, mask, magic Mem, width int) Reg {
	return gatherByMagic(m, a, mask, magic, width)
}
