package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// An attacker's rank is its order above its square, so that one unsigned
// comparison finds the cheapest, and among equals the lowest.
const (
	squareBits = 8
	noAttacker = ^isa.Imm(0)
)

const (
	typeBits = isa.Imm(15)
	signBit  = isa.Imm(1 << 63)
	movers   = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Movers))
)

// exchange is exchangeGeneric with each side's turn written out. A side's aimers
// are found once, and lose each piece that captures.
func exchange(q query) {
	met, missed, malformed, kingMoves := q.Label("met"), q.Label("missed"), q.Label("malformed"), q.Label("kingMoves")
	move := q.Arg("m")
	to := q.And(move, isa.Imm(127))
	mover := isa.At(q.tables, movers).Indexed(q.Shr(move, isa.Imm(board.FromShift)), int(unsafe.Sizeof(board.Mover{}))).Sized(1)
	from := q.Load(mover.Plus(int(unsafe.Offsetof(board.Mover{}.From))))
	q.JumpIfAbove(from, isa.Imm(board.Nowhere), malformed)
	q.JumpIfAbove(to, isa.Imm(shogi.NumSquares-1), malformed)
	q.JumpIfZero(q.Xor(from, to), malformed)

	// value has the bias of [board.OrderBias], since a load does not extend a sign.
	values, bias := q.Arg("values"), q.Load(isa.Imm(board.OrderBias))
	value := func(t isa.Reg) isa.Reg { return q.Xor(q.Load(isa.At(values, 0).Indexed(t, 4).Sized(4)), bias) }
	captured := q.And(q.pieceOn(to), typeBits)
	balance := q.Sub(q.IfZero(captured, bias, value(captured)), q.Arg("threshold"))
	q.JumpIfAny(q.Sub(balance, bias), signBit, missed)
	exposed := q.And(q.Or(q.Load(q.pieceOn(from)), mover.Plus(int(unsafe.Offsetof(board.Mover{}.Dropped)))), typeBits)
	q.JumpIfZero(q.Xor(exposed, isa.Imm(shogi.King)), kingMoves)
	q.Set(balance, q.Sub(balance, value(exposed)))
	q.JumpIfNone(balance, signBit, met)

	sight, origin := q.sight(to), q.square(from)
	theirs := q.aimers(sight, q.Xor(q.side(), isa.Imm(sideSize)))
	low, high := q.bitboard(theirs)
	q.JumpIfZero(q.Or(low, high), met)
	ours := q.AndNotWords(q.aimers(sight, q.side()), q.LoadLanes(origin, setLanes))
	occupied, lines := q.occupied(origin), q.lines(to)

	// cheapest is the rank of the cheapest attacker among low and high, which it uses up.
	cheapest := func(low, high isa.Reg) isa.Reg {
		best, next := q.Load(noAttacker), q.Label("next")
		q.Mark(next)
		sq := q.pop(low, high)
		piece := q.Load(q.pieceOn(sq))
		value := q.Load(isa.At(q.Arg("values"), 0).Indexed(q.And(piece, typeBits), 4).Sized(4))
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
		q.JumpIfAny(balance, signBit, won)
		q.Set(balance, q.Xor(balance, ^isa.Imm(0)))
		leave := func() {
			sq := q.And(rank, isa.Imm(1<<squareBits-1))
			square := q.square(sq)
			q.SetLanes(aimers, q.XorWords(aimers, square))
			q.Set(occupied.low.(isa.Reg), q.Xor(occupied.low, square))
			q.Set(occupied.high.(isa.Reg), q.Xor(occupied.high, square.Plus(8)))
		}
		leave()
		kings = append(kings, func() {
			q.Mark(king)
			q.JumpIfAny(rank, signBit, lost) // not a king, but noAttacker
			leave()
			low, high := q.bitboard(others)
			next := q.Label("next")
			q.Mark(next)
			q.JumpIfZero(q.Or(low, high), won)
			q.JumpIfNotZero(q.shield(lines, q.pop(low, high), occupied), next)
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
	q.Mark(kingMoves)
	q.jumpIfUnsafe(to, missed)
	q.Jump(met)
	q.Mark(malformed)
	q.JumpIfAny(q.Sub(isa.Imm(0), q.Arg("threshold")), signBit, missed)
	q.Jump(met)
}
