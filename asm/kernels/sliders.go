package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// lines gives our lines of each kind through a bit of a lane.
func (k *kernel) lines(l lane, bit isa.Reg) func(kind int) place {
	base := k.next(k.tables.field("Lines").at(0, 0, 0), bit).Base
	return func(kind int) place {
		line := k.tables.field("Lines").at(int(k.us), kind, l.start())
		line.Base = base
		return line
	}
}

// reach is the bits of a line that its slider attacks.
func (k *kernel) reach(line place, blockers isa.Value) isa.Reg {
	index := k.Add(k.gather(blockers, line.field("Blockers"), 7), line.field("Place").Mem)
	return k.Load(k.tables.field("Reach").at(0).next(index).Mem)
}

// across gathers the nine bits of a rank or a diagonal.
func (k *kernel) across(line place, word func(lane) isa.Value) isa.Reg {
	low := k.gather(word(lo), line.field("Lo"), 7)
	return k.Or(low, k.Shl(k.gather(word(hi), line.field("Hi"), 2), isa.Imm(7)))
}

func (k *kernel) lances(target set) {
	k.Comment("lances")
	k.eachSquare(k.moving(shogi.Lance), func(l lane, bit isa.Reg) {
		k.file(shogi.Lance, k.lines(l, bit)(board.LanceLine), l, target)
	})
}

// sliders adds the slides of bishops, horses, rooks or dragons.
func (k *kernel) sliders(t shogi.PieceType, target set, inner isa.Reg) {
	k.Comment("sliders: " + t.String())
	k.eachSquare(k.moving(t), func(l lane, bit isa.Reg) {
		lines, kinds := k.lines(l, bit), []int{board.FallingLine, board.RisingLine}
		if t.Demote() == shogi.Rook {
			k.file(t, lines(board.FileLine), l, target)
			kinds = []int{board.RankLine}
		}
		for _, kind := range kinds {
			line := lines(kind)
			k.slide(t, board.LineShapes[kind], line, k.reach(line, inner), func(as shogi.PieceType) isa.Reg {
				return k.across(line, func(l lane) isa.Value { return k.aim(as, target, l) })
			})
		}
	})
}

// file adds the moves along a file, which lies in one lane.
func (k *kernel) file(t shogi.PieceType, line place, l lane, target set) {
	k.slide(t, board.File, line, k.reach(line, k.occupied.word(l)), func(as shogi.PieceType) isa.Reg {
		return k.gather(k.aim(as, target, l), line.field("Lo"), 9)
	})
}

// slide adds one line's moves. targets gathers the line's bits where the piece
// may land as a given type.
func (k *kernel) slide(t shogi.PieceType, shape board.Shape, line place, reach isa.Reg, targets func(as shogi.PieceType) isa.Reg) {
	base, promoting := line.field("Base"), line.field("Promoting").Mem
	bits := k.And(targets(t), reach)
	if t.CanPromote() {
		candidates := bits
		if k.variant == checksOnly {
			candidates = reach
		}
		k.aside(func(to isa.Label) { k.JumpIfAny(candidates, promoting, to) }, func() {
			promotions := k.And(candidates, promoting)
			if k.variant == checksOnly {
				promotions = k.And(promotions, targets(t.Promote()))
			}
			k.promotingRow(shape, promotions, base, k.ours(t.Promote()))
			keep := k.Label("keep")
			k.JumpIfAny(k.request, isa.Imm(board.Unpromoted), keep)
			k.Set(bits, k.AndNot(bits, line.field("Pointless").Mem))
			k.Mark(keep)
		})
	}
	// Every bit of a rook's line is a square, so it needs no mask.
	plain := bits
	if t.Demote() != shogi.Rook {
		plain = k.And(bits, line.field("Plain").Mem)
	}
	k.row(shape, plain, base, k.ours(t))
}
