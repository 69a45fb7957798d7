package bitboard

import (
	"os"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func x86(vendor string, family uint32, without ...string) *machine {
	features := slices.DeleteFunc([]string{"sse2", "popcnt", "avx", "avx2", "bmi1", "bmi2"},
		func(f string) bool { return slices.Contains(without, f) })
	return &machine{arch: "amd64", assembly: true, features: features, vendor: vendor, family: family}
}

func TestChoiceOfBackend(t *testing.T) {
	const intel, amd = "GenuineIntel", "AuthenticAMD"
	fast, slowPEXT, old := []Backend{AVX2, SSE2, Generic}, []Backend{SSE2, AVX2, Generic}, []Backend{SSE2, Generic}
	for name, c := range map[string]struct {
		machine *machine
		usable  []Backend
		reason  string
	}{
		"Core 2":       {x86(intel, 6, "popcnt", "avx", "avx2", "bmi1", "bmi2"), old, "missing: popcnt, avx, avx2, bmi1, bmi2"},
		"Sandy Bridge": {x86(intel, 6, "avx2", "bmi1", "bmi2"), old, "missing: avx2, bmi1, bmi2"},
		"Haswell":      {x86(intel, 6), fast, "fast PEXT"},
		"Piledriver":   {x86(amd, 0x15, "avx2", "bmi2"), old, "missing: avx2, bmi2"},
		"Excavator":    {x86(amd, 0x15), slowPEXT, "before Zen 3"},
		"Zen 2":        {x86(amd, 0x17), slowPEXT, "before Zen 3"},
		"Dhyana":       {x86("HygonGenuine", 0x18), slowPEXT, "before Zen 3"},
		"Zen 3":        {x86(amd, 0x19), fast, "fast PEXT"},
		"Zen 5":        {x86(amd, 0x1a), fast, "fast PEXT"},
		"no POPCNT":    {x86(amd, 0x19, "popcnt"), old, "missing: popcnt"},
		"no AVX":       {x86(amd, 0x19, "avx"), old, "missing: avx"},
		"no BMI1":      {x86(amd, 0x19, "bmi1"), old, "missing: bmi1"},
		"no BMI2":      {x86(amd, 0x19, "bmi2"), old, "missing: bmi2"},
		"arm64":        {&machine{arch: "arm64", assembly: true}, []Backend{NEON, Generic}, "NEON"},
		"purego amd64": {&machine{arch: "amd64", features: avx2Features}, []Backend{Generic}, "purego"},
		"purego arm64": {&machine{arch: "arm64"}, []Backend{Generic}, "purego"},
		"386":          {&machine{arch: "386", features: avx2Features}, []Backend{Generic}, "no assembly for 386"},
	} {
		usable, reason := c.machine.backends()
		assert.Equal(t, c.usable, usable, name)
		assert.Contains(t, reason, c.reason, name)
	}
}

func TestBackendFromEnvironment(t *testing.T) {
	zen2 := x86("AuthenticAMD", 0x17)
	for setting, want := range map[string]Backend{"": SSE2, " ": SSE2, "generic": Generic, "avx2": AVX2, "AVX2 ": AVX2} {
		got, err := zen2.startOn(setting)
		require.NoError(t, err, setting)
		assert.Equal(t, want, got, setting)
	}
	for setting, want := range map[string]string{
		"neon":   "IDATEN_BACKEND: back end neon cannot run here: choose from sse2, avx2, generic",
		"avx512": `IDATEN_BACKEND: unknown back end "avx512": choose from sse2, avx2, generic`,
	} {
		got, err := zen2.startOn(setting)
		require.EqualError(t, err, want)
		assert.Equal(t, SSE2, got, "a bad setting keeps the default")
	}
}

func TestEvaluationNeedsNoFastPEXT(t *testing.T) {
	zen2 := x86("AuthenticAMD", 0x17)
	for setting, want := range map[string]Backend{"": AVX2, "avx512": AVX2, "sse2": SSE2, "generic": Generic} {
		assert.Equal(t, want, zen2.evaluateOn(setting), setting)
	}
	assert.Equal(t, SSE2, (&machine{arch: "amd64", assembly: true}).evaluateOn(""), "without AVX2")
}

func TestProgramStartsOnTheChosenBackend(t *testing.T) {
	want, err := thisMachine.startOn(os.Getenv(backendVariable))
	assert.Equal(t, want, CurrentBackend())
	assert.Equal(t, err, EnvError())
}

// CI says which default each real or emulated processor must get.
func TestExpectedDefault(t *testing.T) {
	want := os.Getenv("IDATEN_EXPECT_DEFAULT")
	if want == "" {
		t.Skip("IDATEN_EXPECT_DEFAULT is not set")
	}
	got, reason := DefaultBackend()
	assert.Equal(t, want, got.String(), reason)
}

func TestSetBackend(t *testing.T) {
	initial := CurrentBackend()
	t.Cleanup(func() { require.NoError(t, SetBackend(initial)) })
	for _, b := range []Backend{Generic, SSE2, AVX2, NEON, 99} {
		before := CurrentBackend()
		err := SetBackend(b)
		if slices.Contains(Backends(), b) {
			require.NoError(t, err)
			assert.Equal(t, b, CurrentBackend())
			continue
		}
		require.ErrorContains(t, err, b.String()+" cannot run here: choose from "+Backends()[0].String())
		assert.Equal(t, before, CurrentBackend())
	}
}

func TestBackendNames(t *testing.T) {
	for want, name := range map[Backend]string{Generic: "generic", SSE2: "sse2", AVX2: "avx2", NEON: "neon"} {
		assert.Equal(t, name, want.String())
		got, err := ParseBackend(name)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.Equal(t, "Backend(4)", Backend(4).String())
	_, err := ParseBackend("")
	assert.ErrorContains(t, err, "unknown back end")
}

func TestProcessorIdentity(t *testing.T) {
	if runtime.GOARCH != "amd64" || !builtWithAssembly {
		assert.Empty(t, Processor())
		return
	}
	assert.Regexp(t, `^[ -~]+$`, thisMachine.vendor)
	assert.GreaterOrEqual(t, thisMachine.family, uint32(6))
	assert.Regexp(t, `^[!-~][ -~]*[!-~]$`, Processor())
	assert.Contains(t, Features(), "sse2")
}

func TestTablesStaySmall(t *testing.T) {
	size := unsafe.Sizeof(rays) + unsafe.Sizeof(directionTo) + unsafe.Sizeof(stepAttacks) +
		unsafe.Sizeof(filesInReach) + unsafe.Sizeof(sliderViews)
	assert.Less(t, int(size), 100_000)
}
