package isa

// x86Capabilities is what an x86 instruction set has beyond SSE2. The lowering
// asks for the capability that it needs, never for a set by name.
type x86Capabilities struct {
	// avx gives vector instructions a separate destination, unaligned memory
	// operands, and all that SSSE3 and SSE4 added, such as shuffles of bytes.
	avx bool
	// avx2 widens integer vectors to 256 bits, and adds broadcasts.
	avx2 bool
	// bmi1 is ANDN, BLSR and TZCNT.
	bmi1 bool
	// bmi2 is PEXT, and shifts that leave their source alone and take any register as the count.
	bmi2 bool
	// popcnt counts bits.
	popcnt bool
}

var capabilitiesOf = map[Set]x86Capabilities{
	AVX2: {avx: true, avx2: true, bmi1: true, bmi2: true, popcnt: true},
	SSE2: {},
}

// allows reports whether a kernel may use an extension, named as Avo names it.
// With AVX, legacy SSE is left out, since mixing the two encodings is slow.
func (c x86Capabilities) allows(extension string) bool {
	return map[string]bool{
		"CMOV": true, "MMX+": true, // conditional moves and prefetches
		"SSE": !c.avx, "SSE2": !c.avx,
		"AVX": c.avx, "AVX2": c.avx2, "BMI": c.bmi1, "BMI2": c.bmi2, "POPCNT": c.popcnt,
	}[extension]
}
