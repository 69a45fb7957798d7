package planes

import "github.com/idaten-go/shogi/bitboard"

// Each function hands a batch, which is not empty, to the current back end.

func bytesBatch(dst []uint8, sets []bitboard.Bitboard) {
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		bytesAVX2(&dst[0], &sets[0], len(sets))
	case bitboard.SSE2:
		bytesSSE2(&dst[0], &sets[0], len(sets))
	case bitboard.NEON:
		bytesNEON(&dst[0], &sets[0], len(sets))
	default:
		bytesGeneric(dst, sets)
	}
}

func floatsBatch(dst []float32, sets []bitboard.Bitboard) {
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		floatsAVX2(&dst[0], &sets[0], len(sets))
	case bitboard.SSE2:
		floatsSSE2(&dst[0], &sets[0], len(sets))
	case bitboard.NEON:
		floatsNEON(&dst[0], &sets[0], len(sets))
	default:
		floatsGeneric(dst, sets)
	}
}

func streamBatch(dst []float32, sets []bitboard.Bitboard) {
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		streamAVX2(&dst[0], &sets[0], len(sets))
	case bitboard.SSE2:
		streamSSE2(&dst[0], &sets[0], len(sets))
	case bitboard.NEON:
		floatsNEON(&dst[0], &sets[0], len(sets)) // through the cache
	default:
		streamGeneric(dst, sets)
	}
}

// streamGeneric goes through the cache, as Go has no other kind of store.
func streamGeneric(dst []float32, sets []bitboard.Bitboard) { floatsGeneric(dst, sets) }
