// Package layers generates the kernels of an evaluation network: those that keep
// an accumulator up to date, and the one that takes two accumulators to a score.
package layers

import "github.com/idaten-go/shogi/asm/isa"

// Generate writes internal/core/layers/layers_GOARCH.s and its stubs under root.
func Generate(root string) error {
	return isa.Generate(root, "internal/core/layers/layers", func(f *isa.File, set isa.Set) {
		add := func(name, signature string, body func(isa.Machine)) {
			f.Function(set, name+set.Suffix(), signature, name+set.Suffix()+" is "+name+"Generic.", body)
		}
		add("addRow", "func(dst, src, row *int16, width int)", addRow)
		add("swapRows", "func(dst, src, weights *int16, swaps *Swap, n, width int)", swapRows)
		add("propagate", "func(b *Layout, p *Packed) int32", propagate)
	})
}

// loop runs body n times, which is at least once, and moves the cursors on after each.
func loop(m isa.Machine, name string, n isa.Value, cursors []isa.Cursor, body func()) {
	left, again := m.Load(n), m.Label(name)
	m.Mark(again)
	body()
	for _, c := range cursors {
		m.Set(c.Pointer, m.Add(c.Pointer, isa.Imm(c.Size)))
	}
	m.Set(left, m.Sub(left, isa.Imm(1)))
	m.JumpIfNotZero(left, again)
}

// either runs then if flag is not zero, and otherwise if it is.
func either(m isa.Machine, name string, flag isa.Value, then, otherwise func()) {
	other, done := m.Label("not "+name), m.Label("after "+name)
	m.JumpIfZero(flag, other)
	then()
	m.Jump(done)
	m.Mark(other)
	otherwise()
	m.Mark(done)
}

// vectorSize is the bytes in the machine's widest vector.
func vectorSize(m isa.Machine) int { return 2 * m.MaxLanes() }

func load(m isa.Machine, at isa.Mem) isa.Vec { return m.LoadLanes(at, m.MaxLanes()) }
