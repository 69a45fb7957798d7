// Package planes expands sets of squares into the input planes of a network.
package planes

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// Bytes writes 81 values for each set, in square order: 1 for a square of the
// set and 0 for any other. It leaves the rest of dst alone, and panics, having
// written nothing, if dst is too short.
func Bytes(dst []uint8, sets []bitboard.Bitboard) {
	checkRoom(len(dst), len(sets))
	bytesGeneric(dst, sets)
}

// Floats is [Bytes] for float32 values.
func Floats(dst []float32, sets []bitboard.Bitboard) {
	checkRoom(len(dst), len(sets))
	floatsGeneric(dst, sets)
}

func checkRoom(values, sets int) {
	if values/shogi.NumSquares < sets {
		panic("planes: the destination is too short")
	}
}
