package isa

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// armRegister offers Avo's allocator a register that x86 may lack. The
// allocator asks only for its ID, Kind and Info.
type armRegister struct {
	reg.Physical
	id reg.ID
}

func (r armRegister) ID() reg.ID { return r.id }

// armRegisters lists the registers below count, of the same kind as like.
func armRegisters(like reg.Physical, count int, except ...int) (registers []reg.Physical) {
	for n := range count {
		if !slices.Contains(except, n) {
			const virtualBit = 1
			registers = append(registers, armRegister{like, reg.NewVirtual(reg.Index(n), like.Kind(), reg.S64).ID() &^ virtualBit})
		}
	}
	return registers
}

// The registers that may be used. The platform owns R18, the assembler R27 and
// the runtime R28 to R30.
var (
	armGeneral = armRegisters(reg.RAX, 27, 18)
	armVector  = armRegisters(reg.X0, 32)
)

// armOpcodes is what every ARMv8.0 processor has, as far as it is needed.
var armOpcodes = strings.Fields(`
	MOVB MOVBU MOVH MOVHU MOVW MOVWU MOVD MOVK FMOVD FMOVQ FSTPQ PRFM
	ADD SUB NEG MUL AND BIC ORR EOR LSL LSR UBFX RBIT CLZ CMP TST CSEL
	JMP RET BEQ BNE BHI BLO CBZ CBNZ TBZ TBNZ
	VMOV VDUP VADD VUADDW VUADDLV VCNT VAND VORR VEOR VSHL VUSHR VCMTST VZIP1 VZIP2 VTBL
	VSUB VADDP VUMIN VUZP2`)

// Instructions that Go's assembler lacks, in ARM's own syntax.
const (
	loadIndexed  = "ldr q{0}, [x{1}, x{2}]"
	storeIndexed = "str q{3}, [x{1}, x{2}]"
	clearBits    = "bic v{0}.16b, v{1}.16b, v{2}.16b"
	wordsAreZero = "cmeq v{0}.2d, v{1}.2d, #0"

	mulLanes         = "mul v{0}.8h, v{1}.8h, v{2}.8h"
	leastLanes       = "smin v{0}.8h, v{1}.8h, v{2}.8h"
	greatestLanes    = "smax v{0}.8h, v{1}.8h, v{2}.8h"
	greatestSums     = "smax v{0}.4s, v{1}.4s, v{2}.4s"
	mulFirstLanes    = "smull v{0}.4s, v{1}.4h, v{2}.4h"
	mulLastLanes     = "smull2 v{0}.4s, v{1}.8h, v{2}.8h"
	mulFirstBytes    = "smull v{0}.8h, v{1}.8b, v{2}.8b"
	mulLastBytes     = "smull2 v{0}.8h, v{1}.16b, v{2}.16b"
	mulAddFirstBytes = "smlal v{0}.8h, v{1}.8b, v{2}.8b"
	mulAddLastBytes  = "smlal2 v{0}.8h, v{1}.16b, v{2}.16b"
	addLanePairs     = "sadalp v{0}.4s, v{1}.8h"
	sumLanePairs     = "saddlp v{0}.4s, v{1}.8h"
	packFirstLanes   = "sqxtun v{0}.8b, v{1}.8h"
	packLastLanes    = "sqxtun2 v{0}.16b, v{1}.8h"
	packFirstSums    = "sqxtn v{0}.4h, v{1}.4s"
	packLastSums     = "sqxtn2 v{0}.8h, v{1}.4s"
)

// armWords holds their encodings without the registers, which go in bits 0, 5
// and 16 in the order written.
var armWords = map[string]uint32{
	loadIndexed:  0x3ce06800,
	storeIndexed: 0x3ca06800,
	clearBits:    0x4e601c00,
	wordsAreZero: 0x4ee09800,

	mulLanes:         0x4e609c00,
	leastLanes:       0x4e606c00,
	greatestLanes:    0x4e606400,
	greatestSums:     0x4ea06400,
	mulFirstLanes:    0x0e60c000,
	mulLastLanes:     0x4e60c000,
	mulFirstBytes:    0x0e20c000,
	mulLastBytes:     0x4e20c000,
	mulAddFirstBytes: 0x0e208000,
	mulAddLastBytes:  0x4e208000,
	addLanePairs:     0x4e606800,
	sumLanePairs:     0x4e602800,
	packFirstLanes:   0x2e212800,
	packLastLanes:    0x6e212800,
	packFirstSums:    0x0e614800,
	packLastSums:     0x4e614800,
}

func (m *armMachine) finish() {
	m.prune()
	m.hoist()
	m.analyze()
	m.allocate(armGeneral, armVector)
	m.analyze()
	m.widenBitTests()
	var nodes []ir.Node
	for _, node := range m.Nodes {
		i, ok := node.(*ir.Instruction)
		if !ok {
			nodes = append(nodes, node)
			continue
		}
		for _, text := range m.text[i] {
			nodes = append(nodes, m.render(i, text))
		}
	}
	m.Nodes = nodes
}

// hoist works out a constant, or an offset from a register that is set only
// once, a single time instead of in every block, as far as registers are spare.
func (m *armMachine) hoist() {
	type value struct {
		uses   []*ir.Instruction
		after  *ir.Instruction // what sets its input, or nil
		saving int
	}
	setters := map[reg.ID][]*ir.Instruction{}
	for _, i := range m.Instructions() {
		for _, r := range i.OutputRegisters() {
			setters[r.ID()] = append(setters[r.ID()], i)
		}
	}
	depths := m.loopDepths()
	cost := func(i *ir.Instruction) int { return 1 << min(2*depths[i], 8) }
	var values []*value
	byText := map[string]*value{}
	for _, i := range m.Instructions() {
		var after *ir.Instruction
		if inputs := i.InputRegisters(); len(inputs) > 0 && inputs[0] != reg.StackPointer {
			if len(setters[inputs[0].ID()]) != 1 {
				continue
			}
			after = setters[inputs[0].ID()][0]
		}
		if !m.fixed[i] {
			continue
		}
		key := fmt.Sprintf("%q %p", m.text[i], after)
		if byText[key] == nil {
			byText[key] = &value{after: after, saving: -cost(after)}
			values = append(values, byText[key])
		}
		byText[key].uses = append(byText[key].uses, i)
		byText[key].saving += cost(i)
	}
	values = slices.DeleteFunc(values, func(v *value) bool { return v.saving <= 0 })
	slices.SortStableFunc(values, func(a, b *value) int { return cmp.Compare(b.saving, a.saving) })
	most, _ := m.pressure(reg.KindGP)
	spare := max(0, len(armGeneral)-most-1)
	for _, v := range values[:min(len(values), spare)] {
		shared := m.newReg().r
		once := &ir.Instruction{Inputs: v.uses[0].Inputs, Outputs: []operand.Op{shared}}
		m.text[once] = m.text[v.uses[0]]
		m.Nodes = slices.Insert(m.Nodes, slices.Index(m.Nodes, ir.Node(v.after))+1, ir.Node(once))
		for _, i := range v.uses {
			i.Inputs, m.text[i], m.copies[i] = []operand.Op{shared}, []string{"MOVD R{1}, R{0}"}, true
		}
	}
}

// rawOperands is the operands of an instruction as finished text.
type rawOperands string

func (r rawOperands) Asm() string { return string(r) }

var (
	placeholder = regexp.MustCompile(`\{\d\}`)
	reserved    = regexp.MustCompile(`\b(R18(_PLATFORM)?|R2[7-9]|R30|LR|g)\b`)
)

// render fills in the registers of one line of i's text.
func (m *armMachine) render(i *ir.Instruction, text string) *ir.Instruction {
	const stackPointer = 31
	var numbers []uint32
	line := placeholder.ReplaceAllStringFunc(text, func(p string) string {
		op := i.Outputs
		if n := int(p[1] - '0'); n > 0 {
			op = i.Inputs[n-1:]
		}
		if op[0] == reg.StackPointer {
			numbers = append(numbers, stackPointer)
			return "SP"
		}
		n := m.physical(op[0].(reg.Register)).Index()
		numbers = append(numbers, uint32(n))
		return strconv.Itoa(int(n))
	})
	if word, ok := armWords[text]; ok {
		for n, number := range numbers {
			word |= number << []int{0, 5, 16}[n]
		}
		line = fmt.Sprintf("$%#08x // %s", word, strings.ReplaceAll(line, "xSP", "sp"))
		return &ir.Instruction{Opcode: "WORD", Operands: []operand.Op{rawOperands(line)}}
	}
	opcode, operands, _ := strings.Cut(line, " ")
	if !slices.Contains(armOpcodes, opcode) {
		refuse("instruction %s is outside the set", opcode)
	}
	if r := reserved.FindString(operands); r != "" {
		refuse("register %s is outside the set", r)
	}
	out := &ir.Instruction{Opcode: opcode, IsTerminal: i.IsTerminal}
	if operands != "" {
		out.Operands = []operand.Op{rawOperands(operands)}
	}
	return out
}
