//go:build !purego

package planes

import "github.com/idaten-go/shogi/bitboard"

// Each function hands a batch, which is not empty, to the current back end.

func bytesBatch(dst []uint8, sets []bitboard.Bitboard) {
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		bytesNEON(&dst[0], &sets[0], len(sets))
	default:
		bytesGeneric(dst, sets)
	}
}

func floatsBatch(dst []float32, sets []bitboard.Bitboard) {
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		floatsNEON(&dst[0], &sets[0], len(sets))
	default:
		floatsGeneric(dst, sets)
	}
}

func streamBatch(dst []float32, sets []bitboard.Bitboard) { floatsBatch(dst, sets) }
