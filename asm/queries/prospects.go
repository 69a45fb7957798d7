package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/bitboards"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Values of the types that the mate in one reads, to take offsets from.
var (
	mateTables = &board.T.Search.Mates
	approach   board.Approach
	view       board.KingView
	threat     board.Threat
)

const (
	mates       = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Mates))
	wholeWindow = isa.Imm(board.WholeWindow)
	pieceFields = isa.Imm(board.PieceFields)
)

// hunt emits adjacentMateGeneric. There are too few registers for all that it
// knows, so most of it is kept in the frame.
type hunt struct {
	query
	// view reaches the enemy king's [board.KingView], by [hunt.viewed].
	view isa.Reg
	// us is the mover's colour, and side the offset of its sets.
	us, side isa.Mem
	// stepped and steppedTwice are the attacks of our steppers on the window.
	stepped, steppedTwice isa.Mem
	// sliders is ours that no enemy keeps from the window, each in its own half.
	sliders isa.Mem
	// walls is the defenders in the window, and open the king's other neighbours.
	walls, open isa.Mem
	// held is the fields of our hand.
	held isa.Mem
}

func (h *hunt) word() isa.Mem { return h.Local(8) }

// viewed is a field of the enemy king's view.
func (h *hunt) viewed(offset uintptr) isa.Mem {
	return isa.At(h.view, int(unsafe.Offsetof(board.T.Kings)+offset))
}

// mate is a table of [board.MateTables].
func (h *hunt) mate(offset uintptr) isa.Mem { return isa.At(h.tables, mates+int(offset)) }

// pieces is one of the sets of the side whose offset is given.
func (h *hunt) pieces(side isa.Reg, t shogi.PieceType) isa.Mem {
	return isa.At(h.Add(h.board, side), sets+int(t)*setSize)
}

// window gathers the king's neighbours from a set in memory.
func (h *hunt) window(set isa.Mem) isa.Reg {
	step := h.viewed(unsafe.Offsetof(view.Step))
	word := set.Indexed(h.Load(h.viewed(unsafe.Offsetof(view.Half)).Sized(4)), 1)
	masked := h.And(h.Load(word), step.Plus(int(unsafe.Offsetof(view.Step.Mask))))
	return h.Shr(h.Mul(masked, step.Plus(int(unsafe.Offsetof(view.Step.Magic)))), isa.Imm(64-board.RowBits))
}

// threat is the [board.Threat] of a piece on sq.
func (h *hunt) threat(piece, sq isa.Reg) isa.Mem {
	coord := isa.At(h.tables, int(unsafe.Offsetof(board.T.Coord))).Indexed(sq, 8)
	index := h.Add(h.Add(piece, coord), h.viewed(unsafe.Offsetof(view.Origin)))
	return isa.At(h.tables, int(unsafe.Offsetof(board.T.Threats))).Indexed(index, int(unsafe.Sizeof(threat))).Sized(2)
}

// attacked is what a threat attacks in a window with this occupancy, if nothing
// stops it outside.
func (h *hunt) attacked(t isa.Mem, window isa.Value) isa.Reg {
	index := h.Add(h.Load(t.Plus(int(unsafe.Offsetof(threat.Rays)))), window)
	slides := isa.At(h.tables, int(unsafe.Offsetof(board.T.RayAttacks))).Indexed(index, 2).Sized(2)
	return h.Or(h.Load(slides), t.Plus(int(unsafe.Offsetof(threat.Steps))))
}

// eachSlider calls use for each slider of low and high whose ray gets to the
// window, with what it attacks there apart from its steps. blockers stop it, and
// window is those in the window.
func (h *hunt) eachSlider(low, high isa.Reg, blockers isa.Mem, window func() isa.Value, use func(attacked, piece, sq isa.Reg)) {
	next, test, done := h.Label("slider"), h.Label("more"), h.Label("done")
	h.JumpIfZero(h.Or(low, high), done)
	inside := window()
	h.Mark(next)
	sq := bitboards.PopLowest(h, low, high, board.HiStart)
	piece := h.And(h.pieceOn(sq), ^isa.Imm(board.Promoted))
	t := h.threat(piece, sq)
	pair := h.Add(h.Mul(sq, isa.Imm(board.SelfStride)), t.Plus(int(unsafe.Offsetof(threat.Approach))))
	outside := isa.At(h.tables, between-board.ApproachBias*setSize).Indexed(h.Add(pair, pair), setSize/2)
	h.JumpIfNotZero(h.Or(h.And(h.Load(outside), blockers), h.And(h.Load(outside.Plus(8)), blockers.Plus(8))), test)
	use(h.attacked(t, inside), piece, sq)
	h.Mark(test)
	h.JumpIfNotZero(h.Or(low, high), next)
	h.Mark(done)
}

// steps is the [board.MateTables.Steps] of a piece, by its bit in the approach's word.
func (h *hunt) steps(piece, bit, centre isa.Reg) isa.Mem {
	const pieces = len(mateTables.Steps[0])
	index := h.Add(h.Mul(h.And(h.Add(bit, centre), isa.Imm(len(mateTables.Steps)-1)), isa.Imm(pieces)), piece)
	return h.mate(unsafe.Offsetof(mateTables.Steps)).Indexed(index, 8)
}

// closers is the [board.Closers] of some free squares.
func (h *hunt) closers(free isa.Reg) (drops, moves isa.Mem) {
	index := h.Add(h.Mul(h.us, isa.Imm(len(mateTables.Closers[0]))), free)
	drops = h.mate(unsafe.Offsetof(mateTables.Closers)).Indexed(h.Add(index, index), 8)
	return drops, drops.Plus(int(unsafe.Offsetof(board.Closers{}.Moves)))
}

// prospects is the twin of the Go function of that name. It jumps to none if
// the enemy has no king.
func (h *hunt) prospects(none isa.Label) (free, drops, moves isa.Reg) {
	const entries = len(board.T.Kings[0])
	h.us, h.side, h.stepped, h.steppedTwice = h.word(), h.word(), h.word(), h.word()
	h.sliders, h.walls, h.open, h.held = h.Local(setSize), h.word(), h.word(), h.word()
	us := h.And(isa.At(h.board, turn).Sized(1), isa.Imm(1))
	them, side := h.Xor(us, isa.Imm(1)), h.Mul(us, isa.Imm(sideSize))
	king := h.Load(isa.At(h.board, kings).Indexed(them, 1).Sized(1))
	h.JumpIfZero(king, none)
	h.Store(h.us, us)
	h.Store(h.side, side)
	h.view = h.Add(h.Mul(h.Add(h.Mul(them, isa.Imm(entries)), king), isa.Imm(unsafe.Sizeof(view))), h.tables)
	index := h.Mul(h.Add(h.Mul(us, isa.Imm(entries)), king), isa.Imm(unsafe.Sizeof(approach)/8))
	address := h.Address(h.mate(unsafe.Offsetof(mateTables.Approaches)).Indexed(index, 8))
	near := func(offset uintptr) isa.Mem { return isa.At(address, int(offset)) }
	ourSets := h.pieces(side, shogi.NoPieceType)
	ours := func(t shogi.PieceType) isa.Mem { return ourSets.Plus(int(t) * setSize) }

	h.Comment("The sliders that aim at the window")
	either := func(t shogi.PieceType) isa.Vec { return h.OrWords(h.LoadLanes(ours(t), setLanes), ours(t.Promote())) }
	sliders := bitboards.Union(h, []isa.Vec{
		h.AndWords(h.LoadLanes(ours(shogi.Lance), setLanes), h.viewed(unsafe.Offsetof(view.Lances))),
		h.AndWords(either(shogi.Bishop), h.viewed(unsafe.Offsetof(view.Bishops))),
		h.AndWords(either(shogi.Rook), h.viewed(unsafe.Offsetof(view.Rooks))),
	})

	h.Comment("The steppers' attacks on the window")
	first, shift := h.Load(near(unsafe.Offsetof(approach.First)).Sized(4)), h.Load(near(unsafe.Offsetof(approach.HiShift)).Sized(4))
	word := func(t shogi.PieceType, mask uintptr) isa.Reg {
		return h.And(h.Or(h.Shr(ours(t), first), h.Shl(ours(t).Plus(8), shift)), near(mask))
	}
	steppers := h.Or(word(board.Side, unsafe.Offsetof(approach.Near)), word(shogi.Knight, unsafe.Offsetof(approach.Knights)))
	once, twice := h.Load(isa.Imm(0)), h.Load(isa.Imm(0))
	count := func(reached isa.Reg) {
		h.Set(twice, h.Or(twice, h.And(once, reached)))
		h.Set(once, h.Or(once, reached))
	}
	next, done := h.Label("stepper"), h.Label("done")
	h.JumpIfZero(steppers, done)
	from, centre := h.Add(first, h.board), h.Load(near(unsafe.Offsetof(approach.Centre)).Sized(1))
	h.Mark(next)
	bit := h.Lowest(steppers)
	count(h.Load(h.steps(h.Load(isa.At(from, squares).Indexed(bit, 1).Sized(1)), bit, centre)))
	h.Set(steppers, h.ClearLowest(steppers))
	h.JumpIfNotZero(steppers, next)
	h.Mark(done)
	h.Store(h.stepped, once)
	h.Store(h.steppedTwice, twice)

	h.Comment("The sliders' attacks, through our own pieces")
	theirs := h.pieces(h.Xor(side, isa.Imm(sideSize)), board.Side)
	walls := h.window(theirs)
	h.Store(h.walls, walls)
	h.Store(h.open, h.Xor(h.Load(near(unsafe.Offsetof(approach.OnBoard)).Sized(2)), walls))
	low, high := h.SplitPair(sliders)
	reaching := h.XorWords(sliders, sliders)
	h.eachSlider(low, high, theirs, func() isa.Value { return h.walls }, func(attacked, piece, sq isa.Reg) {
		h.SetLanes(reaching, h.OrWords(reaching, h.square(sq)))
		count(h.Mul(attacked, h.mate(unsafe.Offsetof(mateTables.Landings)).Indexed(piece, 8)))
	})

	h.StoreLanes(h.sliders, h.AndWords(reaching, sliders))

	h.Comment("The checks that leave the king no square")
	own := h.window(h.pieces(h.Load(h.side), board.Side))
	free = h.AndNot(h.open, once)
	empty := h.AndNot(h.open, own)
	hand := func(c isa.Reg) isa.Mem {
		return isa.At(h.board, int(unsafe.Offsetof(board.Board{}.Hands))).Indexed(c, 4).Sized(4)
	}
	us = h.Load(h.us)
	held := h.Load(h.mate(unsafe.Offsetof(mateTables.Held)).Indexed(h.heldTypes(hand(us)), 8))
	h.Store(h.held, held)
	spread, knight := h.Load(pieceFields), h.Load(isa.Imm(board.KnightBit))
	distant := h.IfZero(h.And(hand(h.Xor(us, isa.Imm(1))), isa.Imm(board.Interposers)), h.Mul(empty, isa.Imm(board.DistantField)), isa.Imm(0))
	drops = h.Or(h.And(held, h.Or(h.Mul(h.And(once, empty), spread), knight)), distant)
	moves = h.Or(h.Mul(h.And(twice, h.Or(empty, h.walls)), spread), knight)
	dropClosers, moveClosers := h.closers(free)
	return free, h.And(drops, dropClosers), h.And(once, h.Or(h.And(moves, moveClosers), isa.Imm(board.Centre)))
}

// heldTypes is [board.HeldTypes].
func (h *hunt) heldTypes(hand isa.Value) isa.Reg {
	x := h.And(h.Shr(h.Add(hand, isa.Imm(board.HandCarry)), isa.Imm(board.FirstHandType)), isa.Imm(board.HandTypes>>board.FirstHandType))
	x = h.And(h.Or(x, h.Shr(x, isa.Imm(10))), isa.Imm(0x555))
	return h.And(h.Or(x, h.Shr(x, isa.Imm(5))), isa.Imm(63))
}
