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
	area       board.Area
	slide      board.Slide
)

const (
	mates       = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Mates))
	wholeWindow = isa.Imm(board.WholeWindow)
	byAdjacent  = isa.Imm(board.ByAdjacent)
)

// mateFilter emits the filter of the mate in one. There are too few registers for
// all that it knows, so it keeps in the frame what the trials need afterwards.
type mateFilter struct {
	query
	// area points at the enemy king's [board.Area].
	area isa.Reg
	// once and twice are an attackCount.
	once, twice isa.Reg
	// us is the mover's colour.
	us isa.Mem
	// stepped and steppedTwice are the attackCount of our steps alone.
	stepped, steppedTwice isa.Mem
	// sliders is the set of ours that no defender keeps from the window, each in its own half.
	sliders isa.Mem
	// theirs is the defenders in the area, and walls those in the window.
	theirs, walls isa.Mem
}

func (f *mateFilter) word() isa.Mem { return f.Local(8) }

// mate is a table of [board.MateTables].
func (f *mateFilter) mate(offset uintptr) isa.Mem { return isa.At(f.tables, mates+int(offset)) }

// near is a field of the area.
func (f *mateFilter) near(offset uintptr) isa.Mem { return isa.At(f.area, int(offset)) }

// pieces is one of the sets of the side whose offset is given.
func (f *mateFilter) pieces(side isa.Value, t shogi.PieceType) isa.Mem {
	return isa.At(f.Add(f.board, side), sets+int(t)*setSize)
}

func (f *mateFilter) ourSide() isa.Mem { return f.near(unsafe.Offsetof(area.Side)) }

func (f *mateFilter) theirSide() isa.Reg { return f.Xor(f.ourSide(), isa.Imm(sideSize)) }

// king is the enemy king's square.
func (f *mateFilter) king() isa.Mem { return f.near(unsafe.Offsetof(area.King)) }

// areaWord is Area.word.
func (f *mateFilter) areaWord(set isa.Mem, loShift isa.Reg) isa.Reg {
	low := f.Mul(f.Shr(set, loShift), f.near(unsafe.Offsetof(area.LoFactor)))
	return f.Or(low, f.Mul(f.Load(set.Plus(8)), f.near(unsafe.Offsetof(area.HiFactor))))
}

// areaWindow is Area.window.
func (f *mateFilter) areaWindow(word isa.Reg) isa.Reg {
	neighbours := f.And(word, f.near(unsafe.Offsetof(area.Neighbours)))
	return f.Shr(f.Mul(neighbours, isa.Imm(board.AreaWindowMagic)), isa.Imm(64-board.RowBits))
}

// filter jumps to none if no check can mate.
func (f *mateFilter) filter(none isa.Label) (escapes, drops, moves isa.Reg) {
	f.stage("filter")
	f.us, f.stepped, f.steppedTwice = f.word(), f.word(), f.word()
	f.sliders, f.theirs, f.walls = f.Local(setSize), f.word(), f.word()
	us := f.And(isa.At(f.board, turn).Sized(1), isa.Imm(1))
	king := f.Load(isa.At(f.board, kings).Indexed(f.Xor(us, isa.Imm(1)), 1).Sized(1))
	f.JumpIfZero(king, none)
	f.Store(f.us, us)
	index := f.Mul(f.Address(isa.At(us, 0).Indexed(king, 2)), isa.Imm(unsafe.Sizeof(area)/8))
	f.area = f.Address(f.mate(unsafe.Offsetof(mateTables.Areas)).Indexed(index, 8))
	side := f.Mul(us, isa.Imm(sideSize))
	ourSets := f.pieces(side, shogi.NoPieceType)
	ours := func(t shogi.PieceType) isa.Mem { return ourSets.Plus(int(t) * setSize) }

	either := func(t shogi.PieceType) isa.Vec { return f.OrWords(f.LoadLanes(ours(t), setLanes), ours(t.Promote())) }
	sliders := bitboards.Union(f, []isa.Vec{
		f.AndWords(f.LoadLanes(ours(shogi.Lance), setLanes), f.near(unsafe.Offsetof(area.Lances))),
		f.AndWords(either(shogi.Bishop), f.near(unsafe.Offsetof(area.Bishops))),
		f.AndWords(either(shogi.Rook), f.near(unsafe.Offsetof(area.Rooks))),
	})
	own, shift := f.word(), f.Load(f.near(unsafe.Offsetof(area.LoShift)))
	all, theirs := f.areaWord(ours(board.Side), shift), f.areaWord(f.pieces(f.Xor(side, isa.Imm(sideSize)), board.Side), shift)
	f.Store(f.theirs, theirs)
	f.Store(f.walls, f.areaWindow(theirs))
	f.Store(own, all)
	knights := f.And(f.areaWord(ours(shogi.Knight), shift), f.near(unsafe.Offsetof(area.Knights)))

	f.stepAttacks(f.Or(f.And(all, f.near(unsafe.Offsetof(area.Near))), knights))
	lines := f.slideAttacks(sliders)
	escapes, drops, moves = f.coveringChecks(own)
	f.JumpIfZero(f.Or(drops, moves), none)
	guarded := f.guardedChecks(f.And(f.AndNot(f.theirs, lines), f.near(unsafe.Offsetof(area.Guards))))
	drops, moves = f.AndNot(drops, guarded), f.AndNot(moves, guarded)
	f.JumpIfZero(f.Or(drops, moves), none)
	return escapes, drops, moves
}

// eachBit calls use with the index of each bit of a word, which it uses up. use may
// jump to next. Sibling nodes have much the same pieces near the king, so these branches
// are well predicted, and beat code that takes a fixed number of pieces without any.
func (f *mateFilter) eachBit(word isa.Reg, use func(bit isa.Reg, next isa.Label)) {
	again, next, done := f.Label("again"), f.Label("next"), f.Label("done")
	f.JumpIfZero(word, done)
	f.Mark(again)
	use(f.Lowest(word), next)
	f.Mark(next)
	f.Set(word, f.ClearLowest(word))
	f.JumpIfNotZero(word, again)
	f.Mark(done)
}

// eachInArea calls use with the entry, in Steps or Guards, of each piece of an area's word.
func (f *mateFilter) eachInArea(pieces isa.Reg, table uintptr, use func(entry isa.Mem)) {
	first := f.Add(f.board, f.king())
	f.eachBit(pieces, func(bit isa.Reg, _ isa.Label) {
		piece := f.Load(isa.At(first, squares-board.AreaCentre).Indexed(bit, 1).Sized(1))
		use(f.mate(table).Indexed(f.Add(f.Mul(piece, isa.Imm(len(mateTables.Steps[0]))), bit), 8))
	})
}

// count is attackCount.plus.
func (f *mateFilter) count(reached isa.Reg) {
	f.Set(f.twice, f.Or(f.twice, f.And(f.once, reached)))
	f.Set(f.once, f.Or(f.once, reached))
}

func (f *mateFilter) stepAttacks(pieces isa.Reg) {
	f.stage("stepAttacks")
	f.once, f.twice = f.Load(isa.Imm(0)), f.Load(isa.Imm(0))
	f.eachInArea(pieces, unsafe.Offsetof(mateTables.Steps), func(entry isa.Mem) { f.count(f.Load(entry)) })
	f.Store(f.stepped, f.once)
	f.Store(f.steppedTwice, f.twice)
}

func (f *mateFilter) slideAttacks(sliders isa.Vec) (lines isa.Reg) {
	f.stage("slideAttacks")
	const scale = int(unsafe.Sizeof(slide)) / board.SlideCells
	low, high := f.SplitPair(sliders)
	lines = f.Load(isa.Imm(0))
	f.Store(f.sliders, lines)
	f.Store(f.sliders.Plus(8), lines)
	cells := f.Address(isa.At(f.tables, 0).Indexed(f.Load(f.near(unsafe.Offsetof(area.Origin))), scale))
	take := func(bit isa.Reg, start int, kept isa.Mem, next isa.Label) {
		kind := f.Load(f.mate(unsafe.Offsetof(mateTables.SlideKinds)).Indexed(f.Load(f.pieceOn(bit).Plus(start)), 1).Sized(1))
		entry := isa.At(f.Add(kind, cells), mates).Indexed(f.Load(isa.At(f.tables, coords+8*start).Indexed(bit, 8)), scale)
		field := func(offset uintptr) isa.Mem { return entry.Plus(int(unsafe.Offsetof(mateTables.Slides) + offset)) }
		f.Set(lines, f.Or(lines, field(unsafe.Offsetof(slide.Line))))
		f.JumpIfAny(f.theirs, field(unsafe.Offsetof(slide.Path)), next)
		slides := f.rayAttacks(f.Add(f.Load(field(unsafe.Offsetof(slide.Rays)).Sized(4)), f.walls))
		reached := f.Mul(f.Or(slides, field(unsafe.Offsetof(slide.Steps)).Sized(4)), field(unsafe.Offsetof(slide.LandsAs)))
		f.count(reached)
		f.Store(kept, f.Or(f.Shl(isa.Imm(1), bit), kept))
	}
	f.eachBit(low, func(bit isa.Reg, next isa.Label) { take(bit, 0, f.sliders, next) })
	f.eachBit(high, func(bit isa.Reg, next isa.Label) { take(bit, board.HiStart, f.sliders.Plus(8), next) })
	return lines
}

// rayAttacks is an element of [board.Tables.RayAttacks].
func (f *mateFilter) rayAttacks(index isa.Reg) isa.Reg {
	return f.Load(isa.At(f.tables, int(unsafe.Offsetof(board.T.RayAttacks))).Indexed(index, 2).Sized(2))
}

// open is the king's neighbours that hold no defender.
func (f *mateFilter) open() isa.Reg { return f.Xor(f.near(unsafe.Offsetof(area.OnBoard)), f.walls) }

// covering is the [board.Covering] of some escapes.
func (f *mateFilter) covering(escapes isa.Reg) (drops, moves isa.Mem) {
	index := f.Address(isa.At(f.Load(f.us), 0).Indexed(escapes, 2))
	drops = f.mate(unsafe.Offsetof(mateTables.Covering)).Indexed(f.Add(index, index), 8)
	return drops, drops.Plus(int(unsafe.Offsetof(board.Covering{}.Moves)))
}

// coveringChecks takes the attacker's pieces as the area's word.
func (f *mateFilter) coveringChecks(own isa.Mem) (escapes, drops, moves isa.Reg) {
	f.stage("coveringChecks")
	open, spread := f.open(), f.Load(byAdjacent)
	escapes = f.AndNot(open, f.once)
	dropsCover, movesCover := f.covering(escapes)
	heldTypes := func(c isa.Reg) isa.Reg {
		hand := isa.At(f.board, int(unsafe.Offsetof(board.Board{}.Hands))).Indexed(c, 4).Sized(4)
		types := f.And(f.Shr(f.Add(hand, isa.Imm(board.HandCarry)), isa.Imm(1)), isa.Imm(board.HandTypes>>1))
		return f.Shr(f.Mul(types, isa.Imm(board.HeldMagic<<1)), isa.Imm(58))
	}
	empty, knights := f.Xor(open, f.areaWindow(f.Load(own))), f.Load(isa.Imm(board.KnightChecks))
	moves = f.Or(f.Mul(f.And(f.twice, f.Or(empty, f.walls)), spread), knights)
	drops = f.Mul(f.And(f.once, empty), spread)
	far := f.Or(f.Mul(empty, isa.Imm(board.ByDistant)), knights)
	blocking := f.Load(f.mate(unsafe.Offsetof(mateTables.Blocking)).Indexed(heldTypes(f.Xor(f.us, isa.Imm(1))), 1).Sized(1))
	drops = f.Or(drops, f.And(far, f.near(unsafe.Offsetof(area.Far)).Indexed(blocking, 8)))
	drops = f.And(drops, f.mate(unsafe.Offsetof(mateTables.Held)).Indexed(heldTypes(f.Load(f.us)), 8))
	return escapes, f.And(drops, dropsCover), f.And(f.once, f.Or(f.And(moves, movesCover), isa.Imm(board.Centre)))
}

func (f *mateFilter) guardedChecks(defenders isa.Reg) isa.Reg {
	f.stage("guardedChecks")
	guarded := f.Load(isa.Imm(0))
	f.eachInArea(defenders, unsafe.Offsetof(mateTables.Guards), func(entry isa.Mem) {
		f.Set(guarded, f.Or(guarded, entry))
	})
	return guarded
}
