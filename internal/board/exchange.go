package board

import (
	"math"

	"github.com/idaten-go/shogi"
)

// Values is what capturing a piece is worth, by its type.
type Values = [16]int32

// exchangeGeneric is [Board.Exchange] in Go.
//
// The side to capture is the one that loses the argument as things stand, by
// -balance-1. If the piece that it then leaves on the square is not worth that
// much, the other side gains nothing by going on. Otherwise the roles swap.
func exchangeGeneric(b *Board, m shogi.Move, balance int64, values *Values) bool {
	to, occupied := uint(m&127), b.Occupied().AndNot(origin(m))
	side, met := b.Turn^1, true
	var waiting Set // the aimers of the other side
	for aimers, first := b.aimers(side, to), true; ; first = false {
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
			waiting = b.aimers(side^1, to)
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
