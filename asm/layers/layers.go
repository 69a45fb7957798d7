// Package layers generates the kernels of an evaluation network: those that keep
// an accumulator up to date, and the one that takes two accumulators to a score.
package layers

import (
	"path/filepath"

	"github.com/idaten-go/shogi/asm/isa"
)

// Generate writes internal/core/layers/layers_GOARCH.s and its stubs under root.
func Generate(root string) error {
	for _, arch := range []isa.Arch{isa.AMD64, isa.ARM64} {
		f := isa.NewFile(arch, "github.com/idaten-go/shogi/internal/core/layers")
		for _, set := range arch.Sets() {
			add := func(name, signature string, body func(isa.Machine)) {
				f.Function(set, name+set.Suffix(), signature, name+set.Suffix()+" is "+name+"Generic.", body)
			}
			add("addRow", "func(dst, src, row *int16, width int)", addRow)
			add("swapRows", "func(dst, src, weights *int16, swaps *Swap, n, width int)", swapRows)
			add("propagate", "func(b *Layout, p *Packed) int32", propagate)
		}
		base := filepath.Join(root, "internal", "core", "layers", "layers_"+arch.String())
		if err := f.Write(base+".s", base+".go"); err != nil {
			return err
		}
	}
	return nil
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
