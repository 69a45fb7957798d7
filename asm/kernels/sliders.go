package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// sliders adds the slides of the pass's pieces, a row for each line.
func (k *kernel) sliders(target set) {
	k.stage("lances")
	lances := k.moving(shogi.Lance)
	if k.variant == checks {
		// A lance checks only from their king's file or one beside it, or by opening a line.
		lances = func(h half) isa.Value {
			return k.And(k.moving(shogi.Lance)(h), k.Or(k.theirView().field("Lances").word(h), k.discoverers[h]))
		}
	}
	k.slidersOf(shogi.Lance, lances, target, isa.Reg{}, board.LanceLine)
	inner := k.inner()
	for _, promotion := range []shogi.PieceType{0, board.Promoted} {
		k.stage("bishops")
		k.slidersOf(shogi.Bishop+promotion, k.moving(shogi.Bishop+promotion), target, inner, board.FallingLine, board.RisingLine)
		k.stage("rooks")
		k.slidersOf(shogi.Rook+promotion, k.moving(shogi.Rook+promotion), target, inner, board.FileLine, board.RankLine)
	}
}

// inner is [board.Set.Inner] of the occupied squares.
func (k *kernel) inner() isa.Reg {
	const firstFile = 9
	return k.Or(k.Shr(k.occupied.word(lo), isa.Imm(firstFile)), k.Shl(k.occupied.word(hi), isa.Imm(board.HiStart-firstFile)))
}

// slidersOf adds the moves of pieces of type t along their kinds of line.
func (k *kernel) slidersOf(t shogi.PieceType, pieces func(half) isa.Value, target set, inner isa.Reg, kinds ...int) {
	k.eachSquare(pieces, func(sq square) {
		// All kinds of line lie at fixed distances from one base.
		base := k.Add(k.Mul(sq.bit, isa.Imm(sizeOf[board.Line]())), k.linesPointer)
		for _, kind := range kinds {
			line, blockers := k.tables.field("Lines").at(0, kind, sq.start).from(base), isa.Value(inner)
			if board.LineShapes[kind] == board.File {
				blockers = sq.half(k.occupied.set())
			}
			k.slide(t, board.LineShapes[kind], line, sq, k.reach(line, blockers), target)
		}
	})
}

// reach is [board.Line.Reach].
func (k *kernel) reach(line place, blockers isa.Value) isa.Reg {
	index := k.Add(k.gather(blockers, line, "Blockers", board.InnerBits), line.field("Place").Mem)
	return k.Load(k.index(k.tables.field("Reach"), 0, index).Mem)
}

// across is [board.Line.Across].
func (k *kernel) across(line place, word func(half) isa.Value) isa.Reg {
	low := k.gather(word(lo), line, "Lo", board.LoFiles)
	return k.Or(low, k.Shl(k.gather(word(hi), line, "Hi", board.RowBits-board.LoFiles), isa.Imm(board.LoFiles)))
}

// slide adds the moves of the piece on sq along one line: its promotions, then the rest.
func (k *kernel) slide(t shogi.PieceType, shape board.Shape, line place, sq square, reach isa.Reg, target set) {
	base, promoting := line.field("Base"), line.field("Promoting").Mem
	landing := func(as shogi.PieceType) isa.Reg {
		if shape == board.File {
			return k.And(k.gather(sq.half(both(k.aim(as, target))), line, "Lo", board.RowBits), reach)
		}
		return k.And(k.across(line, k.aim(as, target)), reach)
	}
	// A promoted bishop or rook checks wherever the plain one does, and a lance need not.
	widest := t
	if t.CanPromote() {
		widest = t.Promote()
	}
	bits := landing(t)
	if t.CanPromote() {
		promotions := bits
		if k.variant == checks {
			promotions = k.Or(landing(widest), bits)
		}
		k.aside("a promotion", func(to isa.Label) { k.JumpIfAny(promotions, promoting, to) }, func() {
			if k.variant == checks && t == shogi.Lance {
				promotions = landing(widest)
			}
			k.promotingRow(shape, k.And(promotions, promoting), base, k.ours(t.Promote()))
			k.unasked(board.Unpromoted, func() { k.Set(bits, k.AndNot(bits, line.field("Pointless").Mem)) })
		})
	}
	// Plain takes out a diagonal's bits that are off the board, and a lance's
	// last rank and the squares behind it. A rook has none such.
	plain := bits
	if t.Demote() != shogi.Rook {
		plain = k.And(bits, line.field("Plain").Mem)
	}
	k.row(shape, plain, base, k.ours(t))
}
