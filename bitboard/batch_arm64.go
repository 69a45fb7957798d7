//go:build !purego

package bitboard

import "github.com/idaten-go/shogi"

// Each function hands a batch, which is not empty, to the current back end.

func andBatch(dst, a, b []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		andNEON(&dst[0], &a[0], &b[0], len(dst))
	default:
		andGeneric(dst, a, b)
	}
}

func orBatch(dst, a, b []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		orNEON(&dst[0], &a[0], &b[0], len(dst))
	default:
		orGeneric(dst, a, b)
	}
}

func andNotBatch(dst, a, b []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		andNotNEON(&dst[0], &a[0], &b[0], len(dst))
	default:
		andNotGeneric(dst, a, b)
	}
}

func popLowestBatch(squares []shogi.Square, sets []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		popLowestNEON(&squares[0], &sets[0], len(sets))
	default:
		popLowestGeneric(squares, sets)
	}
}

func blackLanceBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		blackLanceNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		blackLanceGeneric(dst, squares, occupied)
	}
}

func whiteLanceBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		whiteLanceNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		whiteLanceGeneric(dst, squares, occupied)
	}
}

func bishopBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		bishopNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		bishopGeneric(dst, squares, occupied)
	}
}

func rookBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	switch CurrentBackend() {
	case NEON:
		rookNEON(&dst[0], &squares[0], &occupied[0], len(dst), &rayMasks[0])
	default:
		rookGeneric(dst, squares, occupied)
	}
}
