package isa

import (
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

// The registers that may be used. Dynamic linking takes R15, and X16 and
// above belong to AVX-512.
var (
	x86General = []reg.Physical{
		reg.RAX, reg.RCX, reg.RDX, reg.RBX, reg.RBP, reg.RSI, reg.RDI,
		reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14,
	}
	x86Vector = []reg.Physical{
		reg.X0, reg.X1, reg.X2, reg.X3, reg.X4, reg.X5, reg.X6, reg.X7,
		reg.X8, reg.X9, reg.X10, reg.X11, reg.X12, reg.X13, reg.X14, reg.X15,
	}
)

func (m *x86Machine) finish() {
	m.prune()
	m.chooseDestinations()
	m.updateInMemory()
	m.analyze()
	m.allocate(x86General, x86Vector)
	check(pass.BindRegisters(m.Function))
	m.addByAddress()
	m.dropTests()
	m.zeroUpperHalves()
	m.verify()
	check(pass.EnsureBasePointerCalleeSaved(m.Function))
	check(pass.RequiredISAExtensions(m.Function))
	for _, i := range m.Instructions() {
		if i.Opcode == "BSFQ" {
			// Old processors ignore the prefix. Newer ones run it as TZCNT, which
			// is much faster on AMD and differs only for zero.
			i.Opcode = "REP; BSFQ"
		}
	}
}

// verify refuses instructions and registers outside the set.
func (m *x86Machine) verify() {
	for _, i := range m.Instructions() {
		for _, extension := range i.ISA {
			if !m.has.allows(extension) {
				refuse("instruction %s needs %s, which is outside the set", i.Opcode, extension)
			}
		}
		for _, r := range i.Registers() {
			same := func(p reg.Physical) bool { return p.ID() == r.ID() }
			if r.Kind() != reg.KindPseudo && !slices.ContainsFunc(x86General, same) && !slices.ContainsFunc(x86Vector, same) {
				refuse("register %s is outside the set", r.Asm())
			}
		}
	}
}

// zeroUpperHalves spares the SSE code of the caller a penalty.
func (m *x86Machine) zeroUpperHalves() {
	wide := func(i *ir.Instruction) bool { return slices.ContainsFunc(i.Operands, operand.IsYMM) }
	if !slices.ContainsFunc(m.Instructions(), wide) {
		return
	}
	for n := len(m.Nodes) - 1; n >= 0; n-- {
		if m.at(n).IsTerminal {
			m.Nodes = slices.Insert(m.Nodes, n, ir.Node(built(x86.VZEROUPPER())))
		}
	}
}
