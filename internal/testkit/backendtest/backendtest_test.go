package backendtest

import (
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi/bitboard"
)

func TestEachVisitsEveryUsableBackend(t *testing.T) {
	before := bitboard.CurrentBackend()
	var visited []bitboard.Backend
	Each(t, func(t *testing.T) {
		visited = append(visited, bitboard.CurrentBackend())
		assert.Contains(t, t.Name(), "/"+bitboard.CurrentBackend().String())
	})
	assert.ElementsMatch(t, bitboard.Backends(), visited)
	assert.Equal(t, before, bitboard.CurrentBackend())
}

// A recorder stands in for a test, and notes how each subtest ends.
type recorder struct {
	name     string
	outcomes map[string]string
	cleanup  func()
}

func (r *recorder) Run(name string, f func(*recorder)) bool {
	sub, done := &recorder{name, r.outcomes, func() {}}, make(chan struct{})
	go func() {
		defer close(done)
		f(sub)
	}()
	<-done
	sub.cleanup()
	return true
}

func (r *recorder) Cleanup(f func()) { r.cleanup = f }
func (r *recorder) Fatal(...any)     { r.end("failed") }
func (r *recorder) Skip(...any)      { r.end("skipped") }

func (r *recorder) end(outcome string) {
	r.outcomes[r.name] = outcome
	runtime.Goexit()
}

func outcomesExpecting(t *testing.T, setting string) map[string]string {
	t.Helper()
	t.Setenv(expectVariable, setting)
	root := &recorder{outcomes: map[string]string{}}
	root.Run("parent", func(r *recorder) { each(r, func(r *recorder) { r.end("ran") }) })
	return root.outcomes
}

func TestMissingBackendIsSkippedUnlessExpected(t *testing.T) {
	relaxed, strict := outcomesExpecting(t, ""), outcomesExpecting(t, "generic,sse2, avx2,neon")
	for b := range bitboard.NEON + 1 {
		want := [2]string{"", "failed"}
		switch {
		case slices.Contains(bitboard.Backends(), b):
			want = [2]string{"ran", "ran"}
		case slices.Contains(backendsOf(runtime.GOARCH), b):
			want[0] = "skipped"
		}
		assert.Equal(t, want, [2]string{relaxed[b.String()], strict[b.String()]}, b)
	}
}

func TestMisspeltExpectationFails(t *testing.T) {
	assert.Equal(t, map[string]string{"parent": "failed"}, outcomesExpecting(t, "generic,avx"))
}
