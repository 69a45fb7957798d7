package isa

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/reg"
)

// isAddImm reports whether ADD, SUB and CMP take c: 12 bits, perhaps shifted by 12.
func isAddImm(c Imm) bool { return c&^0xfff == 0 || c&^0xfff000 == 0 }

// isBitmask reports whether logical instructions take c: a rotated run of ones, repeated.
func isBitmask(c Imm) bool {
	x := uint64(c)
	runs := bits.OnesCount64(x^bits.RotateLeft64(x, 1)) / 2
	return bits.OnesCount(uint(runs)) == 1 && x == bits.RotateLeft64(x, 64/runs)
}

// constantText is the instructions that put c in {0}.
func constantText(c Imm) []string {
	var pieces []uint64
	inverse := 0
	for shift := 0; shift < 64; shift += 16 {
		if piece := uint64(c) & (0xffff << shift); piece != 0 {
			pieces = append(pieces, piece)
		}
		if uint16(^c>>shift) != 0 {
			inverse++
		}
	}
	if len(pieces) <= 1 || inverse <= 1 || isBitmask(c) {
		return []string{fmt.Sprintf("MOVD $%#x, R{0}", uint64(c))}
	}
	text := []string{fmt.Sprintf("MOVD $%#x, R{0}", pieces[0])}
	for _, piece := range pieces[1:] {
		text = append(text, fmt.Sprintf("MOVK $%#x, R{0}", piece))
	}
	return text
}

// derived is a constant or an address that the back end worked out for itself.
type derived struct {
	text []string
	from [2]Reg
	is   Reg
}

// remembered bounds the registers that a block's derived values can tie up.
const remembered = 6

// derive is the result of text on up to two registers, from earlier in the
// block if it is there. It must not be changed.
func (m *armMachine) derive(text []string, a, b Reg) Reg {
	d := derived{text: text, from: [2]Reg{a, b}}
	if n := m.find(d); n >= 0 {
		d = m.known[n]
		m.known = append(slices.Delete(m.known, n, n+1), d)
		return d.is
	}
	d.is = m.newReg()
	inputs := slices.DeleteFunc([]reg.Register{a.r, b.r}, func(r reg.Register) bool { return r == nil })
	i := m.emit("", d.is.r, inputs...)
	m.text[i], m.fixed[i] = text, b.r == nil
	m.known = append(m.known[max(0, len(m.known)-remembered+1):], d)
	return d.is
}

func (m *armMachine) find(d derived) int {
	return slices.IndexFunc(m.known, func(k derived) bool { return k.from == d.from && slices.Equal(k.text, d.text) })
}

// forget drops what was worked out from r, which has changed.
func (m *armMachine) forget(r Reg) {
	m.known = slices.DeleteFunc(m.known, func(d derived) bool { return slices.Contains(d.from[:], r) })
	maps.DeleteFunc(m.shifts, func(result Reg, s shifted) bool { return result == r || s.source == r })
}

func (m *armMachine) Mark(l Label) {
	m.known = nil
	clear(m.shifts)
	m.function.Mark(l)
}

// offset is base + by, for a distance that one instruction covers.
func (m *armMachine) offset(base Reg, by int) Reg {
	if by == 0 {
		return base
	}
	return m.derive(offsetText(by), base, Reg{})
}

func offsetText(by int) []string {
	if by < 0 {
		return []string{fmt.Sprintf("SUB $%#x, R{1}, R{0}", -by)}
	}
	return []string{fmt.Sprintf("ADD $%#x, R{1}, R{0}", by)}
}

// row is base + index*scale.
func (m *armMachine) row(base, index Reg, scale int) derived {
	by := bits.TrailingZeros(uint(scale))
	if base.r == reg.StackPointer {
		return derived{text: []string{fmt.Sprintf("ADD R{2}.UXTX<<%d, R{1}, R{0}", by)}, from: [2]Reg{base, index}}
	}
	if s, ok := m.shifts[index]; ok && s.op == "<<" && s.by+by < 64 {
		index, by = s.source, s.by+by
	}
	return derived{text: []string{fmt.Sprintf("ADD R{2}<<%d, R{1}, R{0}", by)}, from: [2]Reg{base, index}}
}

// reaches reports whether a load or store of size bytes can hold disp.
func reaches(disp, size int) bool {
	return -256 <= disp && disp < 256 || disp >= 0 && disp%size == 0 && disp/size < 4096
}

// split divides disp into a multiple of 4096 to add to the base, if that is
// needed, and the rest. The steps are as long as possible, so that neighbours share one.
func split(disp, size int) (far, near int) {
	switch {
	case reaches(disp, size):
		return 0, disp
	case disp > 0 && disp%size == 0:
		near = disp % (4096 * size)
	default:
		near = disp % 4096
	}
	return disp - near, near
}

// address is the operand for size bytes at mem, over the inputs {1} and perhaps {2}.
func (m *armMachine) address(mem Mem, size int) (string, []reg.Register) {
	checkMem(mem)
	far, near := split(mem.Disp, size)
	_, foldable := m.shifts[mem.Index]
	if mem.Index.r != nil && !foldable && (mem.Scale == 1 || mem.Scale == size) &&
		(m.find(m.row(mem.Base, mem.Index, mem.Scale)) < 0 || !reaches(mem.Disp, size)) {
		// Adding the displacement first leaves a base that does not depend on the index.
		base := m.offset(m.offset(mem.Base, mem.Disp-mem.Disp%4096), mem.Disp%4096)
		if mem.Scale == 1 {
			return "(R{1})(R{2})", []reg.Register{base.r, mem.Index.r}
		}
		return fmt.Sprintf("(R{1})(R{2}<<%d)", bits.TrailingZeros(uint(size))), []reg.Register{base.r, mem.Index.r}
	}
	base := m.indexed(m.offset(mem.Base, far), mem)
	if !reaches(near, size) {
		base, near = m.offset(base, near), 0
	}
	return fmt.Sprintf("%d(R{1})", near), []reg.Register{base.r}
}

// indexed adds mem's index, if it has one, to base.
func (m *armMachine) indexed(base Reg, mem Mem) Reg {
	if mem.Index.r == nil {
		return base
	}
	row := m.row(base, mem.Index, mem.Scale)
	return m.derive(row.text, row.from[0], row.from[1])
}

func (m *armMachine) Address(mem Mem) Reg {
	checkMem(mem)
	near := mem.Disp % 4096
	base := m.indexed(m.offset(m.offset(mem.Base, mem.Disp-near), near), mem)
	return m.Load(base)
}

func (m *armMachine) Prefetch(mem Mem) {
	m.emit("PRFM (R{1}), PLDL1KEEP", nil, m.Address(mem).r)
}
