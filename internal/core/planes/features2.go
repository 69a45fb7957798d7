package planes

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
)

// The numbers of planes in features2 that one side has.
const (
	handPlanes = 28
	pawnPlanes = 8

	enteringPlanes = 1 + piecesPlanes + pointsPlanes
	piecesPlanes   = 10 // also the number of pieces that a declaration needs
	pointsPlanes   = 20
)

// handGroupStart is the first plane of each type. In dlshogi's order the gold comes before the bishop.
var handGroupStart = [8]uint8{shogi.Lance: 8, shogi.Knight: 12, shogi.Silver: 16, shogi.Gold: 20, shogi.Bishop: 24, shogi.Rook: 26}

// BasicBits has one bit for each of the 57 planes that features2 has in any layout.
func BasicBits(b *board.Board, inCheck bool) (set uint64) {
	for side := range shogi.Color(2) {
		hand := uint32(b.Hands[(b.Turn^side)&1])
		planes := uint64(1)<<min(hand&board.PawnsInHand, pawnPlanes) - 1
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			// From the lance on, a hand has four bits for each type.
			planes |= (1<<(hand>>(4*t)&7) - 1) << handGroupStart[t]
		}
		set |= planes << (side * handPlanes)
	}
	if inCheck {
		set |= 1 << (2 * handPlanes)
	}
	return set
}

// EnteringBits has one bit for each plane that the entering-king layout adds.
func EnteringBits(b *board.Board) (set uint64) {
	for side := range shogi.Color(2) {
		c := (b.Turn ^ side) & 1
		var planes uint64
		entered := b.Of(c, board.Side).Bitboard().And(bitboard.PromotionZone(c))
		if entered.Has(b.King(c)) {
			planes = 1
			entered.Clear(b.King(c))
		}
		if missing := piecesPlanes - entered.Count(); missing >= 0 && missing < piecesPlanes {
			planes |= 1 << (1 + missing)
		}
		if missing := [2]int{28, 27}[c] - points(b, c, entered); missing >= 0 && missing < pointsPlanes {
			planes |= 1 << (1 + piecesPlanes + missing)
		}
		set |= planes << (side * enteringPlanes)
	}
	return set
}

// points scores c's hand and its entered pieces: 5 for a rook or a bishop, and 1 for any other.
func points(b *board.Board, c shogi.Color, entered bitboard.Bitboard) int {
	hand := int(b.Hands[c])
	majors := b.Of(c, shogi.Bishop).Or(b.Of(c, shogi.Rook)).Or(b.Of(c, shogi.Horse)).Or(b.Of(c, shogi.Dragon))
	held := func(t shogi.PieceType) int { return hand >> (4 * t) & 7 }
	return entered.Count() + 4*majors.Bitboard().And(entered).Count() + hand&board.PawnsInHand +
		held(shogi.Lance) + held(shogi.Knight) + held(shogi.Silver) + held(shogi.Gold) + 5*(held(shogi.Bishop)+held(shogi.Rook))
}
