package isa

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// branch emits a conditional jump; the label follows text.
func (m *armMachine) branch(text string, to Label, inputs ...reg.Register) {
	i := m.emit(text+" "+string(to), nil, inputs...)
	i.IsBranch, i.IsConditional = true, text != "JMP"
	i.Operands = []operand.Op{operand.LabelRef(to)}
}

func (m *armMachine) Jump(to Label) { m.branch("JMP", to) }

func (m *armMachine) JumpIfZero(a Value, to Label) { m.branch("CBZ R{1},", to, m.inReg(a)) }

func (m *armMachine) JumpIfNotZero(a Value, to Label) { m.branch("CBNZ R{1},", to, m.inReg(a)) }

func (m *armMachine) IfZero(a, then, otherwise Value) Reg {
	first, second := m.inReg(then), m.inReg(otherwise)
	m.emit("CMP $0, R{1}", nil, m.inReg(a))
	return m.into("CSEL EQ, R{1}, R{2}, R{0}", first, second)
}

func (m *armMachine) Min(a, b Value) Reg {
	first, second := m.inReg(a), m.inReg(b)
	m.emit("CMP R{2}, R{1}", nil, first, second)
	return m.into("CSEL LO, R{1}, R{2}, R{0}", first, second)
}

func (m *armMachine) JumpIfAny(a, b Value, to Label) { m.test("TBNZ", "BNE", a, b, to) }

func (m *armMachine) JumpIfNone(a, b Value, to Label) { m.test("TBZ", "BEQ", a, b, to) }

func (m *armMachine) test(onBit, onFlags string, a, b Value, to Label) {
	a, b = immLast(a, b)
	first := m.inReg(a)
	switch c, _ := b.(Imm); {
	case bits.OnesCount64(uint64(c)) == 1:
		m.branch(fmt.Sprintf("%s $%d, R{1},", onBit, bits.TrailingZeros64(uint64(c))), to, first)
		return
	case isBitmask(c):
		m.emit(fmt.Sprintf("TST $%#x, R{1}", uint64(c)), nil, first)
	default:
		text, second := m.second(b)
		m.emit("TST "+text+", R{1}", nil, first, second)
	}
	m.branch(onFlags, to)
}

func (m *armMachine) JumpIfEqual(a, b Value, to Label) {
	m.compare(immLast(a, b))
	m.branch("BEQ", to)
}

func (m *armMachine) JumpIfAbove(a, b Value, to Label) {
	condition := "BHI"
	if _, ok := a.(Imm); ok {
		a, b, condition = b, a, "BLO"
	}
	m.compare(a, b)
	m.branch(condition, to)
}

func (m *armMachine) compare(a, b Value) {
	if c, ok := b.(Imm); ok && isAddImm(c) {
		m.emit(fmt.Sprintf("CMP $%d, R{1}", c), nil, m.inReg(a))
	} else {
		m.emit("CMP R{2}, R{1}", nil, m.inReg(a), m.inReg(b))
	}
}

// widenBitTests replaces each TBZ and TBNZ whose label may be out of its range
// of 32 KB by a test and an ordinary branch.
func (m *armMachine) widenBitTests() {
	const reach, longest = 8192, 4 // in instructions; RET may also take down the frame
	place := map[*ir.Instruction]int{}
	at := 0
	for _, i := range m.Instructions() {
		place[i] = at
		at += len(m.text[i])
		if i.IsBranch || i.IsTerminal {
			at += longest
		}
	}
	for _, i := range m.Instructions() {
		var opcode, label string
		var bit uint
		if _, err := fmt.Sscanf(m.text[i][0], "%s $%d, R{1}, %s", &opcode, &bit, &label); err != nil || !i.IsBranch {
			continue
		}
		if distance := place[m.LabelTarget[*i.TargetLabel()]] - place[i]; max(distance, -distance) >= reach {
			onFlags := map[string]string{"TBZ": "BEQ", "TBNZ": "BNE"}[opcode]
			m.text[i] = []string{fmt.Sprintf("TST $%#x, R{1}", uint64(1)<<bit), onFlags + " " + label}
		}
	}
}
