package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// drops adds the drops, and leaves by done or by returning.
func (k *kernel) drops(done isa.Label) {
	k.Comment("drops")
	hand := k.Load(k.board.field("Hands").at(int(k.us)).Mem)
	k.JumpIfZero(hand, done)
	target := k.answering(k.empty())
	k.JumpIfZero(k.union(target), done)
	types := k.And(k.Add(hand, isa.Imm(board.HandCarry)), isa.Imm(board.HandTypes))
	k.when(types, func() {
		if k.variant == checksOnly {
			k.checkingDrops(types, target)
		} else {
			k.pieceDrops(types, target)
		}
	})

	k.JumpIfNone(hand, isa.Imm(board.PawnsInHand), done)
	if k.variant == checksOnly {
		k.JumpIfZero(k.union(k.and(target, k.checksBy(shogi.Pawn))), done)
	}
	target = k.and(k.pawnFiles(), target)
	check := k.and(target, k.view(k.them).field("Front").set())
	if k.variant != checksOnly {
		k.pawnDrops(k.xor(target, check))
	}
	k.JumpIfZero(k.union(check), done)
	const pawnDrop = board.DropFlag | int(shogi.Pawn)<<board.FromShift
	inFront := 2*int(k.them) - 1
	k.one(k.Add(k.kingRow(k.them), isa.Imm(pawnDrop-1+inFront)), shogi.Pawn)
	k.JumpIfNotZero(k.exitsFromPawn(inFront), done)
	k.Return(k.Or(k.result(), isa.Imm(board.LastIsPawnCheck)))
}

// exitsFromPawn is where their king could step once our pawn stood in front of
// it. Nearly always there is such a square, which rules out mate.
func (k *kernel) exitsFromPawn(inFront int) isa.Reg {
	k.Comment("exitsFromPawn")
	view := k.view(k.them)
	window := k.Or(k.window(view, k.occupied.set()), isa.Imm(board.Centre<<(1+inFront)>>1))
	danger := k.Load(isa.Imm(0))
	k.eachThreat(view, window, k.near(k.us, view), nil, func(_ lane, _, attacked isa.Reg) { k.Set(danger, k.Or(danger, attacked)) })
	theirs := k.kingLane(view, k.setOf(k.them, board.Side))
	return k.AndNot(k.multiply(k.Xor(theirs, ^isa.Imm(0)), view.field("Step"), 9), danger)
}

// byType is the entry of an array by type for a bit of [board.HandTypes],
// which is 4*type + 3.
func byType(array place, bit isa.Reg) place {
	entry := array.at(0)
	scale := int(entry.typ.Size()) / 4
	entry.Mem = entry.Plus(-3*scale).Indexed(bit, scale)
	return entry
}

func (k *kernel) checkingDrops(types isa.Reg, target set) {
	k.Comment("checkingDrops")
	target = k.and(target, own)
	k.eachBit(types, func(bit isa.Reg) {
		squares := byType(placeOf[checkSquares](k.scratch), bit)
		base := k.Load(byType(k.tables.field("DropBase"), bit).at(0).Mem)
		if k.output == wideList {
			mover := k.Add(k.Shr(bit, isa.Imm(2)), isa.Imm(piece(k.us, shogi.Pawn)-1))
			base = k.Or(base, k.Shl(mover, isa.Imm(16)))
		}
		k.eachSquare(
			func(l lane) isa.Value { return k.And(target[l], squares.word(l)) },
			func(l lane, to isa.Reg) { k.one(k.Address(isa.At(base, l.start()).Indexed(to, 1)), shogi.NoPieceType) })
	})
}

// dropSquares is the squares to drop on, and how many of them each type may use.
type dropSquares struct {
	Squares [96]uint16
	Lens    [8]uint64
}

// pieceDrops lists the squares once, with the last two ranks last so that a
// knight's and a lance's are prefixes, and copies that list for each type.
func (k *kernel) pieceDrops(types isa.Reg, target set) {
	k.Comment("pieceDrops")
	if k.output == counter {
		k.countPieceDrops(types, target)
		return
	}
	list := placeOf[dropSquares](k.scratch)
	squares, lens, n := list.field("Squares"), list.field("Lens"), k.Load(isa.Imm(0))
	add := func(shape board.Shape, bits isa.Reg, first int) {
		k.StoreLanes(squares.at(0).next(n).Mem, k.AddBytes(k.offsets(shape, bits), k.tables.field("Small").at(first).Mem))
		k.passRow(n, counter, bits)
	}
	for file := range 9 {
		l, first := lane(file/7), 9*file+2*int(k.them)
		add(board.File, k.Field(target[l], first-l.start(), 7), first)
	}
	for _, t := range []shogi.PieceType{shogi.Knight, shogi.Lance} {
		k.Store(lens.at(int(t)).Mem, n)
		rank := board.DeadRanks[t] - 1
		if k.us == shogi.White {
			rank = 8 - rank
		}
		// A row has eight lanes; with nine squares the last is this one.
		k.Store(squares.at(8).next(n).Mem, isa.Imm(72+rank))
		add(board.Rank, k.across(k.tables.field("Lines").at(0, board.RankLine, rank), func(l lane) isa.Value { return target[l] }), rank)
	}
	for t := shogi.Silver; t <= shogi.Gold; t++ {
		k.Store(lens.at(int(t)).Mem, n)
	}

	// Copy a fixed length, whose branch is the same for all types: few squares
	// in check, up to 64 in a game, and more only on a nearly empty board.
	copied := k.Label("copied")
	for _, length := range []int{16, 64, len(dropSquares{}.Squares)} {
		longer := k.Label("longer")
		if length < shogi.NumSquares {
			k.JumpIfAbove(n, isa.Imm(length), longer)
		}
		k.eachBit(types, func(bit isa.Reg) {
			k.copyDrops(squares, length, bit)
			k.advance(k.Load(byType(lens, bit).Mem))
		})
		if length < shogi.NumSquares {
			k.Jump(copied)
			k.Mark(longer)
		}
	}
	k.Mark(copied)
}

// copyDrops writes the drops of one type, a bit of [board.HandTypes], on the first squares.
func (k *kernel) copyDrops(squares place, length int, bit isa.Reg) {
	base := k.SplatLanes(byType(k.tables.field("DropBase"), bit).Mem, k.MaxLanes())
	var mover isa.Vec
	if k.output == wideList {
		small := k.tables.field("Small")
		small.Mem = small.at(piece(k.us, shogi.Pawn) - 1).Mem
		mover = k.SplatLanes(byType(small, bit).Mem, k.MaxLanes())
	}
	for i := 0; i < length; i += k.MaxLanes() {
		moves, at := k.AddLanes(base, squares.at(i).Mem), isa.At(k.out, i<<k.output)
		if k.output == wideList {
			k.StorePairs(at, moves, mover)
		} else {
			k.StoreLanes(at, moves)
		}
	}
}

// countPieceDrops counts every type on every square, less the dead squares.
func (k *kernel) countPieceDrops(types isa.Reg, target set) {
	k.advance(k.Mul(k.count(target), k.Count(types)))
	for _, t := range []shogi.PieceType{shogi.Lance, shogi.Knight} {
		held := k.Field(types, 4*int(t)+3, 1)
		k.Set(k.out, k.Sub(k.out, k.Mul(k.count(k.and(target, k.farRanks(board.DeadRanks[t]))), held)))
	}
}

// pawnFiles is [board.Board.PawnFiles].
func (k *kernel) pawnFiles() set {
	shift, low, top := isa.Imm(k.them), k.Load(isa.Imm(255*board.RankA)), k.Load(isa.Imm(256*board.RankA))
	return both(func(l lane) isa.Value {
		open := k.AndNot(top, k.Add(k.Shr(k.pieces(k.us, l, shogi.Pawn), shift), low))
		return k.Shl(k.Sub(open, k.Shr(open, isa.Imm(8))), shift)
	})
}

// pawnDrops takes the squares in runs of eight from the lowest, which is
// nearly always a file at a time.
func (k *kernel) pawnDrops(target set) {
	k.Comment("pawnDrops")
	if k.output == counter {
		k.advance(k.count(target))
		return
	}
	for _, l := range lanes {
		rest := k.And(target[l], own[l])
		k.when(rest, func() {
			loop := k.Label("run")
			k.Mark(loop)
			first := k.Lowest(rest)
			run := k.And(k.Shr(rest, first), isa.Imm(255))
			base := k.tables.field("PawnDrop").at(l.start())
			base.Mem = base.Indexed(k.Add(first, first), 8)
			k.row(board.File, run, base, k.ours(shogi.Pawn))
			k.Set(rest, k.Xor(rest, k.Shl(run, first)))
			k.JumpIfNotZero(rest, loop)
		})
	}
}
