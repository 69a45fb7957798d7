package scan

import "github.com/idaten-go/shogi/bitboard"

// Greatest is the greatest of one or more whole groups of keys, none of them negative.
func Greatest(keys []int32) int32 {
	switch bitboard.EvaluationBackend() { // it needs no PEXT
	case bitboard.AVX2:
		return greatestAVX2(&keys[0], len(keys)/Group)
	case bitboard.SSE2:
		return greatestSSE2(&keys[0], len(keys)/Group)
	case bitboard.NEON:
		return greatestNEON(&keys[0], len(keys)/Group)
	default:
		return greatestGeneric(keys)
	}
}
