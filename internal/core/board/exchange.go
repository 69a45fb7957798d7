package board

import (
	"math"

	"github.com/idaten-go/shogi"
)

// Values is what capturing a piece is worth, by its type.
type Values = [16]int32

// Mover is the origin of a move, and the type that it drops, if any.
type Mover struct {
	// From is [Nowhere] for a drop, and [Anywhere] if the move is malformed.
	From    uint8
	Dropped shogi.Piece
}

func fillMovers() {
	for top := range T.Search.Movers {
		// Only one destination can be the origin itself.
		switch m, mover := shogi.Move(top<<FromShift), &T.Search.Movers[top]; {
		case !m.IsValid() && !(m + 1).IsValid():
			mover.From = Anywhere
		case m.IsDrop():
			*mover = Mover{Nowhere, shogi.Piece(m.DropType())}
		default:
			mover.From = uint8(top & 127)
		}
	}
}

// MaxThreshold is beyond what any exchange wins or loses, and far from overflow.
const MaxThreshold = 1 << 40

// exchangeGeneric is [Board.Exchange] in Go.
func exchangeGeneric(b *Board, m shogi.Move, threshold int64, values *Values) bool {
	mover, to := T.Search.Movers[m>>FromShift], uint(m&127)
	if mover.From == Anywhere || to >= shogi.NumSquares || to == uint(mover.From) {
		return threshold <= 0
	}
	balance := -threshold
	if captured := b.Squares[to]; captured != shogi.NoPiece {
		balance += int64(values[captured&15])
	}
	if balance < 0 {
		return false
	}
	exposed := (b.Squares[mover.From] | mover.Dropped) & 15
	if exposed.Type() == shogi.King {
		return !unsafeGeneric(b, to)
	}
	if balance -= int64(values[exposed]); balance >= 0 {
		return true // the mover can afford to lose the piece
	}

	// From here on, balance is where the side that waits will stand against its
	// aim once the other has captured: short of it. It needs to take back, and
	// that has to be enough. Then the roles swap.
	occupied, side, met := b.Occupied().Xor(T.Square[mover.From&127]), b.Turn^1, true
	var waiting Set // the aimers of the other side
	for aimers, first := b.Aimers(side, to), true; ; first = false {
		order, from := b.cheapest(aimers.And(occupied), to, occupied, values)
		if order == math.MaxUint64 {
			return met
		}
		if order&OrderKing == 0 {
			if balance += int64(order) - OrderBias; balance < 0 {
				return !met
			}
		}
		if first {
			waiting = b.Aimers(side^1, to)
		}
		occupied.Flip(T.Square[from])
		if order&OrderKing != 0 { // it captures only if it cannot be retaken
			order, _ = b.cheapest(waiting.And(occupied), to, occupied, values)
			return met == (order != math.MaxUint64)
		}
		aimers, waiting, met, balance = waiting, aimers, !met, ^balance
	}
}

// cheapest finds the least valuable of the aimers that do attack to, among
// equals the lowest. It returns its square, and its value as
// [SearchTables.Order] has changed it, or MaxUint64 if there is none.
func (b *Board) cheapest(aimers Set, to uint, occupied Set, values *Values) (order uint64, from uint) {
	order = math.MaxUint64
	for aimers.Any() {
		sq := aimers.Lowest()
		aimers.Flip(T.Square[sq])
		piece := b.Squares[sq]
		o := uint64(uint32(values[piece&15])) ^ T.Search.Order[piece&31]
		if Between(to, sq).And(occupied).Any() {
			o = math.MaxUint64
		}
		if o < order {
			order, from = o, sq
		}
	}
	return order, from & 127
}
