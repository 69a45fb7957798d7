package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// sliders adds the slides of the pass's pieces, a row for each line. The code for
// bishops and rooks runs a second time if there are horses or dragons.
func (k *kernel) sliders(target set) {
	k.lances(target)
	inner, again := k.inner(), k.label("again")
	horsesAndDragons := k.setOf(k.us, shogi.Horse, shogi.Dragon)
	if k.variant == evasions { // where the movers are often few
		horsesAndDragons = k.and(horsesAndDragons, k.movers)
	}
	promoted, more := k.Load(isa.Imm(0)), k.any(horsesAndDragons)
	k.Mark(again)
	k.bishops(target, inner, promoted)
	k.rooks(target, inner, promoted)
	done := k.label("done")
	k.JumpIfZero(more, done)
	k.Set(more, isa.Imm(0))
	k.Set(promoted, isa.Imm(promotedIndex))
	k.Jump(again)
	k.Mark(done)
}

// promotedIndex is what [slider.promoted] holds for horses and dragons. Scaled as an
// address allows, it leads from a type's entry in any table to the promoted type's.
const promotedIndex = 16

// A slider is the type of the pieces that a loop is for.
type slider struct {
	t shogi.PieceType
	// promoted holds 0 or promotedIndex. Lances have no such register.
	promoted isa.Reg
}

// either is plain for the unpromoted type, and promoted, which lies after it in the
// same table, for a horse or a dragon.
func (s slider) either(plain, promoted ref) ref {
	if s.t != shogi.Lance {
		plain.Mem = plain.Indexed(s.promoted, (promoted.Disp-plain.Disp)/promotedIndex)
	}
	return plain
}

// in is the slider's element of an array by type.
func (s slider) in(array ref) ref { return s.either(array.at(int(s.t)), array.at(int(s.t.Promote()))) }

// bishops adds the slides of bishops or horses.
func (k *kernel) bishops(target set, inner, promoted isa.Reg) {
	k.stage("bishops")
	k.slidersOf(slider{shogi.Bishop, promoted}, target, inner, board.FallingLine, board.RisingLine)
}

// rooks adds the slides of rooks or dragons.
func (k *kernel) rooks(target set, inner, promoted isa.Reg) {
	k.stage("rooks")
	k.slidersOf(slider{shogi.Rook, promoted}, target, inner, board.FileLine, board.RankLine)
}

// lances adds the slides of lances. Few can capture or check, so those variants
// first ask of all at once.
func (k *kernel) lances(target set) {
	k.stage("lances")
	add := func() { k.slidersOf(slider{t: shogi.Lance}, target, nil, board.LanceLine) }
	switch k.variant {
	case captures:
		k.rarely("an enemy in sight", k.lanceSees(k.vectorOf(k.theirSets(), board.Side)), add)
	case checks:
		k.rarely("an aim in sight", k.lanceSees(k.OrWords(k.vector(k.aimOf(shogi.Lance)), k.aimOf(shogi.ProLance).Mem)), add)
	default:
		add()
	}
}

// lanceSees is not zero if a lance of ours attacks a square of target. In a copy
// for either colour it looks both ways, and so may be set when none does.
//
// In a set, a file's ranks are neighbouring bits. So adding a square to the empty
// squares carries along its file, towards rank i, up to the first piece.
func (k *kernel) lanceSees(target isa.Vec) isa.Reg {
	lances, occupied := k.vectorOf(k.us, shogi.Lance), k.OrWords(k.vectorOf(k.us, board.Side), k.theirSets().at(int(board.Side)).Mem)
	// Rank i counts as occupied, which keeps a carry within its file.
	empty := k.AndNotWords(k.notRankI(), occupied)
	// White's lance looks that way. The carry flips the bits that it attacks.
	white := func() isa.Vec { return k.AndWords(k.XorWords(k.AddWords(empty, k.towardsI(lances)), empty), target) }
	// Black's looks the other way, so the carry starts beside the target and ends on the lance.
	black := func() isa.Vec {
		starts := k.towardsI(target)
		if k.variant == captures { // a target is a piece, so no carry runs into another's start
			return k.AndWords(k.AddWords(empty, starts), lances)
		}
		return k.AndWords(k.OrWords(k.AddWords(k.AndWords(starts, empty), empty), starts), lances)
	}
	switch k.colour {
	case shogi.Black:
		return k.any(k.split(black()))
	case shogi.White:
		return k.any(k.split(white()))
	}
	return k.any(k.split(k.OrWords(black(), white())))
}

// inner is [board.Set.Inner] of the occupied squares.
func (k *kernel) inner() isa.Reg {
	return k.Or(k.Shr(k.occupied.word(lo), isa.Imm(nextFile)), k.Shl(k.occupied.word(hi), isa.Imm(board.HiStart-nextFile)))
}

// slidersOf adds the moves of the pass's pieces of one type along their kinds of line.
func (k *kernel) slidersOf(piece slider, target set, inner isa.Value, kinds ...int) {
	t := piece.t
	k.eachSquare(k.moving(piece.in(k.us)), func(sq square) {
		// widest has every square where the piece may land, with a promotion or
		// without. A horse or a dragon checks wherever a bishop or a rook does.
		widest := k.aim(t|board.Promoted, target)
		if k.variant == checks && t == shogi.Lance {
			widest = k.or(widest, k.aim(t, target))
		}
		lines := k.lines(sq)
		for _, kind := range kinds {
			s := slide{slider: piece, from: sq, shape: board.LineShapes[kind], line: lines(kind)}
			blockers := inner
			if s.shape == board.File {
				blockers = sq.half(k.occupied.set().word)
			}
			reach := k.reach(s.line, blockers)
			bits := k.And(k.along(s, widest.word), reach)
			if k.sparse() {
				k.rarely("a line with a move", bits, func() { k.slide(s, bits) })
			} else {
				k.slide(s, bits)
			}
		}
	})
}

// A slide is one line of one piece.
type slide struct {
	slider
	from  square
	shape board.Shape
	line  ref
}

// reach is [board.Line.Reach].
func (k *kernel) reach(line ref, blockers isa.Value) isa.Reg {
	index := k.Add(k.gather(blockers, line, "Blockers", board.InnerBits), line.field("Place").Mem)
	return k.Load(k.index(k.tables.field("Reach"), 0, index).Mem)
}

// across is [board.Line.Across].
func (k *kernel) across(line ref, word func(half) isa.Value) isa.Reg {
	low := k.gather(word(lo), line, "Lo", board.LoFiles)
	return k.Or(low, k.Shl(k.gather(word(hi), line, "Hi", board.RowBits-board.LoFiles), isa.Imm(board.LoFiles)))
}

// along gathers the nine bits of any line from a set. A file lies in one half.
func (k *kernel) along(s slide, word func(half) isa.Value) isa.Reg {
	if s.shape == board.File {
		return k.gather(s.from.half(word), s.line, "Lo", board.RowBits)
	}
	return k.across(s.line, word)
}

// slide adds the moves to some bits of a line: the promotions, then the rest.
func (k *kernel) slide(s slide, bits isa.Reg) {
	base, promoting := s.line.field("Base"), s.either(s.line.field("Promoting"), s.line.field("Never")).Mem
	// Where only checks are wanted, not all the bits suit both ways of landing.
	landing := func(aim ref) isa.Reg { return k.And(k.along(s, aim.set().word), bits) }
	promote := func() {
		promotions, pointless := bits, promoting
		if s.t == shogi.Lance {
			pointless = s.line.field("Pointless").Mem
			if k.variant == checks {
				promotions = landing(k.aimOf(shogi.Gold))
			}
		}
		k.promotingRow(s.shape, k.And(promotions, promoting), base, k.ours(s.t.Promote()))
		k.unasked(board.Unpromoted, func() { k.Set(bits, k.AndNot(bits, pointless)) })
	}
	if k.sparse() {
		promote()
	} else {
		k.rarelyAny("a promotion", bits, promoting, promote)
	}

	plain := bits
	if k.variant == checks {
		plain = landing(s.either(k.aimOf(s.t), k.aimOf(s.t.Promote())))
	}
	// Plain takes out a diagonal's bits that are off the board, and for a lance the
	// last rank and the squares behind the lance. A rook has none such.
	if s.t != shogi.Rook {
		plain = k.And(plain, s.line.field("Plain").Mem)
	}
	k.row(s.shape, plain, base, func() ref { return s.in(k.forward().field("Pieces")) })
}
