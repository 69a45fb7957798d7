package isa

import (
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
)

// Align starts the function, and the code that follows, on a cache line of amd64. The
// linker promises only half of one, so a kernel's speed would otherwise depend on what
// else is in the program. Put it after a jump, where its padding never runs. On arm64
// it does nothing.
func Align(m Machine) {
	if x, ok := m.(*x86Machine); ok {
		x.AddInstruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(64)}})
	}
}
