// Package backendtest runs a test or a benchmark once on each back end.
//
// A back end that cannot run here is skipped. Where that would hide a fault, as
// in CI, list the back ends that must run in IDATEN_EXPECT_BACKENDS, separated
// by commas.
package backendtest

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/idaten-go/shogi/bitboard"
)

const expectVariable = "IDATEN_EXPECT_BACKENDS"

// Each runs f as a subtest on each back end of this architecture. The back end
// is global, so neither t nor the subtest may be parallel.
func Each(t *testing.T, f func(t *testing.T)) {
	t.Helper()
	each(t, f)
}

// EachB is [Each] for benchmarks.
func EachB(b *testing.B, f func(b *testing.B)) {
	b.Helper()
	each(b, f)
}

// A runner is the part of a test or a benchmark that each needs.
type runner[T any] interface {
	Run(name string, f func(T)) bool
	Cleanup(f func())
	Fatal(args ...any)
	Skip(args ...any)
}

func each[T runner[T]](t T, f func(T)) {
	expected, err := expectedBackends()
	if err != nil {
		t.Fatal(err)
	}
	// An expected back end of another architecture must fail too, not go unseen.
	backends := slices.Concat(backendsOf(runtime.GOARCH), expected)
	slices.Sort(backends)
	for _, backend := range slices.Compact(backends) {
		t.Run(backend.String(), func(t T) {
			previous := bitboard.CurrentBackend()
			if err := bitboard.SetBackend(backend); err != nil {
				if slices.Contains(expected, backend) {
					t.Fatal(fmt.Errorf("%s: %w", expectVariable, err))
				}
				t.Skip(err)
			}
			t.Cleanup(func() {
				if err := bitboard.SetBackend(previous); err != nil {
					t.Fatal(err)
				}
			})
			f(t)
		})
	}
}

func backendsOf(arch string) []bitboard.Backend {
	switch arch {
	case "amd64":
		return []bitboard.Backend{bitboard.Generic, bitboard.SSE2, bitboard.AVX2}
	case "arm64":
		return []bitboard.Backend{bitboard.Generic, bitboard.NEON}
	}
	return []bitboard.Backend{bitboard.Generic}
}

func expectedBackends() ([]bitboard.Backend, error) {
	var expected []bitboard.Backend
	for name := range strings.FieldsFuncSeq(os.Getenv(expectVariable), func(r rune) bool { return r == ',' }) {
		backend, err := bitboard.ParseBackend(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", expectVariable, err)
		}
		expected = append(expected, backend)
	}
	return expected, nil
}
