package isa

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// function is what all back ends share: Avo's IR and the means to add to it.
type function struct {
	*ir.Function
	virtuals  *reg.Collection
	labels    map[string]int
	copies    map[*ir.Instruction]bool // moves from one register to another
	constants map[[5]uint64]Vec        // by their length and words
	data      *ir.Global               // what constants are loaded from, or nil

	tailCalls []string // the functions that it jumps to
}

func newFunction(name string) *function {
	return &function{
		Function:  ir.NewFunction(name),
		virtuals:  reg.NewCollection(),
		labels:    map[string]int{},
		copies:    map[*ir.Instruction]bool{},
		constants: map[[5]uint64]Vec{},
	}
}

// refusal unwinds a body that cannot be generated, so that operations need not
// return errors. File.Function catches it.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

func check(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

func (f *function) newReg() Reg { return Reg{f.virtuals.GP64()} }

func (f *function) Comment(text string) { f.AddComment(strings.Split(text, "\n")...) }

var notInLabel = regexp.MustCompile(`\W+`)

func (f *function) Label(name string) Label {
	name = notInLabel.ReplaceAllString(name, "_")
	f.labels[name]++
	return Label(fmt.Sprintf("%s_%d", name, f.labels[name]))
}

func (f *function) Mark(l Label) { f.AddLabel(ir.Label(l)) }

func (f *function) Local(size int) Mem {
	return At(Reg{reg.StackPointer}, f.AllocLocal(roundUp(size, 8)).Disp)
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// slot is the place and size of a parameter or result.
func slot(c gotypes.Component) (operand.Mem, int) {
	b, err := c.Resolve()
	check(err)
	return b.Addr, int(gotypes.Sizes.Sizeof(b.Type))
}

func (f *function) param(name string) (operand.Mem, int) {
	return slot(f.Signature.Params().Lookup(name))
}

// result is where Return puts v; the size is 0 if there is no result.
func (f *function) result(v Value) (operand.Mem, int) {
	if (v == nil) != (f.Signature.Results().Bytes() == 0) {
		refuse("Return does not match the signature")
	}
	if v == nil {
		return operand.Mem{}, 0
	}
	return slot(f.Signature.Results().At(0))
}

// fallsOffEnd reports whether control can run past the last node.
func (f *function) fallsOffEnd() bool {
	for n := len(f.Nodes) - 1; n >= 0; n-- {
		switch node := f.Nodes[n].(type) {
		case ir.Label:
			return true
		case *ir.Instruction:
			return !node.IsTerminal && !node.IsUnconditionalBranch()
		}
	}
	return true
}

// checkMem refuses an operand that no back end could address.
func checkMem(m Mem) {
	small := func(n int) bool { return n == 1 || n == 2 || n == 4 || n == 8 }
	const reach = 1 << 24
	switch {
	case m.Base.r == nil:
		refuse("memory without a base")
	case m.Index.r != nil && !small(m.Scale):
		refuse("scale %d is not 1, 2, 4 or 8", m.Scale)
	case !small(m.Size):
		refuse("size %d is not 1, 2, 4 or 8", m.Size)
	case m.Disp <= -reach/2 || m.Disp >= reach:
		refuse("displacement %d is out of reach", m.Disp)
	}
}

func checkField(from, width int) {
	if from < 0 || width < 1 || width >= 32 || from+width > 64 {
		refuse("no field of %d bits starts at bit %d", width, from)
	}
}

// fieldInMemory is the field as a narrower load, if it is whole bytes of memory.
func fieldInMemory(a Value, from, width int) (Mem, bool) {
	mem, ok := a.(Mem)
	return mem.Plus(from / 8).Sized(width / 8), ok && from%8 == 0 && (width == 8 || width == 16) && from+width <= 8*mem.Size
}

func checkShift(n Imm) {
	if n >= 64 {
		refuse("shift by %d", n)
	}
}

func checkLanes(lanes, most int) {
	if lanes != 8 && lanes != most {
		refuse("no vector has %d lanes", lanes)
	}
}

func checkSameLanes(a Vec, b VecValue) {
	if b, ok := b.(Vec); ok && a.lanes != b.lanes {
		refuse("operands of %d and %d lanes", a.lanes, b.lanes)
	}
}

// immLast orders the operands of a commutative operation.
func immLast(a, b Value) (Value, Value) {
	if _, ok := a.(Imm); ok {
		return b, a
	}
	return a, b
}

// gatherByMagic is Gather without PEXT.
func gatherByMagic(m Scalars, a Value, mask, magic Mem, width int) Reg {
	return m.Shr(m.Mul(m.And(a, mask), magic), Imm(64-width))
}
