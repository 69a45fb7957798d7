package bitboard

import "github.com/idaten-go/shogi"

// Each function hands a batch, which is not empty, to the current back end.

func andBatch(dst, a, b []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		andAVX2(&dst[0], &a[0], &b[0], len(dst))
	case SSE2:
		andSSE2(&dst[0], &a[0], &b[0], len(dst))
	case NEON:
		andNEON(&dst[0], &a[0], &b[0], len(dst))
	default:
		andGeneric(dst, a, b)
	}
}

func orBatch(dst, a, b []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		orAVX2(&dst[0], &a[0], &b[0], len(dst))
	case SSE2:
		orSSE2(&dst[0], &a[0], &b[0], len(dst))
	case NEON:
		orNEON(&dst[0], &a[0], &b[0], len(dst))
	default:
		orGeneric(dst, a, b)
	}
}

func andNotBatch(dst, a, b []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		andNotAVX2(&dst[0], &a[0], &b[0], len(dst))
	case SSE2:
		andNotSSE2(&dst[0], &a[0], &b[0], len(dst))
	case NEON:
		andNotNEON(&dst[0], &a[0], &b[0], len(dst))
	default:
		andNotGeneric(dst, a, b)
	}
}

func popLowestBatch(squares []shogi.Square, sets []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		popLowestAVX2(&squares[0], &sets[0], len(sets))
	case SSE2:
		popLowestSSE2(&squares[0], &sets[0], len(sets))
	case NEON:
		popLowestNEON(&squares[0], &sets[0], len(sets))
	default:
		popLowestGeneric(squares, sets)
	}
}

func blackLanceBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		blackLanceAVX2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case SSE2:
		blackLanceSSE2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case NEON:
		blackLanceNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		blackLanceGeneric(dst, squares, occupied)
	}
}

func whiteLanceBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		whiteLanceAVX2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case SSE2:
		whiteLanceSSE2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case NEON:
		whiteLanceNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		whiteLanceGeneric(dst, squares, occupied)
	}
}

func bishopBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		bishopAVX2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case SSE2:
		bishopSSE2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case NEON:
		bishopNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		bishopGeneric(dst, squares, occupied)
	}
}

func rookBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case AVX2:
		rookAVX2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case SSE2:
		rookSSE2(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	case NEON:
		rookNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		rookGeneric(dst, squares, occupied)
	}
}
