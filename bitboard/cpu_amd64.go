//go:build !purego

package bitboard

import (
	"encoding/binary"
	"strings"
)

const builtWithAssembly = true

// cpuid executes CPUID for sub-leaf 0 of a leaf. Package cpu reports neither
// the vendor nor the family.
func cpuid(leaf uint32) (eax, ebx, ecx, edx uint32)

func vendorAndFamily() (vendor string, family uint32) {
	_, b, c, d := cpuid(0)
	signature, _, _, _ := cpuid(1)
	family = signature >> 8 & 0xf
	if family == 0xf {
		family += signature >> 20 & 0xff
	}
	return registerText(b, d, c), family
}

func brandString() string {
	const extendedLeaves, firstBrandLeaf, lastBrandLeaf = 0x8000_0000, 0x8000_0002, 0x8000_0004
	if highest, _, _, _ := cpuid(extendedLeaves); highest < lastBrandLeaf {
		return ""
	}
	var registers []uint32
	for leaf := uint32(firstBrandLeaf); leaf <= lastBrandLeaf; leaf++ {
		a, b, c, d := cpuid(leaf)
		registers = append(registers, a, b, c, d)
	}
	return registerText(registers...)
}

// registerText returns the text that CPUID left in registers, without padding.
func registerText(registers ...uint32) string {
	var text []byte
	for _, r := range registers {
		text = binary.LittleEndian.AppendUint32(text, r)
	}
	return strings.Trim(string(text), " \x00")
}
