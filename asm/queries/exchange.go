package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// An attacker's rank is its order above where it stands, so that one unsigned
// comparison finds the cheapest, and among equals the one on the lowest square.
// Where it stands is its square, and in a ray vector its slot below that.
const (
	standBits  = 16
	noAttacker = ^isa.Imm(0)
)

const (
	typeBits = isa.Imm(15)
	signBit  = isa.Imm(1 << 63)
	movers   = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Movers))
)

// fight emits exchangeGeneric, with each side's turn written out. A side's aimers
// are found once, and lose each piece that captures.
type fight struct {
	query
	from, to, balance isa.Reg
	met, missed       isa.Label
}

// exchange settles what it can by the move alone, and fights out the rest.
func exchange(q query) {
	f := fight{query: q, met: q.Label("met"), missed: q.Label("missed")}
	malformed, kingMoves, move := q.Label("malformed"), q.Label("kingMoves"), q.Arg("m")
	f.to = q.And(move, isa.Imm(127))
	mover := isa.At(q.tables, movers).Indexed(q.Shr(move, isa.Imm(board.FromShift)), int(unsafe.Sizeof(board.Mover{}))).Sized(1)
	f.from = q.Load(mover.Plus(int(unsafe.Offsetof(board.Mover{}.From))))
	q.JumpIfAbove(f.from, isa.Imm(board.Nowhere), malformed)
	q.JumpIfAbove(f.to, isa.Imm(shogi.NumSquares-1), malformed)
	q.JumpIfEqual(f.from, f.to, malformed)

	values := isa.At(q.Arg("values"), 0)
	captured := q.And(q.pieceOn(f.to), typeBits)
	f.balance = q.Sub(q.IfZero(captured, captured, q.LoadSigned(values.Indexed(captured, 4))), q.Arg("threshold"))
	q.JumpIfAny(f.balance, signBit, f.missed)
	exposed := q.And(q.Or(q.Load(q.pieceOn(f.from)), mover.Plus(int(unsafe.Offsetof(board.Mover{}.Dropped)))), typeBits)
	q.JumpIfEqual(exposed, isa.Imm(shogi.King), kingMoves)
	q.Set(f.balance, q.Sub(f.balance, q.LoadSigned(values.Indexed(exposed, 4))))
	q.JumpIfNone(f.balance, signBit, f.met)

	if isa.BytesOf(q.Machine) != nil {
		f.onRays()
	} else {
		f.onSets()
	}

	q.Mark(kingMoves)
	q.jumpIfUnsafe(f.to, f.missed)
	q.Jump(f.met)
	q.Mark(malformed)
	q.JumpIfAny(q.Sub(isa.Imm(0), q.Arg("threshold")), signBit, f.missed)
	q.Mark(f.met)
	q.Return(isa.Imm(1))
	q.Mark(f.missed)
	q.Return(isa.Imm(0))
}

// rank is the rank of the piece on sq.
func (f *fight) rank(sq, stand isa.Reg) isa.Reg {
	piece := f.Load(f.pieceOn(sq))
	value := f.Load(isa.At(f.Arg("values"), 0).Indexed(f.And(piece, typeBits), 4).Sized(4))
	return f.Or(f.Shl(f.Xor(value, isa.At(f.tables, order).Indexed(piece, 8)), isa.Imm(standBits)), stand)
}

// cheapest is the least of the ranks that take gives, until it has no more.
func (f *fight) cheapest(take func(best isa.Reg) (rank, more isa.Reg)) isa.Reg {
	f.stage("cheapest")
	best, next := f.Load(noAttacker), f.Label("next")
	f.Mark(next)
	rank, more := take(best)
	f.Set(best, f.Min(best, rank))
	f.JumpIfNotZero(more, next)
	return best
}

// capture lets the piece of a rank capture. Its side has won if taking back would
// not be enough for the other. A king captures only if it cannot be retaken, so
// it goes to king, as does noAttacker.
func (f *fight) capture(rank isa.Reg, king, won isa.Label) {
	f.JumpIfAny(rank, isa.Imm(board.OrderKing<<standBits), king)
	f.Set(f.balance, f.Add(f.Add(f.balance, f.Shr(rank, isa.Imm(standBits))), ^isa.Imm(board.OrderBias-1)))
	f.JumpIfAny(f.balance, signBit, won)
	f.Set(f.balance, f.Xor(f.balance, ^isa.Imm(0)))
}

// onRays fights with masks of slots. It has all the attackers of both sides at
// once, and so settles four in five captures with one branch.
func (f *fight) onRays() {
	s := f.raysOf(f.to)
	s.gather(f.to)
	origin, us := s.bit(f.from), s.mover()
	ours, empty := f.AndNot(s.aimers(us), origin), f.Or(s.empty(), origin)
	theirs := s.aimers(f.Xor(us, raySideSize))
	attackers, again := s.attackers(theirs, empty), f.Label("again")
	f.JumpIfNotZero(f.IfZero(attackers, attackers, ours), again)
	f.Comment("Either the enemy cannot capture, or the mover cannot take back.")
	f.Return(f.IfZero(attackers, isa.Imm(1), isa.Imm(0)))

	turn := func(aimers, others isa.Reg, won, lost isa.Label) {
		best := f.cheapest(func(isa.Reg) (rank, more isa.Reg) {
			slot := f.Lowest(attackers)
			sq := s.squareAt(slot)
			f.Set(attackers, f.ClearLowest(attackers))
			return f.rank(sq, f.Or(f.Shl(sq, isa.Imm(8)), slot)), attackers
		})
		left := f.Shl(isa.Imm(1), f.And(best, isa.Imm(63)))
		f.Set(aimers, f.Xor(aimers, left))
		f.Set(empty, f.Or(empty, left))
		f.Set(attackers, s.attackers(others, empty))
		f.JumpIfZero(attackers, won)
		f.capture(best, lost, won)
	}
	f.Mark(again)
	f.Comment("The enemy captures, then the mover.")
	turn(theirs, ours, f.missed, f.met)
	turn(ours, theirs, f.met, f.missed)
	f.Jump(again)
}

// onSets fights with sets of squares, and looks between the square and each aimer.
func (f *fight) onSets() {
	sight, origin := f.sight(f.to), f.square(f.from)
	theirs := f.aimers(sight, f.Xor(f.side(), isa.Imm(sideSize)))
	low, high := f.bitboard(theirs)
	f.JumpIfZero(f.Or(low, high), f.met)
	ours := f.AndNotWords(f.aimers(sight, f.side()), f.LoadLanes(origin, setLanes))
	occupied, lines := f.occupied(origin), f.lines(f.to)

	var kings []func()
	// turn uses up low and high, which hold aimers and are not empty.
	turn := func(low, high isa.Reg, aimers, others isa.Vec, won, lost isa.Label) {
		best := f.cheapest(func(best isa.Reg) (rank, more isa.Reg) {
			sq := f.pop(low, high)
			rank = f.rank(sq, sq)
			return f.IfZero(f.shield(lines, sq, occupied), rank, best), f.Or(low, high)
		})
		king := f.Label("king")
		f.capture(best, king, won)
		leave := func() {
			square := f.square(f.And(best, isa.Imm(1<<standBits-1)))
			f.SetLanes(aimers, f.XorWords(aimers, square))
			f.Set(occupied.low.(isa.Reg), f.Xor(occupied.low, square))
			f.Set(occupied.high.(isa.Reg), f.Xor(occupied.high, square.Plus(8)))
		}
		leave()
		kings = append(kings, func() {
			f.Mark(king)
			f.JumpIfAny(best, signBit, lost) // not a king, but noAttacker
			leave()
			low, high := f.bitboard(others)
			next := f.Label("next")
			f.Mark(next)
			f.JumpIfZero(f.Or(low, high), won)
			f.JumpIfNotZero(f.shield(lines, f.pop(low, high), occupied), next)
			f.Jump(lost)
		})
	}

	again := f.Label("again")
	f.Mark(again)
	f.Comment("The enemy captures, then the mover.")
	turn(low, high, theirs, ours, f.missed, f.met)
	ourLow, ourHigh := f.bitboard(ours)
	f.JumpIfZero(f.Or(ourLow, ourHigh), f.missed)
	turn(ourLow, ourHigh, ours, theirs, f.met, f.missed)
	theirLow, theirHigh := f.bitboard(theirs)
	f.Set(low, theirLow)
	f.Set(high, theirHigh)
	f.JumpIfNotZero(f.Or(low, high), again)
	f.Jump(f.met)
	for _, king := range kings {
		king()
	}
}
