package backendtest

import (
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/idaten-go/shogi/bitboard"
)

// Reaches proves that, on each back end, call runs the kernel written for it:
// the function named stem plus Generic, SSE2, AVX2 or NEON. Results cannot show
// that, since all back ends give the same.
//
// call must hand the kernel memory that it cannot touch, and that nothing on
// the way there touches: a nil pointer, or a guard.Inaccessible slice. The
// stack at the fault then names the kernel, which needs no instruction for it.
func Reaches(t *testing.T, stem string, call func()) {
	t.Helper()
	ReachesVariant(t, stem, "", call)
}

// ReachesVariant is [Reaches] for assembly that has variants, named such as
// stem+variant+"AVX2", beside a single function stem+"Generic" in Go.
func ReachesVariant(t *testing.T, stem, variant string, call func()) {
	t.Helper()
	t.Run(stem+variant, func(t *testing.T) {
		Each(t, func(t *testing.T) {
			want := stem + variant + suffixes[bitboard.CurrentBackend()]
			if bitboard.CurrentBackend() == bitboard.Generic {
				want = stem + suffixes[bitboard.Generic]
			}
			if stack := stackAtFault(call); kernelOn(stack, stem) != want {
				t.Fatalf("want a fault in %s, but the stack at a fault was %q", want, stack)
			}
		})
	})
}

var suffixes = []string{bitboard.Generic: "Generic", bitboard.SSE2: "SSE2", bitboard.AVX2: "AVX2", bitboard.NEON: "NEON"}

// kernelOn is the innermost function on the stack that is one of stem's
// kernels, so that a kernel which forwards to another does not pass for itself.
func kernelOn(stack []string, stem string) string {
	for _, name := range stack {
		if strings.HasPrefix(name, stem) && slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(name, s) }) {
			return name
		}
	}
	return ""
}

// stackAtFault names the functions that were running when call panicked,
// innermost first and without their packages. It is empty if call returns.
func stackAtFault(call func()) (stack []string) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() == nil {
			return
		}
		// A deferred function runs on top of the stack that panicked.
		var pcs [64]uintptr
		frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs[:])])
		for more := true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			stack = append(stack, frame.Function[strings.LastIndexByte(frame.Function, '.')+1:])
		}
	}()
	call()
	return nil
}
