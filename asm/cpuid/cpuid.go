// Package cpuid generates the routine through which package bitboard reads the
// processor's vendor, family and name.
package cpuid

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// Generate writes bitboard/cpu_amd64.s under root, the library's directory.
func Generate(root string) error {
	text, err := assemble()
	if err != nil {
		return fmt.Errorf("cpuid: %w", err)
	}
	return os.WriteFile(filepath.Join(root, "bitboard", "cpu_amd64.s"), text, 0o644)
}

func assemble() ([]byte, error) {
	c := build.NewContext()
	c.ConstraintExpr("!purego")
	c.Function("cpuid")
	c.Attributes(attr.NOSPLIT)
	c.SignatureExpr("func(leaf uint32) (eax, ebx, ecx, edx uint32)")
	c.Load(c.Param("leaf"), reg.EAX)
	c.XORL(reg.ECX, reg.ECX)
	c.CPUID()
	for i, r := range []reg.Register{reg.EAX, reg.EBX, reg.ECX, reg.EDX} {
		c.Store(r, c.ReturnIndex(i))
	}
	c.RET()

	file, err := c.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	// A name in place of the command line keeps the header the same everywhere.
	return printer.NewGoAsm(printer.Config{Name: "asm/cpuid"}).Print(file)
}
