package isa

import "strings"

// Set is an instruction set, which is one back end.
type Set int

// The instruction sets.
const (
	AVX2 Set = iota // with AVX, BMI1, BMI2 and POPCNT
	SSE2            // what every amd64 processor has
	NEON            // what every arm64 processor has
)

// String is the back end's name, such as "avx2".
func (s Set) String() string { return strings.ToLower(s.Suffix()) }

// Suffix is the name as it ends a Go identifier, such as "AVX2".
func (s Set) Suffix() string { return [...]string{AVX2: "AVX2", SSE2: "SSE2", NEON: "NEON"}[s] }

// Arch is an architecture. Its sets share one file.
type Arch int

// The architectures.
const (
	AMD64 Arch = iota
	ARM64
)

// String is the architecture's GOARCH.
func (a Arch) String() string { return [...]string{AMD64: "amd64", ARM64: "arm64"}[a] }

// Sets lists the architecture's instruction sets.
func (a Arch) Sets() []Set { return [...][]Set{AMD64: {AVX2, SSE2}, ARM64: {NEON}}[a] }
