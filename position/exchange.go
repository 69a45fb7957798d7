package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// PieceValues holds what capturing a piece is worth, indexed by [shogi.PieceType].
// The entries for NoPieceType, King and GoldLike are not used.
type PieceValues [16]int32

// ExchangeAtLeast reports whether the candidate m wins at least threshold by
// static exchange: after m the players capture in turn on its destination, and
// each stops when that suits it better.
//
// A player captures with its least valuable attacker, among equals the one on
// the lowest square, and with its king only when it has no other and the king
// cannot be retaken. Sliders behind a piece that has left join in. Only captures
// count: pins are ignored, and nothing promotes, not even by m.
//
// A king's move onto an attacked square meets no threshold, and a special or
// malformed move wins 0. For any other move that is not a candidate the answer
// is unspecified.
func (p *Position) ExchangeAtLeast(m shogi.Move, threshold int, values *PieceValues) bool {
	if !m.IsValid() {
		return threshold <= 0
	}
	b := &p.board
	to, exposed := uint(m&127), b.Squares[uint8(m>>board.FromShift)]&15
	if m&board.DropFlag != 0 {
		exposed = shogi.Piece(m >> board.FromShift & 7)
	}
	var gain int64
	if captured := b.Squares[to]; captured != shogi.NoPiece {
		gain = int64(values[captured&15])
	}
	if gain < int64(threshold) {
		return false
	}
	if exposed == shogi.Piece(shogi.King) {
		return !b.Unsafe(to)
	}
	// If the mover can afford to lose the piece, nothing else matters.
	gain -= int64(values[exposed&15])
	return gain >= int64(threshold) || b.Exchange(m, gain-int64(threshold), (*board.Values)(values))
}
