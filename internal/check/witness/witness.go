// Package witness tells which back end's kernel a call runs. Results cannot show
// that, since all back ends give the same.
//
// The call hands the kernel memory that it cannot touch, and that nothing on the
// way there touches. The stack at the fault then names the kernel, which needs
// no instruction for it.
package witness

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/idaten-go/shogi/bitboard"
)

// suffixes end the names of each back end's kernels.
var suffixes = []string{bitboard.Generic: "Generic", bitboard.SSE2: "SSE2", bitboard.AVX2: "AVX2", bitboard.NEON: "NEON"}

// Check returns an error unless call faults in the current back end's kernel:
// in assembly the function named such as stem+variant+"AVX2", and in Go, which
// has no variants, stem+"Generic".
func Check(stem, variant string, call func()) error {
	backend := bitboard.CurrentBackend()
	if backend == bitboard.Generic {
		variant = ""
	}
	want, stack := stem+variant+suffixes[backend], stackAtFault(call)
	switch got := kernelOn(stack, stem); got {
	case want:
		return nil
	case "":
		return fmt.Errorf("%v does not reach %s: the stack at a fault was %q", backend, want, stack)
	default:
		return fmt.Errorf("%v runs %s in place of %s", backend, got, want)
	}
}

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
