package game

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// canStepAhead finds a legal move in most positions that are not checks, for a
// small part of what generating one costs. When it returns false, there may still
// be one.
//
// All but knights and bishops can step straight ahead. Out of check, that is
// legal for any piece that no pin can hold, unless its own side is in the way.
func canStepAhead(b *board.Board) bool {
	us := uint(b.Turn) & 1
	sets, stuck := (*[16]board.Set)(b.Sets[us<<4:]), &mayBeStuck[us][b.Kings[us]&127]
	own, knights, bishops := &sets[board.Side], &sets[shogi.Knight], &sets[shogi.Bishop]
	// A step ahead is one bit down for Black, and one bit up for White.
	if (own.Lo&^(knights.Lo|bishops.Lo|stuck.Lo))<<(2*us)>>1&^own.Lo != 0 {
		return true
	}
	return (own.Hi&^(knights.Hi|bishops.Hi|stuck.Hi))<<(2*us)>>1&^own.Hi != 0
}

// mayBeStuck is, by colour and Board.Kings, the last rank and the king's own rank
// and diagonals. A pin along the king's file stops no step ahead.
var mayBeStuck = func() (table [2][128]board.Set) {
	for c := range shogi.Color(2) {
		lastRank := board.Ranks(board.FarRanks(c, 1))
		table[c][0] = lastRank
		for sq := range uint(shogi.NumSquares) {
			table[c][sq+1] = lastRank.Or(board.BishopAttacks(sq, board.Set{})).Or(board.Ranks(1 << (sq % 9)))
		}
	}
	return table
}()

// canKingStep reports whether the mover's king can go to an empty square.
func canKingStep(b *board.Board) bool {
	us := b.Turn & 1
	if b.King(us) == shogi.NoSquare {
		return false
	}
	free := board.Attacks(shogi.NewPiece(us, shogi.King), uint(b.King(us)), board.Set{}).AndNot(b.Occupied())
	for w := free.Walk(); w.More(); w = w.Next() {
		if !b.Unsafe(w.Square()) {
			return true
		}
	}
	return false
}
