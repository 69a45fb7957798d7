package queries

import (
	"math/bits"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// trial is a hunt that has checks from next to the king to try, one square at a time.
type trial struct {
	hunt
	// free, drops and moves are what prospects found.
	free, drops, moves isa.Mem
	// to is the square being tried, and bit its place in the window.
	to, bit isa.Mem
	// defenders is the enemies, but the king, that aim at that square.
	defenders isa.Mem
	// before and after are the occupied squares around the move being tried.
	before, after isa.Mem
}

// adjacentMate is adjacentMateGeneric.
func adjacentMate(q query) {
	t := trial{hunt: hunt{query: q}}
	none, leads := t.Label("none"), t.Label("leads")
	free, drops, moves := t.prospects(none)
	either, some := t.Or(drops, moves), t.Label("some")
	t.JumpIfNotZero(either, some)
	t.Mark(none)
	t.Return(isa.Imm(0))

	t.Mark(some)
	t.free, t.drops, t.moves, t.to, t.bit = t.word(), t.word(), t.word(), t.word(), t.word()
	t.defenders, t.before, t.after = t.Local(setSize), t.Local(setSize), t.Local(setSize)
	t.Store(t.free, free)
	t.Store(t.drops, drops)
	t.Store(t.moves, moves)
	// The squares to try are the OR of the five pieces' fields.
	const field = board.RowBits
	x := t.Shr(t.And(either, pieceFields*wholeWindow), isa.Imm(field))
	t.JumpIfZero(x, leads)
	x = t.Or(t.Or(x, t.Shr(x, isa.Imm(2*field))), t.Shr(x, isa.Imm(4*field)))
	t.adjacent(t.And(t.Or(x, t.Shr(x, isa.Imm(field))), wholeWindow), leads)

	t.Mark(leads)
	rest := t.Or(
		t.And(t.Or(t.Load(t.drops), t.moves), isa.Imm(board.KnightLead|board.DistantLeads)),
		t.Mul(t.And(t.moves, isa.Imm(board.Centre)), isa.Imm(board.DiscoveryLead/board.Centre)))
	t.JumpIfZero(rest, none)
	t.Return(t.Or(rest, t.Shl(t.free, isa.Imm(board.FreeShift))))
}

func (t *trial) king() isa.Reg { return t.Load(t.viewed(unsafe.Offsetof(view.Square)).Sized(4)) }

func (t *trial) theirSide() isa.Reg { return t.Xor(t.side, isa.Imm(sideSize)) }

// adjacent tries each square of a window, and goes on to done if none has a mate.
func (t *trial) adjacent(window isa.Reg, done isa.Label) {
	left, next, noDrop := t.word(), t.Label("square"), t.Label("noDrop")
	t.Store(left, window)
	black := isa.At(t.board, sets+int(board.Side)*setSize)
	t.StoreLanes(t.before, t.OrWords(t.LoadLanes(black, setLanes), black.Plus(sideSize)))

	t.Mark(next)
	window = t.Load(left)
	t.JumpIfZero(window, done)
	rest := t.ClearLowest(window)
	t.Store(left, rest)
	t.Store(t.bit, t.Xor(window, rest))
	offset := t.mate(unsafe.Offsetof(mateTables.Offsets)).Indexed(t.Lowest(window), 1).Sized(1)
	to := t.Sub(t.Add(t.king(), offset), isa.Imm(board.WindowCorner))
	t.Store(t.to, to)

	t.Comment("guards")
	t.StoreLanes(t.defenders, t.AndNotWords(t.aimers(t.sight(to), t.theirSide()), t.LoadLanes(t.square(t.king()), setLanes)))
	t.jumpIfTaken(t.before, func() isa.Mem { return t.pieces(t.theirSide(), board.Side) }, nil, next)

	t.tryDrops(noDrop)
	t.Mark(noDrop)
	t.tryMoves(next)
}

// jumpIfTaken jumps if a defender can move to the square, where occupied stops
// it. One that stands alone among shields before a sniper, a piece of ours that
// aims at the king, is pinned. gone, if
// it is not nil, holds the square of a piece that is no longer a sniper.
func (t *trial) jumpIfTaken(occupied isa.Mem, shields func() isa.Mem, gone *isa.Mem, taken isa.Label) {
	next, sniper, safe := t.Label("defender"), t.Label("sniper"), t.Label("safe")
	low, high := t.loadBitboard(t.defenders)
	t.Mark(next)
	t.JumpIfZero(t.Or(low, high), safe)
	defender := t.pop(low, high)
	t.JumpIfNotZero(t.shield(t.lines(t.to), defender, at(occupied)), next)

	sniperLow, sniperHigh := t.bitboard(t.aimers(t.sight(t.king()), t.side))
	t.Mark(sniper)
	t.JumpIfZero(t.Or(sniperLow, sniperHigh), taken)
	from := t.pop(sniperLow, sniperHigh)
	if gone != nil {
		t.JumpIfZero(t.Xor(from, *gone), sniper)
	}
	line := t.LoadLanes(isa.At(t.lines(t.king()), between).Indexed(t.Add(from, from), setSize/2), setLanes)
	t.JumpIfNotZero(t.Or(t.SplitPair(t.XorWords(t.AndWords(line, shields()), t.square(defender)))), sniper)
	t.Jump(next)
	t.Mark(safe)
}

// danger is the squares of the window that our pieces attack after the move,
// but for the one moved. It takes the steppers' part and the sliders that are left.
func (t *trial) danger(stepped, low, high isa.Reg) isa.Reg {
	window := func() isa.Value { return t.window(t.after) }
	t.eachSlider(low, high, t.after, window, func(attacked, _, _ isa.Reg) { t.Set(stepped, t.Or(stepped, attacked)) })
	return stepped
}

// tryDrops returns the first drop on the square that mates. They all block the
// same lines, and a dropped piece's attacks on the window pass no other square.
func (t *trial) tryDrops(failed isa.Label) {
	t.Comment("tryDrops")
	t.JumpIfNone(t.Mul(t.bit, pieceFields), t.drops, failed)
	t.StoreLanes(t.after, t.OrWords(t.LoadLanes(t.before, setLanes), t.square(t.Load(t.to))))
	danger := t.danger(t.Load(t.stepped), t.Load(t.sliders), t.Load(t.sliders.Plus(8)))
	t.JumpIfNone(danger, t.bit, failed)
	closers, _ := t.closers(t.AndNot(t.open, danger))
	types := t.And(t.And(t.Mul(t.bit, pieceFields), t.held), closers)
	t.JumpIfZero(types, failed)
	move := t.word()
	t.Store(move, t.Or(t.Load(t.mate(unsafe.Offsetof(mateTables.Drops)).Indexed(t.Lowest(types), 2).Sized(2)), t.to))
	t.jumpIfTaken(t.after, func() isa.Mem { return t.after }, nil, failed)
	t.returnIfLegal(move, failed)
}

// tryMoves returns the first board move to the square that mates, with promotion
// before without.
func (t *trial) tryMoves(failed isa.Label) {
	t.Comment("tryMoves")
	t.JumpIfNone(t.Mul(t.bit, pieceFields), t.moves, failed)
	movers, origin, move := t.Local(setSize), t.word(), t.word()
	plain, promoted := t.word(), t.word() // what the piece leaves unattacked, landing in each way
	next, double := t.Label("mover"), t.Label("double")
	side := t.Load(t.side)
	low, high := t.bitboard(t.AndNotWords(t.aimers(t.sight(t.to), side), t.LoadLanes(t.pieces(side, shogi.King), setLanes)))
	t.Store(movers, low)
	t.Store(movers.Plus(8), high)

	t.Mark(next)
	low, high = t.Load(movers), t.Load(movers.Plus(8))
	t.JumpIfZero(t.Or(low, high), failed)
	from, to := t.pop(low, high), t.Load(t.to)
	t.Store(movers, low)
	t.Store(movers.Plus(8), high)
	t.JumpIfNotZero(t.shield(t.lines(to), from, at(t.before)), next)
	t.Store(origin, from)
	t.StoreLanes(t.after, t.OrWords(t.XorWords(t.LoadLanes(t.before, setLanes), t.square(from)), t.square(to)))

	piece, window := t.Load(t.pieceOn(from)), t.window(t.after)
	zone := isa.At(t.Add(t.Mul(t.us, isa.Imm(len(mateTables.Zone[0]))), t.tables), mates+int(unsafe.Offsetof(mateTables.Zone))).Sized(1)
	promotion := t.And(t.Or(t.Load(zone.Indexed(from, 1)), zone.Indexed(to, 1)), t.mate(unsafe.Offsetof(mateTables.Promotion)).Indexed(piece, 1).Sized(1))
	landing := t.threat(piece, to)
	missed := func(threat isa.Mem) isa.Reg { return t.Xor(t.Or(t.attacked(threat, window), t.bit), wholeWindow) }
	ifPlain, ifPromoted := missed(landing), missed(landing.Indexed(t.Add(landing.Index, promotion), landing.Scale))
	t.JumpIfAny(t.And(ifPlain, ifPromoted), t.Or(t.free, isa.Imm(board.Centre)), next)
	t.Store(plain, ifPlain)
	t.Store(promoted, ifPromoted)
	flag := t.Shl(promotion, isa.Imm(bits.TrailingZeros(board.PromoteFlag/board.Promoted)))
	t.Store(move, t.Or(t.Or(t.Shl(from, isa.Imm(board.FromShift)), to), flag))

	t.Comment("What the piece's steps reached is no longer attacked, unless twice.")
	steps := isa.At(t.Add(t.Mul(from, isa.Imm(unsafe.Sizeof(board.T.StepAttacks[0]))), t.Add(t.Mul(piece, isa.Imm(setSize)), t.tables)),
		int(unsafe.Offsetof(board.T.StepAttacks)+unsafe.Sizeof(board.T.StepAttacks[0])))
	stepped := t.Or(t.AndNot(t.stepped, t.window(steps)), t.steppedTwice)
	low, high = t.SplitPair(t.AndNotWords(t.sliders, t.LoadLanes(t.square(from), setLanes)))
	danger := t.danger(stepped, low, high)
	t.JumpIfNone(danger, t.bit, next)
	needed, closed := t.Or(t.AndNot(t.open, danger), isa.Imm(board.Centre)), t.Label("closed")
	t.JumpIfNone(needed, promoted, closed)
	t.JumpIfAny(needed, plain, next)
	t.Store(move, t.And(move, ^isa.Imm(board.PromoteFlag)))
	t.Mark(closed)
	t.JumpIfAny(danger, isa.Imm(board.Centre), double) // no capture answers two checks
	t.jumpIfTaken(t.after, func() isa.Mem { return t.after }, &origin, next)
	t.Mark(double)
	t.returnIfLegal(move, next)
}

// returnIfLegal returns move unless it leaves our king attacked.
func (t *trial) returnIfLegal(move isa.Mem, illegal isa.Label) {
	legal, next := t.Label("legal"), t.Label("attacker")
	t.JumpIfNone(t.Shr(t.Arg("delicate"), t.Field(move, board.FromShift, 6)), isa.Imm(1), legal)
	king := t.Load(isa.At(t.board, kings).Indexed(t.Load(t.us), 1).Sized(1))
	t.JumpIfZero(king, legal)
	king = t.Sub(king, isa.Imm(1))
	low, high := t.bitboard(t.AndNotWords(t.aimers(t.sight(king), t.theirSide()), t.LoadLanes(t.square(t.Load(t.to)), setLanes)))
	t.Mark(next)
	t.JumpIfZero(t.Or(low, high), legal)
	t.JumpIfNotZero(t.shield(t.lines(king), t.pop(low, high), at(t.after)), next)
	t.Jump(illegal)
	t.Mark(legal)
	t.Return(move)
}
