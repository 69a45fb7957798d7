package bitboard

import (
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"
)

// A machine is all that the choice of back end depends on.
type machine struct {
	arch     string   // as in GOARCH
	assembly bool     // whether this build has assembly for arch
	features []string // as from Features
	vendor   string   // from CPUID
	family   uint32   // from CPUID, with the extended family added
}

// avx2Features lists what the AVX2 kernels use.
var avx2Features = []string{"popcnt", "avx", "avx2", "bmi1", "bmi2"}

// zen3Family is AMD's first family with PEXT in hardware. Earlier ones, and
// Hygon's copy of Zen, take up to hundreds of cycles over it in microcode.
const zen3Family = 0x19

func detectMachine() *machine {
	m := &machine{arch: runtime.GOARCH, assembly: builtWithAssembly, features: Features()}
	m.vendor, m.family = vendorAndFamily()
	return m
}

// backends returns the back ends that m can run, the best first, and why that
// one is the best.
func (m *machine) backends() (usable []Backend, reason string) {
	switch {
	case m.arch != "amd64" && m.arch != "arm64":
		return []Backend{Generic}, "there is no assembly for " + m.arch
	case !m.assembly:
		return []Backend{Generic}, "built with the purego tag"
	case m.arch == "arm64":
		return []Backend{NEON, Generic}, "every arm64 processor has NEON"
	}
	missing := slices.DeleteFunc(slices.Clone(avx2Features), func(f string) bool {
		return slices.Contains(m.features, f)
	})
	switch {
	case len(missing) > 0:
		return []Backend{SSE2, Generic}, "the avx2 back end needs features that are missing: " + strings.Join(missing, ", ")
	case (m.vendor == "AuthenticAMD" || m.vendor == "HygonGenuine") && m.family < zen3Family:
		return []Backend{SSE2, AVX2, Generic}, "the avx2 back end uses PEXT, which is slow on AMD designs before Zen 3"
	}
	return []Backend{AVX2, SSE2, Generic}, "the processor has AVX2, BMI2 and a fast PEXT"
}

// Features returns, in lower case, those of the processor's features that some
// back end needs: of sse2, popcnt, avx, avx2, bmi1, bmi2 and neon.
func Features() []string {
	features := []string{}
	for _, f := range []struct {
		name    string
		present bool
	}{
		{"sse2", cpu.X86.HasSSE2 || runtime.GOARCH == "amd64"},
		{"popcnt", cpu.X86.HasPOPCNT},
		{"avx", cpu.X86.HasAVX},
		{"avx2", cpu.X86.HasAVX2},
		{"bmi1", cpu.X86.HasBMI1},
		{"bmi2", cpu.X86.HasBMI2},
		{"neon", runtime.GOARCH == "arm64"}, // Go itself requires it
	} {
		if f.present {
			features = append(features, f.name)
		}
	}
	return features
}

// Processor returns the name that the processor gives itself, such as
// "AMD EPYC 7B13". It is empty where the library cannot ask: on architectures
// other than amd64, and under the purego tag.
func Processor() string { return brandString() }
