package queries

import (
	"github.com/idaten-go/shogi/asm/bitboards"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// An attacker's rank is its order above its square, so that one unsigned
// comparison finds the cheapest, and among equals the lowest.
const (
	squareBits = 8
	noAttacker = ^isa.Imm(0)
)

// exchange is exchangeGeneric with each side's turn written out. A set of aimers
// is found when first needed, and loses each piece that captures.
func exchange(q query) {
	move := q.Arg("m")
	to := q.And(move, isa.Imm(127))
	sight, balance := q.sight(to), q.Arg("balance")
	from := q.IfZero(q.And(move, isa.Imm(board.DropFlag)), q.Field(move, board.FromShift, 7), isa.Imm(board.Nowhere))
	origin := isa.At(q.tables, squareSets).Indexed(q.Add(from, from), setSize/2)
	met, missed := q.Label("met"), q.Label("missed")

	theirs := q.aimers(sight, q.Xor(q.side(), isa.Imm(sideSize)))
	low, high := q.bitboard(theirs)
	q.JumpIfZero(q.Or(low, high), met)
	ours := q.AndNotWords(q.aimers(sight, q.side()), q.LoadLanes(origin, setLanes))
	occupied, lines := q.occupied(origin), q.lines(to)

	// cheapest is the rank of the cheapest attacker among low and high, which it uses up.
	cheapest := func(low, high isa.Reg) isa.Reg {
		best, next := q.Load(noAttacker), q.Label("next")
		q.Mark(next)
		sq := bitboards.PopLowest(q, low, high)
		piece := q.Load(isa.At(q.board, squares).Indexed(sq, 1).Sized(1))
		value := q.Load(isa.At(q.Arg("values"), 0).Indexed(q.And(piece, isa.Imm(15)), 4).Sized(4))
		rank := q.Or(q.Shl(q.Xor(value, isa.At(q.tables, order).Indexed(piece, 8)), isa.Imm(squareBits)), sq)
		q.Set(best, q.Min(best, q.IfZero(q.shield(lines, sq, occupied), rank, best)))
		q.JumpIfNotZero(q.Or(low, high), next)
		return best
	}
	// capture lets one side capture. It has lost if it cannot, and won if taking
	// back would not be enough for the other side.
	// Its king captures only if it cannot be retaken, which ends the exchange.
	var kings []func()
	capture := func(low, high isa.Reg, aimers, others isa.Vec, won, lost isa.Label) {
		rank, king := cheapest(low, high), q.Label("king")
		q.JumpIfAny(rank, isa.Imm(board.OrderKing<<squareBits), king)
		q.Set(balance, q.Add(q.Add(balance, q.Shr(rank, isa.Imm(squareBits))), ^isa.Imm(board.OrderBias-1)))
		q.JumpIfAny(balance, isa.Imm(1<<63), won)
		q.Set(balance, q.Xor(balance, ^isa.Imm(0)))
		leave := func() {
			sq := q.And(rank, isa.Imm(1<<squareBits-1))
			square := isa.At(q.tables, squareSets).Indexed(q.Add(sq, sq), setSize/2)
			q.SetLanes(aimers, q.XorWords(aimers, square))
			q.Set(occupied.low.(isa.Reg), q.Xor(occupied.low, square))
			q.Set(occupied.high.(isa.Reg), q.Xor(occupied.high, square.Plus(8)))
		}
		leave()
		kings = append(kings, func() {
			q.Mark(king)
			q.JumpIfAny(rank, isa.Imm(1<<63), lost) // not a king, but noAttacker
			leave()
			low, high := q.bitboard(others)
			next := q.Label("next")
			q.Mark(next)
			q.JumpIfZero(q.Or(low, high), won)
			q.JumpIfNotZero(q.shield(lines, bitboards.PopLowest(q, low, high), occupied), next)
			q.Jump(lost)
		})
	}

	again := q.Label("again")
	q.Mark(again)
	q.Comment("The enemy captures, then the mover.")
	capture(low, high, theirs, ours, missed, met)
	ourLow, ourHigh := q.bitboard(ours)
	q.JumpIfZero(q.Or(ourLow, ourHigh), missed)
	capture(ourLow, ourHigh, ours, theirs, met, missed)
	theirLow, theirHigh := q.bitboard(theirs)
	q.Set(low, theirLow)
	q.Set(high, theirHigh)
	q.JumpIfNotZero(q.Or(low, high), again)
	q.Mark(met)
	q.Return(isa.Imm(1))
	q.Mark(missed)
	q.Return(isa.Imm(0))
	for _, king := range kings {
		king()
	}
}
