// Package planes expands sets of squares into the input planes of a network.
package planes

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// batchLimit is the most sets that one call of assembly takes, since assembly
// is never preempted.
const batchLimit = 1024

// Bytes writes 81 values for each set, in square order: 1 for a square of the
// set and 0 for any other. It leaves the rest of dst alone, and panics, having
// written nothing, if dst is too short.
func Bytes(dst []uint8, sets []bitboard.Bitboard) {
	inBatches(len(dst), len(sets), func(i, j int) { bytesBatch(dst[i*shogi.NumSquares:], sets[i:j]) })
}

// Floats is [Bytes] for float32 values.
func Floats(dst []float32, sets []bitboard.Bitboard) {
	inBatches(len(dst), len(sets), func(i, j int) { floatsBatch(dst[i*shogi.NumSquares:], sets[i:j]) })
}

// inBatches checks that the values have room for the sets, and runs over the
// sets in ranges that are never empty.
func inBatches(values, sets int, run func(from, to int)) {
	if values/shogi.NumSquares < sets {
		panic("planes: the destination is too short")
	}
	for from := 0; from < sets; from += batchLimit {
		run(from, min(sets, from+batchLimit))
	}
}
