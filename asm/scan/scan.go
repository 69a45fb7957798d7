// Package scan generates the kernel behind movegen.Queue, which finds the greatest key.
package scan

import (
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/scan"
)

const groupBytes = 4 * scan.Group

// Generate writes internal/core/scan/scan_GOARCH.s and its stubs under root.
func Generate(root string) error {
	return isa.Generate(root, "internal/core/scan/scan", func(f *isa.File, set isa.Set) {
		name := "greatest" + set.Suffix()
		f.Function(set, name, "func(keys *int32, groups int) int32", name+" is greatestGeneric, for at least one group.", greatest)
	})
}

func greatest(m isa.Machine) {
	keys, lanes := m.Arg("keys"), m.MaxLanes()
	ofGroup := func() isa.Vec {
		best := m.LoadLanes(isa.At(keys, 0), lanes)
		for at := 2 * lanes; at < groupBytes; at += 2 * lanes {
			best = m.GreatestSums(best, m.LoadLanes(isa.At(keys, at), lanes))
		}
		return best
	}
	best := ofGroup()
	isa.Repeat(m, m.Sub(m.Arg("groups"), isa.Imm(1)), 1, nil, func() {
		m.Set(keys, m.Add(keys, isa.Imm(groupBytes)))
		m.SetLanes(best, m.GreatestSums(best, ofGroup()))
	})

	m.Comment("Fold the vector in halves, down to its first key")
	if lanes > 8 {
		best = m.GreatestSums(m.LastPair(best), m.FirstPair(best))
	}
	best = m.GreatestSums(best, m.HighWords(best, best))
	first, _ := m.SplitPair(m.GreatestSums(best, m.ShrWords(best, 32)))
	m.Return(first)
}
