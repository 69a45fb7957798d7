package bitboard

import "github.com/idaten-go/shogi"

// batchLimit is the most elements that one call of assembly takes. Assembly is
// never preempted, so a long call would hold up the garbage collector.
const batchLimit = 4096

// AndEach sets dst[i] to a[i].And(b[i]) for each i, on the current [Backend]. It
// panics if the lengths differ. dst may be a or b; after any other overlap its
// contents are unspecified.
func AndEach(dst, a, b []Bitboard) {
	inBatches(len(dst), len(a), len(b), func(i, j int) { andBatch(dst[i:j], a[i:j], b[i:j]) })
}

// OrEach sets dst[i] to a[i].Or(b[i]), as [AndEach] does.
func OrEach(dst, a, b []Bitboard) {
	inBatches(len(dst), len(a), len(b), func(i, j int) { orBatch(dst[i:j], a[i:j], b[i:j]) })
}

// AndNotEach sets dst[i] to a[i].AndNot(b[i]), as [AndEach] does.
func AndNotEach(dst, a, b []Bitboard) {
	inBatches(len(dst), len(a), len(b), func(i, j int) { andNotBatch(dst[i:j], a[i:j], b[i:j]) })
}

// PopLowestEach removes the lowest-numbered square from each of sets and puts it in
// squares, or [shogi.NoSquare] for an empty set. It panics if the lengths differ.
func PopLowestEach(squares []shogi.Square, sets []Bitboard) {
	inBatches(len(squares), len(sets), len(sets), func(i, j int) { popLowestBatch(squares[i:j], sets[i:j]) })
}

// LanceAttacksEach sets dst[i] to [LanceAttacks](c, squares[i], occupied[i]), as
// [RookAttacksEach] does.
func LanceAttacksEach(dst []Bitboard, c shogi.Color, squares []shogi.Square, occupied []Bitboard) {
	inBatches(len(dst), len(squares), len(occupied), func(i, j int) {
		switch c {
		case shogi.Black:
			blackLanceBatch(dst[i:j], squares[i:j], occupied[i:j])
		case shogi.White:
			whiteLanceBatch(dst[i:j], squares[i:j], occupied[i:j])
		default:
			clear(dst[i:j])
		}
	})
}

// BishopAttacksEach sets dst[i] to [BishopAttacks](squares[i], occupied[i]), as
// [RookAttacksEach] does.
func BishopAttacksEach(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	inBatches(len(dst), len(squares), len(occupied), func(i, j int) { bishopBatch(dst[i:j], squares[i:j], occupied[i:j]) })
}

// RookAttacksEach sets dst[i] to [RookAttacks](squares[i], occupied[i]) for each
// i, on the current [Backend]. An invalid square gives the empty set. It panics
// if the lengths differ. dst may be occupied; after any other overlap its
// contents are unspecified.
func RookAttacksEach(dst []Bitboard, squares []shogi.Square, occupied []Bitboard) {
	inBatches(len(dst), len(squares), len(occupied), func(i, j int) { rookBatch(dst[i:j], squares[i:j], occupied[i:j]) })
}

// inBatches checks that three lengths agree and runs over them in ranges that are never empty.
func inBatches(n, second, third int, run func(from, to int)) {
	if n != second || n != third {
		panic("bitboard: the slices differ in length")
	}
	for from := 0; from < n; from += batchLimit {
		run(from, from+min(n-from, batchLimit))
	}
}
