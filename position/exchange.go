package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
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
	return p.board.Exchange(m, max(-board.MaxThreshold, min(int64(threshold), board.MaxThreshold)), (*board.Values)(values))
}
