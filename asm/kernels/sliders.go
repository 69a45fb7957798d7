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
	index := k.Add(k.gather(blockers, line, "Blockers", 7), line.field("Place").Mem)
	return k.Load(k.tables.field("Reach").at(0).next(index).Mem)
}

// across gathers the nine bits of a rank or a diagonal.
func (k *kernel) across(line place, word func(lane) isa.Value) isa.Reg {
	low := k.gather(word(lo), line, "Lo", 7)
	return k.Or(low, k.Shl(k.gather(word(hi), line, "Hi", 2), isa.Imm(7)))
}

func (k *kernel) lances(target set) {
	k.Comment("lances")
	lances := func(l lane) isa.Value {
		pieces := k.moving(shogi.Lance)(l)
		if k.variant == checksOnly {
			// A lance checks from their king's window or file, or by opening a line.
			return k.And(pieces, k.Or(k.view(k.them).field("Lances").word(l), k.discoverers[l]))
		}
		return pieces
	}
	k.eachSquare(lances, func(l lane, bit isa.Reg) {
		line := k.lines(l, bit)(board.LanceLine)
		k.slide(shogi.Lance, board.LanceLine, line, l, k.reach(line, k.occupied.word(l)), target)
	})
}

// sliders adds the slides of bishops, horses, rooks or dragons.
func (k *kernel) sliders(t shogi.PieceType, target set, inner isa.Reg) {
	k.Comment("sliders: " + t.String())
	k.eachSquare(k.moving(t), func(l lane, bit isa.Reg) {
		lines, kinds := k.lines(l, bit), [2]int{board.FallingLine, board.RisingLine}
		if t.Demote() == shogi.Rook {
			kinds = [2]int{board.FileLine, board.RankLine}
		}
		widest := both(func(l lane) isa.Value { return k.aim(t|board.Promoted, target, l) })
		for _, kind := range kinds {
			line := lines(kind)
			reach := k.reach(line, k.blockersOf(kind, l, inner))
			slide := func() { k.slide(t, kind, line, l, reach, target) }
			if k.variant != checksOnly {
				slide()
				continue
			}
			// Few lines have a check, and a promoted piece checks wherever the plain one does.
			hits := k.along(kind, line, l, func(l lane) isa.Value { return widest[l] })
			k.aside(func(to isa.Label) { k.JumpIfAny(hits, reach, to) }, slide)
		}
	})
}

// blockersOf is the word from which a line in lane l gathers its blockers.
func (k *kernel) blockersOf(kind int, l lane, inner isa.Reg) isa.Value {
	if board.LineShapes[kind] == board.File {
		return k.occupied.word(l)
	}
	return inner
}

// along gathers the nine bits of any line. A file lies in one lane, l.
func (k *kernel) along(kind int, line place, l lane, word func(lane) isa.Value) isa.Reg {
	if board.LineShapes[kind] == board.File {
		return k.gather(word(l), line, "Lo", 9)
	}
	return k.across(line, word)
}

// slide adds the moves along one line of a piece in lane l.
func (k *kernel) slide(t shogi.PieceType, kind int, line place, l lane, reach isa.Reg, target set) {
	shape, base, promoting := board.LineShapes[kind], line.field("Base"), line.field("Promoting").Mem
	targets := func(as shogi.PieceType) isa.Reg {
		return k.along(kind, line, l, func(l lane) isa.Value { return k.aim(as, target, l) })
	}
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
