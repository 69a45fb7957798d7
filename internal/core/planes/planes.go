// Package planes finds the input planes of a network as bits, and expands those into values.
package planes

import (
	"unsafe"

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

// The units in which [Stream] can pass the cache: a line of it, and the number
// of planes that fill whole lines.
const (
	LineSize    = 64
	StreamGroup = 16
)

// Stream is [Floats] for more values than the cache holds. On x86 it writes past
// the cache, which spares reading what dst held, if dst starts at a multiple of
// LineSize. Arm processors see by themselves that whole lines are overwritten.
func Stream(dst []float32, sets []bitboard.Bitboard) {
	inBatches(len(dst), len(sets), func(i, j int) {
		if k := j - (j-i)%StreamGroup; k > i && uintptr(unsafe.Pointer(&dst[0]))%LineSize == 0 {
			streamBatch(dst[i*shogi.NumSquares:], sets[i:k])
			i = k
		}
		if i < j {
			floatsBatch(dst[i*shogi.NumSquares:], sets[i:j])
		}
	})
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
