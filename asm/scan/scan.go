// Package scan generates the kernel behind movegen.Queue, which finds the greatest key.
package scan

import (
	"path/filepath"

	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/scan"
)

const groupBytes = 4 * scan.Group

// Generate writes internal/core/scan/scan_GOARCH.s and its stubs under root.
func Generate(root string) error {
	for _, arch := range []isa.Arch{isa.AMD64, isa.ARM64} {
		f := isa.NewFile(arch, "github.com/idaten-go/shogi/internal/core/scan")
		for _, set := range arch.Sets() {
			name := "greatest" + set.Suffix()
			f.Function(set, name, "func(keys *int32, groups int) int32", name+" is greatestGeneric, for at least one group.", greatest)
		}
		base := filepath.Join(root, "internal", "core", "scan", "scan_"+arch.String())
		if err := f.Write(base+".s", base+".go"); err != nil {
			return err
		}
	}
	return nil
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
