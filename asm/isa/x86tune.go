package isa

import (
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

var commutative = map[string]form{
	"ADDQ": x86.ADDQ, "ANDQ": x86.ANDQ, "ORQ": x86.ORQ, "XORQ": x86.XORQ, "IMULQ": twoOperands(x86.IMULQ),
	"PADDW": x86.PADDW, "PAND": x86.PAND, "POR": x86.POR, "PXOR": x86.PXOR,
}

func sameReg(a, b operand.Op) bool {
	x, ok := a.(reg.Register)
	y, also := b.(reg.Register)
	return ok && also && x.ID() == y.ID()
}

// copyThenUpdate reports whether nodes n and n+1 are "copy a to d; op b, d".
func (m *x86Machine) copyThenUpdate(n int) bool {
	move, op := m.at(n), m.at(n+1)
	return m.copies[move] && len(op.Operands) == 2 && sameReg(move.Operands[1], op.Operands[1]) &&
		!slices.ContainsFunc(operand.Registers(op.Operands[0]), func(r reg.Register) bool { return sameReg(r, op.Operands[1]) })
}

// chooseDestinations swaps the operands of commutative operations so that the
// one overwritten is not needed again, and is where the result will end up.
func (m *x86Machine) chooseDestinations() {
	copiedTo := map[reg.ID]reg.ID{} // by the nearest copy below
	flowsTo := func(from, to reg.ID) bool {
		for range 8 { // copies can form a cycle
			if from = copiedTo[from]; from == to {
				return true
			}
		}
		return false
	}
	for n := len(m.Nodes) - 1; n >= 0; n-- {
		move, op := m.at(n), m.at(n+1)
		if build := commutative[op.Opcode]; build != nil && m.copyThenUpdate(n) {
			a, d := move.Operands[0].(reg.Register), move.Operands[1].(reg.Register)
			switch b := op.Operands[0].(type) {
			case reg.Register:
				if !liveAfter(op, b) && (liveAfter(op, a) || flowsTo(d.ID(), b.ID())) {
					move.Operands[0], move.Inputs[0] = b, b
					m.Nodes[n+1] = keepLiveness(op, built(build(a, d)))
				}
			case operand.Mem:
				if liveAfter(op, a) {
					m.Nodes[n] = built(x86.MOVQ(b, d))
					m.Nodes[n+1] = keepLiveness(op, built(build(a, d)))
				}
			}
		}
		if move = m.at(n); m.copies[move] {
			copiedTo[move.InputRegisters()[0].ID()] = move.OutputRegisters()[0].ID()
		}
	}
}

func keepLiveness(old, replacement *ir.Instruction) *ir.Instruction {
	replacement.LiveOut = old.LiveOut
	return replacement
}

// updateInMemory turns "load, operate, store to the same word" into one instruction.
func (m *x86Machine) updateInMemory() {
	updates := map[string]form{"ADDQ": x86.ADDQ, "ANDQ": x86.ANDQ, "ORQ": x86.ORQ, "XORQ": x86.XORQ, "SUBQ": x86.SUBQ}
	for n := 0; n < len(m.Nodes); n++ {
		move, op, store := m.at(n), m.at(n+1), m.at(n+2)
		build := updates[op.Opcode]
		if build == nil || move.Opcode != "MOVQ" || store.Opcode != "MOVQ" || !operand.IsMem(store.Operands[1]) {
			continue
		}
		a, b, d, word := move.Operands[0], op.Operands[0], op.Operands[1], store.Operands[1]
		if !sameReg(move.Operands[1], d) || !sameReg(store.Operands[0], d) || liveAfter(store, d.(reg.Register)) ||
			sameReg(b, d) || slices.ContainsFunc(operand.Registers(word), func(r reg.Register) bool { return sameReg(r, d) }) {
			continue
		}
		first := n
		if load := m.at(n - 1); m.copies[move] && load.Opcode == "MOVQ" && load.Operands[0] == word &&
			sameReg(load.Operands[1], a) && !liveAfter(move, a.(reg.Register)) {
			first, a = n-1, word
		}
		if b == word && op.Opcode != "SUBQ" {
			a, b = b, a
		}
		if a == word && (operand.IsRegister(b) || operand.IsIMM32(b)) {
			m.Nodes = slices.Replace(m.Nodes, first, n+3, ir.Node(built(build(b, word))))
		}
	}
}

// addByAddress turns a copy that survived allocation and its addition into LEA.
func (m *x86Machine) addByAddress() {
	for n := 0; n < len(m.Nodes); n++ {
		if !m.copyThenUpdate(n) {
			continue
		}
		op := m.at(n + 1)
		sum := operand.Mem{Base: m.at(n).Operands[0].(reg.Register)}
		switch b := op.Operands[0]; {
		case op.Opcode == "SHLQ" && b == operand.U8(1):
			sum = sum.Idx(sum.Base, 1)
		case op.Opcode != "ADDQ" || operand.IsMem(b):
			continue
		default:
			switch b := b.(type) {
			case reg.Register:
				sum = sum.Idx(b, 1)
			case operand.U32:
				sum.Disp = int(b)
			case operand.I32:
				sum.Disp = int(b)
			}
		}
		m.Nodes = slices.Replace(m.Nodes, n, n+2, ir.Node(built(x86.LEAQ(sum, op.Operands[1]))))
	}
}

// dropTests removes each test for zero whose answer is in the flags already.
func (m *x86Machine) dropTests() {
	for n := len(m.Nodes) - 1; n >= 0; n-- {
		if i := m.at(n); i.Opcode == "TESTQ" && sameReg(i.Operands[0], i.Operands[1]) && m.zeroFlagTells(n, i.Operands[0]) {
			m.Nodes = slices.Delete(m.Nodes, n, n+1)
		}
	}
}

// zeroFlagTells reports whether, just before node n, ZF says if r is zero.
func (m *x86Machine) zeroFlagTells(n int, r operand.Op) bool {
	for _, node := range slices.Backward(m.Nodes[:n]) {
		switch i := node.(type) {
		case ir.Label:
			return false
		case *ir.Instruction:
			writes := slices.ContainsFunc(i.Outputs, func(out operand.Op) bool { return sameReg(out, r) })
			switch {
			case writes && m.copies[i]:
				r = i.Operands[0]
			case writes:
				return setsZeroFlag(i)
			case !keepsFlags(i):
				return false
			}
		}
	}
	return false
}

// setsZeroFlag reports whether i sets ZF from its result.
func setsZeroFlag(i *ir.Instruction) bool {
	switch i.Opcode {
	case "ADDQ", "SUBQ", "NEGQ", "ANDQ", "ORQ", "XORQ", "ANDNQ", "BLSRQ", "POPCNTQ":
		return true
	case "SHLQ", "SHRQ":
		return operand.IsIMM8(i.Operands[0]) // a count of zero, in CL, leaves the flags
	}
	return false
}

func keepsFlags(i *ir.Instruction) bool {
	switch i.Opcode {
	case "LEAQ", "NOTQ", "SHLXQ", "SHRXQ", "RORXQ", "PEXTQ", "CMOVQEQ":
		return true
	}
	writesVector := slices.ContainsFunc(i.OutputRegisters(), func(r reg.Register) bool { return r.Kind() == reg.KindVector })
	return writesVector || i.IsConditional || strings.HasPrefix(strings.TrimPrefix(i.Opcode, "V"), "MOV")
}
