// Package prefetch generates the one instruction behind cache.Prefetch.
package prefetch

import (
	"path/filepath"

	"github.com/idaten-go/shogi/asm/isa"
)

// Generate writes cache/prefetch_GOARCH.s and its stub under root. The instruction
// is in each architecture's base set, so all back ends share it.
func Generate(root string) error {
	for _, set := range []struct {
		arch isa.Arch
		base isa.Set
	}{{isa.AMD64, isa.SSE2}, {isa.ARM64, isa.NEON}} {
		f := isa.NewFile(set.arch, "github.com/idaten-go/shogi/cache")
		f.Function(set.base, "prefetch", "func(p unsafe.Pointer)", "prefetch starts to load the cache line of p, and never faults.",
			func(m isa.Machine) { m.Prefetch(isa.At(m.Arg("p"), 0)) })
		base := filepath.Join(root, "cache", "prefetch_"+set.arch.String())
		if err := f.Write(base+".s", base+".go"); err != nil {
			return err
		}
	}
	return nil
}
