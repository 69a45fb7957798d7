package bitboard

import "github.com/idaten-go/shogi"

// The routines over slices in Go: the fallback, and the reference for their
// twins in assembly. Slices have equal lengths.

func andGeneric(dst, a, b []Bitboard) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i].And(b[i])
	}
}

func orGeneric(dst, a, b []Bitboard) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i].Or(b[i])
	}
}

func andNotGeneric(dst, a, b []Bitboard) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i].AndNot(b[i])
	}
}

func popLowestGeneric(squares []shogi.Square, sets []Bitboard) {
	sets = sets[:len(squares)]
	for i := range squares {
		squares[i], _ = sets[i].PopLowest()
	}
}

func blackLanceGeneric(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	for i := range dst {
		dst[i] = LanceAttacks(shogi.Black, squares[i], occupied[i])
	}
}

func whiteLanceGeneric(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	for i := range dst {
		dst[i] = LanceAttacks(shogi.White, squares[i], occupied[i])
	}
}

func bishopGeneric(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	for i := range dst {
		dst[i] = BishopAttacks(squares[i], occupied[i])
	}
}

func rookGeneric(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	for i := range dst {
		dst[i] = RookAttacks(squares[i], occupied[i])
	}
}
