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
	case bitboard.AVX2:
		allAttackersAVX2(b, &T, sq, occupied.Lo, occupied.Hi, &attackers)
	case bitboard.SSE2:
		allAttackersSSE2(b, &T, sq, occupied.Lo, occupied.Hi, &attackers)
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
	case bitboard.AVX2:
		return unsafeAVX2(b, &T, sq)
	case bitboard.SSE2:
		return unsafeSSE2(b, &T, sq)
	case bitboard.NEON:
		return unsafeNEON(b, &T, sq)
	default:
		return unsafeGeneric(b, sq)
	}
}

// Exchange is position.Position.ExchangeAtLeast, for a threshold of at most
// [MaxThreshold] either way.
func (b *Board) Exchange(m shogi.Move, threshold int64, values *Values) bool {
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		return exchangeAVX2(b, &T, uint64(m), threshold, values)
	case bitboard.SSE2:
		return exchangeSSE2(b, &T, uint64(m), threshold, values)
	case bitboard.NEON:
		return exchangeNEON(b, &T, uint64(m), threshold, values)
	default:
		return exchangeGeneric(b, m, threshold, values)
	}
}

// MateInOne is a legal move that checks and leaves no reply, or NoMove. risky
// is the board's [Survey.Risky], or [AnyOrigin].
func (b *Board) MateInOne(risky uint64) shogi.Move {
	var result MateResult
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		result = MateResult(adjacentMateAVX2(b, &T, risky))
	case bitboard.SSE2:
		result = MateResult(adjacentMateSSE2(b, &T, risky))
	case bitboard.NEON:
		result = MateResult(adjacentMateNEON(b, &T, risky))
	default:
		result = adjacentMateGeneric(b, risky)
	}
	if result <= MateMove {
		return shogi.Move(result)
	}
	return b.rareMate(result, risky)
}

// Survey fills s, which is zero, but for its Board.
func (b *Board) Survey(s *Survey) {
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		surveyAVX2(b, &T, s)
	case bitboard.SSE2:
		surveySSE2(b, &T, s)
	case bitboard.NEON:
		surveyNEON(b, &T, s)
	default:
		surveyGeneric(b, s)
	}
}
