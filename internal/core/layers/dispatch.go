package layers

import "github.com/idaten-go/shogi/bitboard"

func addRow(dst, src, row []int16) {
	switch bitboard.EvaluationBackend() {
	case bitboard.AVX2:
		addRowAVX2(&dst[0], &src[0], &row[0], len(dst))
	case bitboard.SSE2:
		addRowSSE2(&dst[0], &src[0], &row[0], len(dst))
	case bitboard.NEON:
		addRowNEON(&dst[0], &src[0], &row[0], len(dst))
	default:
		addRowGeneric(dst, src, row)
	}
}

func swapRows(dst, src, weights []int16, swaps []Swap) {
	switch bitboard.EvaluationBackend() {
	case bitboard.AVX2:
		swapRowsAVX2(&dst[0], &src[0], &weights[0], &swaps[0], len(swaps), len(dst))
	case bitboard.SSE2:
		swapRowsSSE2(&dst[0], &src[0], &weights[0], &swaps[0], len(swaps), len(dst))
	case bitboard.NEON:
		swapRowsNEON(&dst[0], &src[0], &weights[0], &swaps[0], len(swaps), len(dst))
	default:
		swapRowsGeneric(dst, src, weights, swaps)
	}
}

func propagate(b *Bank, s *Stack) int32 {
	switch bitboard.EvaluationBackend() {
	case bitboard.AVX2:
		return s.finish(propagateAVX2(&b.Layout, &s.packed), b.Scratch)
	case bitboard.SSE2:
		return s.finish(propagateSSE2(&b.Layout, &s.packed), b.Scratch)
	case bitboard.NEON:
		return s.finish(propagateNEON(&b.Layout, &s.packed), b.Scratch)
	default:
		return propagateGeneric(b, s)
	}
}
