//go:build !purego && amd64

package bitboard

import "testing"

// BenchmarkAssemblyCall is the bare cost of calling assembly for one AND, with
// no dispatch and no checks, beside the same work inlined.
func BenchmarkAssemblyCall(b *testing.B) {
	var dst, x, y [256]Bitboard
	b.Run("inlined", func(b *testing.B) {
		for n := range b.N {
			dst[uint8(n)] = x[uint8(n)].And(y[uint8(n)])
		}
	})
	b.Run("called", func(b *testing.B) {
		for n := range b.N {
			andSSE2(&dst[uint8(n)], &x[uint8(n)], &y[uint8(n)], 1)
		}
	})
}
