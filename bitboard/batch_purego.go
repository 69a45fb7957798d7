//go:build purego || !(amd64 || arm64)

package bitboard

import "github.com/idaten-go/shogi"

func andBatch(dst, a, b []Bitboard) { andGeneric(dst, a, b) }

func orBatch(dst, a, b []Bitboard) { orGeneric(dst, a, b) }

func andNotBatch(dst, a, b []Bitboard) { andNotGeneric(dst, a, b) }

func popLowestBatch(squares []shogi.Square, sets []Bitboard) { popLowestGeneric(squares, sets) }

func blackLanceBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	blackLanceGeneric(dst, squares, occupied)
}

func whiteLanceBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	whiteLanceGeneric(dst, squares, occupied)
}

func bishopBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	bishopGeneric(dst, squares, occupied)
}

func rookBatch(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	rookGeneric(dst, squares, occupied)
}
