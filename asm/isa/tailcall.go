package isa

import (
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
)

// TailCall leaves for another function of the same package and signature, which
// takes over the arguments and returns to the caller. The function that makes
// it must have no frame.
func TailCall(m Machine, name string) { m.(backend).tailCall(name) }

func (m *x86Machine) tailCall(name string) {
	m.tailCalls = append(m.tailCalls, name)
	m.AddInstruction(&ir.Instruction{Opcode: "JMP", Operands: []operand.Op{operand.LabelRef("·" + name + "(SB)")}, IsTerminal: true})
}

func (m *armMachine) tailCall(name string) {
	m.tailCalls = append(m.tailCalls, name)
	m.emit("JMP ·"+name+"(SB)", nil).IsTerminal = true
}
