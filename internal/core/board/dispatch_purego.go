//go:build purego || !(amd64 || arm64)

package board

import "github.com/idaten-go/shogi"

// AllAttackers is the pieces of both sides that attack sq, with sliders stopped
// by occupied.
func (b *Board) AllAttackers(sq uint, occupied Set) Set {
	return allAttackersGeneric(b, sq, occupied)
}

// Unsafe reports whether the mover's king would be attacked on sq, which is on
// the board, once it has left its own square.
func (b *Board) Unsafe(sq uint) bool {
	return unsafeGeneric(b, sq)
}

// Exchange is position.Position.ExchangeAtLeast, for a threshold of at most
// [MaxThreshold] either way.
func (b *Board) Exchange(m shogi.Move, threshold int64, values *Values) bool {
	return exchangeGeneric(b, m, threshold, values)
}

// MateInOne is a legal move that checks and leaves no reply, or NoMove. risky
// is the board's [Survey.Risky], or [AnyOrigin].
func (b *Board) MateInOne(risky uint64) shogi.Move {
	result := adjacentMateGeneric(b, risky)
	if result <= MateMove {
		return shogi.Move(result)
	}
	return b.rareMate(result, risky)
}

// Survey fills s, which is zero, but for its Board.
func (b *Board) Survey(s *Survey) {
	surveyGeneric(b, s)
}
