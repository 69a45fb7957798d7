package bitboard

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
)

// Backend is an implementation of the slice routines and of move generation.
// All back ends give the same results in the same order.
type Backend uint32

// The back ends. Each prints as its name in lower case.
const (
	Generic Backend = iota // pure Go, on every architecture
	SSE2                   // every amd64 processor
	AVX2                   // amd64 with AVX, AVX2, BMI1, BMI2 and POPCNT
	NEON                   // every arm64 processor
)

const backendVariable = "IDATEN_BACKEND"

var backendNames = [...]string{Generic: "generic", SSE2: "sse2", AVX2: "avx2", NEON: "neon"}

var (
	thisMachine       = detectMachine()
	currentBackend    atomic.Uint32
	evaluationBackend atomic.Uint32
	errBackendEnv     error
)

func init() {
	var b Backend
	setting := os.Getenv(backendVariable)
	b, errBackendEnv = thisMachine.startOn(setting)
	currentBackend.Store(uint32(b))
	evaluationBackend.Store(uint32(thisMachine.evaluateOn(setting)))
}

// ParseBackend reads "generic", "sse2", "avx2" or "neon", in either letter case.
// Whether that back end can run here is for [SetBackend] to say.
func ParseBackend(s string) (Backend, error) { return thisMachine.parse(s) }

// String returns the name that [ParseBackend] reads.
func (b Backend) String() string {
	if b > NEON {
		return fmt.Sprintf("Backend(%d)", uint32(b))
	}
	return backendNames[b]
}

// CurrentBackend returns the back end in use.
func CurrentBackend() Backend { return Backend(currentBackend.Load()) }

// EvaluationBackend returns the back end whose kernels evaluate networks. It is
// [CurrentBackend], except by default on AMD designs before Zen 3. Their slow PEXT
// keeps move generation on SSE2, but evaluation has no PEXT and so runs on AVX2.
func EvaluationBackend() Backend { return Backend(evaluationBackend.Load()) }

// SetBackend switches the whole program to b. Other goroutines may be using the
// library meanwhile. If b cannot run here nothing changes, and the error lists
// the back ends that can.
func SetBackend(b Backend) error {
	if err := thisMachine.check(b); err != nil {
		return err
	}
	currentBackend.Store(uint32(b))
	evaluationBackend.Store(uint32(b))
	return nil
}

// Backends returns the back ends that this build can run on this processor, the
// best first. The last is always [Generic].
func Backends() []Backend {
	usable, _ := thisMachine.backends()
	return usable
}

// DefaultBackend returns the back end that the library uses unless told
// otherwise, and the reason in words for a person to read.
func DefaultBackend() (b Backend, reason string) {
	usable, reason := thisMachine.backends()
	return usable[0], reason
}

// EnvError returns an error if, when the program started, IDATEN_BACKEND named
// a back end that is unknown or cannot run here. The library then started on
// its default.
func EnvError() error { return errBackendEnv }

// startOn returns the back end to start on, given the value of backendVariable.
func (m *machine) startOn(setting string) (Backend, error) {
	usable, _ := m.backends()
	if strings.TrimSpace(setting) == "" {
		return usable[0], nil
	}
	b, err := m.parse(setting)
	if err == nil {
		err = m.check(b)
	}
	if err != nil {
		return usable[0], fmt.Errorf("%s: %w", backendVariable, err)
	}
	return b, nil
}

// evaluateOn is startOn for evaluation.
func (m *machine) evaluateOn(setting string) Backend {
	b, err := m.startOn(setting)
	if chosen := err == nil && strings.TrimSpace(setting) != ""; !chosen && m.check(AVX2) == nil {
		return AVX2
	}
	return b
}

func (m *machine) parse(name string) (Backend, error) {
	i := slices.Index(backendNames[:], strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return Generic, fmt.Errorf("unknown back end %.32q: %s", name, m.offer())
	}
	return Backend(i), nil
}

func (m *machine) check(b Backend) error {
	if usable, _ := m.backends(); !slices.Contains(usable, b) {
		return fmt.Errorf("back end %v cannot run here: %s", b, m.offer())
	}
	return nil
}

// offer ends an error message with the back ends that can run.
func (m *machine) offer() string {
	usable, _ := m.backends()
	names := make([]string, len(usable))
	for i, b := range usable {
		names[i] = b.String()
	}
	return "choose from " + strings.Join(names, ", ")
}
