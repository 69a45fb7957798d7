package position

import (
	"math"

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
	to, occupied, exposed := uint(m.To()), b.Occupied(), m.DropType()
	if !m.IsDrop() {
		occupied, exposed = occupied.AndNot(board.T.Square[m.From()]), b.Squares[m.From()].Type()
	}
	var gain int64
	if captured := b.Squares[to]; captured != shogi.NoPiece {
		gain = int64(values[captured.Type()])
	}
	if gain < int64(threshold) {
		return false
	}
	if exposed == shogi.King {
		return !attackersLeft(b, b.Turn^1, to, occupied).Any()
	}

	// As things stand, side loses the argument, so it captures if that helps.
	for side := b.Turn ^ 1; ; side ^= 1 {
		met := side != b.Turn
		if met {
			gain -= int64(values[exposed&15])
		} else {
			gain += int64(values[exposed&15])
		}
		if gain >= int64(threshold) == met {
			return met
		}
		attackers := attackersLeft(b, side, to, occupied)
		if !attackers.Any() {
			return met
		}
		from := values.cheapest(b, attackers)
		occupied, exposed = occupied.AndNot(board.T.Square[from]), b.Squares[from].Type()
		if exposed == shogi.King {
			if attackersLeft(b, side^1, to, occupied).Any() {
				return met
			}
			return !met
		}
	}
}

// attackersLeft returns c's attackers of sq among the pieces still in occupied.
func attackersLeft(b *board.Board, c shogi.Color, sq uint, occupied board.Set) board.Set {
	return b.Attackers(c, sq, occupied).And(occupied)
}

// cheapest returns the square of the least valuable of some pieces. A king comes last.
func (v *PieceValues) cheapest(b *board.Board, pieces board.Set) uint {
	best, least := pieces.Walk().Square()&127, int64(math.MaxInt64)
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square() & 127
		if t := b.Squares[sq].Type(); t != shogi.King && int64(v[t]) < least {
			best, least = sq, int64(v[t])
		}
	}
	return best
}
