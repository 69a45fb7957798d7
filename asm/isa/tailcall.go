package isa

import (
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
)

// TailCall leaves for another function of the same package and signature, which
// takes over the arguments and returns to the caller. The function that makes
// it must have no frame.
func TailCall(m Machine, name string) { m.(backend).tailCall("·" + name + "(SB)") }

func (m *x86Machine) tailCall(symbol string) {
	m.makesTailCall = true
	m.AddInstruction(&ir.Instruction{Opcode: "JMP", Operands: []operand.Op{operand.LabelRef(symbol)}, IsTerminal: true})
}

func (m *armMachine) tailCall(symbol string) {
	m.makesTailCall = true
	m.emit("JMP "+symbol, nil).IsTerminal = true
}
