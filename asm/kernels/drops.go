package kernels

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// drops adds the drops. It leaves by done, or by returning a result that has
// [board.LastIsPawnCheck].
func (k *kernel) drops(done isa.Label) {
	k.stage("drops")
	hand := k.Load(k.index(k.board().field("Hands"), 0, k.ourColour()).Mem)
	k.JumpIfZero(hand, done)
	if k.variant == checks {
		k.checkingDrops(hand, done)
		return
	}
	target := k.answering(k.empty())
	k.JumpIfZero(k.any(target), done)
	types := k.heldTypes(hand)
	k.when(types, func() {
		if k.output == counter {
			k.countPieceDrops(types, target)
		} else {
			k.pieceDrops(types, target)
		}
	})

	k.stage("pawnDrops")
	k.JumpIfNone(hand, isa.Imm(board.PawnsInHand), done)
	target = k.and(k.pawnFiles(), target)
	view := k.theirView()
	check := k.and(target, view.field("Front").set())
	k.pawnDrops(k.xor(target, check))
	k.JumpIfZero(k.any(check), done)
	k.pawnCheck(view, done)
}

// heldTypes has a bit of [board.HandTypes] for each type in hand but the pawn.
func (k *kernel) heldTypes(hand isa.Reg) isa.Reg {
	return k.And(k.Add(hand, isa.Imm(board.HandCarry)), isa.Imm(board.HandTypes))
}

// typeBit is the place of a type's bit in [board.HandTypes].
func typeBit(t shogi.PieceType) int { return 4*int(t) + 3 }

// pawnCheck adds the drop of a pawn in front of their king, which is illegal if
// it mates. Nearly always the king has a square to step to, and it leaves by done.
// Otherwise it returns [board.LastIsPawnCheck] with the result, for Go to settle.
func (k *kernel) pawnCheck(view ref, done isa.Label) {
	k.stage("pawnCheck")
	forward := k.forward()
	k.one(k.Add(view.field("Square").Mem, forward.field("PawnCheck").Mem), k.ours(shogi.Pawn))
	window, danger := k.Or(k.window(view, k.occupied), forward.field("PawnCheckBit").Mem), k.Load(isa.Imm(0))
	k.eachThreat(view, window, k.near(k.us, view).word, nil, func(_ square, attacked isa.Reg) { k.Set(danger, k.Or(danger, attacked)) })
	notTheirs := k.Xor(k.kingHalf(view, k.theirSets().at(int(board.Side))), ^isa.Imm(0))
	k.JumpIfNotZero(k.AndNot(k.multiply(notTheirs, view.field("Step"), board.RowBits), danger), done)
	k.Return(k.Or(k.result(), isa.Imm(board.LastIsPawnCheck)))
}

// byType is an array's element for the type that a bit of [board.HandTypes]
// stands for. The bit's number is 4*type + 3. So scaling it by a quarter of an
// element, less three such quarters, finds the element without a division.
func byType(array ref, bit isa.Reg) ref {
	entry := array.at(0)
	scale := int(entry.typ.Size()) / 4
	entry.Mem = entry.Plus(-3*scale).Indexed(bit, scale)
	return entry
}

// dropSquares is the squares to drop on, and how many of them each type may use.
type dropSquares struct {
	Squares [96]uint16 // 81, rounded up to whole vectors
	Lens    [8]uint64
}

// A dropSquares is aligned to a power of two that holds it, so that it lies within
// one page wherever the stack is. Stores that cross a page are so slow that
// listing would lose a tenth of its speed.
var (
	dropAlignment = 1 << bits.Len(uint(sizeOf[dropSquares]()-1))
	// dropPadding is the most that aligning skips, since the frame is aligned to eight bytes.
	dropPadding = dropAlignment - 8
)

// pieceDrops lists the squares once, and copies that list for each type. The
// last two ranks come last, so a knight and a lance just take a shorter part.
func (k *kernel) pieceDrops(types isa.Reg, target set) {
	k.stage("pieceDrops")
	aligned := k.And(k.Address(k.scratch.Plus(dropPadding)), ^isa.Imm(dropAlignment-1))
	list, forward := pointee[dropSquares](aligned), k.forward()
	squares, lens, n := list.field("Squares"), list.field("Lens"), k.Load(isa.Imm(0))
	add := func(shape board.Shape, bits isa.Reg, first ref) {
		k.StoreLanes(k.index(squares, 0, n).Mem, k.AddBytes(k.offsets(shape, bits), first.Mem))
		k.passRow(n, counter, bits)
	}
	// First come the seven ranks on which any type may be dropped, a file at a time.
	inland, skipped := k.inland(target, forward)
	for file := range 9 {
		h := half(file / board.LoFiles)
		add(board.File, k.Field(inland[h], nextFile*file-h.start()+skipped, board.InlandRanks), forward.field("InlandFirst").at(file))
	}
	for i, t := range []shogi.PieceType{shogi.Knight, shogi.Lance} {
		k.Store(lens.at(int(t)).Mem, n)
		rank := forward.field("LastRanks").at(i)
		// A row has eight lanes, so a rank's ninth square goes in beforehand.
		k.Store(k.index(squares, 8, n).Mem, rank.field("Ninth").Mem)
		add(board.Rank, k.across(rank.field("Line"), target.word), rank.field("First"))
	}
	for t := shogi.Silver; t <= shogi.Gold; t++ {
		k.Store(lens.at(int(t)).Mem, n)
	}

	// One of a few fixed lengths is copied, so that the branch is easy to guess:
	// a check leaves few squares, a game up to 64, and only a bare board more.
	copied := k.label("copied")
	for _, length := range []int{16, 64, 80, squares.typ.Len()} {
		longer := k.label("longer")
		last := length >= shogi.NumSquares || k.variant == evasions // at most seven squares block a check
		if !last {
			k.JumpIfAbove(n, isa.Imm(length), longer)
		}
		loaded := k.loadSquares(squares, length)
		k.eachBit(types, func(bit isa.Reg) {
			k.copyDrops(loaded, forward, bit)
			k.advance(k.Load(byType(lens, bit).Mem))
		})
		if last {
			break
		}
		k.Jump(copied)
		k.Mark(longer)
	}
	k.Mark(copied)
}

// loadSquares is the first length squares, as vectors. As many as can be spared stay in registers.
func (k *kernel) loadSquares(squares ref, length int) (vectors []isa.VecValue) {
	const spareRegisters = 8
	for i := 0; i < length; i += k.MaxLanes() {
		var v isa.VecValue = squares.at(i).Mem
		if len(vectors) < spareRegisters {
			v = k.LoadLanes(squares.at(i).Mem, k.MaxLanes())
		}
		vectors = append(vectors, v)
	}
	return vectors
}

// copyDrops writes one type's drops on squares. bit is the type's in [board.HandTypes].
func (k *kernel) copyDrops(squares []isa.VecValue, forward ref, bit isa.Reg) {
	base := k.SplatLanes(byType(k.tables.field("DropBase"), bit).Mem, k.MaxLanes())
	var piece isa.Vec
	if k.output == wideList {
		piece = k.SplatLanes(byType(forward.field("Pieces"), bit).Mem, k.MaxLanes())
	}
	for i, some := range squares {
		moves, at := k.AddLanes(base, some), isa.At(k.out, i*k.MaxLanes()<<k.output)
		if k.output == wideList {
			k.StorePairs(at, moves, piece)
		} else {
			k.StoreLanes(at, moves)
		}
	}
}

// countPieceDrops counts every type on every square, less the squares from which
// a lance or a knight could never move.
func (k *kernel) countPieceDrops(types isa.Reg, target set) {
	k.stage("countPieceDrops")
	far := k.forward().field("Far")
	k.advance(k.Mul(k.count(target), k.Count(types)))
	for _, t := range []shogi.PieceType{shogi.Lance, shogi.Knight} {
		held := k.Field(types, typeBit(t), 1)
		k.Set(k.out, k.Sub(k.out, k.Mul(k.count(k.and(target, far.at(board.DeadRanks[t]).set())), held)))
	}
}

// pawnFiles is [board.Board.PawnFiles].
func (k *kernel) pawnFiles() set {
	const ranks = isa.Imm(8) // on which a pawn can stand
	forward := k.forward()
	return both(func(h half) isa.Value {
		open := k.AndNot(forward.field("PawnCarries").word(h), k.Add(k.pieces(k.us, h, shogi.Pawn), forward.field("PawnRanks").word(h)))
		return k.Sub(open, k.Shr(open, ranks))
	})
}

// pawnDrops makes a row of the eight squares from the lowest that is left, which
// is nearly always the rest of a file.
func (k *kernel) pawnDrops(target set) {
	if k.output == counter {
		k.advance(k.count(target))
		return
	}
	const eightSquares = isa.Imm(1<<8 - 1)
	for _, h := range halves {
		rest := k.And(target[h], k.own()[h])
		k.when(rest, func() {
			loop := k.label("loop")
			k.Mark(loop)
			first := k.Lowest(rest)
			run := k.And(k.Shr(rest, first), eightSquares)
			k.row(board.File, run, k.indexPair(k.tables.field("PawnDrop"), h.start(), first), k.ours(shogi.Pawn))
			k.Set(rest, k.And(rest, k.Shl(^eightSquares, first)))
			k.JumpIfNotZero(rest, loop)
		})
	}
}
