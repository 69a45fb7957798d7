package backendtest

import (
	"testing"

	"github.com/idaten-go/shogi/internal/check/witness"
)

// Reaches proves that, on each back end, call runs the kernel written for it:
// the function named stem plus Generic, SSE2, AVX2 or NEON. call hands it a nil
// pointer or a guard.Inaccessible slice, as package witness explains.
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
			if err := witness.Check(stem, variant, call); err != nil {
				t.Fatal(err)
			}
		})
	})
}
