//go:build !purego

package board

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// AllAttackers is the pieces of both sides that attack sq, with sliders stopped
// by occupied.
func (b *Board) AllAttackers(sq uint, occupied Set) Set {
	var attackers Set
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		allAttackersNEON(b, &T, sq, occupied.Lo, occupied.Hi, &attackers)
	default:
		return allAttackersGeneric(b, sq, occupied)
	}
	return attackers
}

// Unsafe reports whether the mover's king would be attacked on sq, which is on
// the board, once it has left its own square.
func (b *Board) Unsafe(sq uint) bool {
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		return unsafeNEON(b, &T, sq)
	default:
		return unsafeGeneric(b, sq)
	}
}

// Exchange plays out the captures that follow m on its destination, which is on
// the board, and reports whether the mover meets its threshold. balance, under
// 0, is how it would stand against that if its piece, which is no king, were
// taken and that were the end.
func (b *Board) Exchange(m shogi.Move, balance int64, values *Values) bool {
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		return exchangeNEON(b, &T, uint64(m), balance, values)
	default:
		return exchangeGeneric(b, m, balance, values)
	}
}
