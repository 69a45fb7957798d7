package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// sliders adds the slides of the pass's pieces, a row for each line.
func (k *kernel) sliders(target set) {
	k.lances(target)
	inner := k.inner()
	for _, promotion := range []shogi.PieceType{0, board.Promoted} {
		bishop, rook := shogi.Bishop+promotion, shogi.Rook+promotion
		k.stage("bishops")
		k.slidersOf(bishop, k.moving(bishop), target, inner, board.FallingLine, board.RisingLine)
		k.stage("rooks")
		k.slidersOf(rook, k.moving(rook), target, inner, board.FileLine, board.RankLine)
	}
}

func (k *kernel) lances(target set) {
	k.stage("lances")
	add := func(pieces func(half) isa.Value) { k.slidersOf(shogi.Lance, pieces, target, nil, board.LanceLine) }
	lances := k.moving(shogi.Lance)
	switch k.variant {
	case captures:
		k.rarely("an enemy in sight", k.any(k.lanceSights().set()), func() { add(lances) })
	case checks:
		// A lance checks only from their king's file or one beside it, or by opening a line.
		near := k.checkView().field("Lances")
		add(func(h half) isa.Value { return k.And(lances(h), k.Or(near.word(h), k.discoverers[h])) })
	default:
		add(lances)
	}
}

// inner is [board.Set.Inner] of the occupied squares.
func (k *kernel) inner() isa.Reg {
	return k.Or(k.Shr(k.occupied.word(lo), isa.Imm(nextFile)), k.Shl(k.occupied.word(hi), isa.Imm(board.HiStart-nextFile)))
}

// slidersOf adds the moves of pieces of type t along their kinds of line.
func (k *kernel) slidersOf(t shogi.PieceType, pieces func(half) isa.Value, target set, inner isa.Value, kinds ...int) {
	k.eachSquare(pieces, func(sq square) {
		// widest has every square where the piece may land, with a promotion or
		// without. A horse or a dragon checks wherever a bishop or a rook does.
		widest := k.aim(t|board.Promoted, target)
		if k.variant == checks && t == shogi.Lance {
			widest = func(h half) isa.Value { return k.Or(k.aim(t, target)(h), k.aim(shogi.Gold, target)(h)) }
		} else if k.unrolled {
			widest = both(widest).word // once for both lines, given the registers
		}
		lines := k.lines(sq)
		for _, kind := range kinds {
			s := slide{t: t, from: sq, shape: board.LineShapes[kind], line: lines(kind)}
			blockers := inner
			if s.shape == board.File {
				blockers = sq.half(k.occupied.set().word)
			}
			reach := k.reach(s.line, blockers)
			bits := k.And(k.along(s, widest), reach)
			if k.sparse() {
				k.rarely("a line with a move", bits, func() { k.slide(s, bits, target) })
			} else {
				k.slide(s, bits, target)
			}
		}
	})
}

// A slide is one line of one piece.
type slide struct {
	t     shogi.PieceType
	from  square
	shape board.Shape
	line  place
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

// along gathers the nine bits of any line from a set. A file lies in one half.
func (k *kernel) along(s slide, word func(half) isa.Value) isa.Reg {
	if s.shape == board.File {
		return k.gather(s.from.half(word), s.line, "Lo", board.RowBits)
	}
	return k.across(s.line, word)
}

// slide adds the moves to some bits of a line: the promotions, then the rest.
func (k *kernel) slide(s slide, bits isa.Reg, target set) {
	base, promoting := s.line.field("Base"), s.line.field("Promoting").Mem
	// Where only checks are wanted, not all the bits suit both ways of landing.
	landing := func(as shogi.PieceType) isa.Reg { return k.And(k.along(s, k.aim(as, target)), bits) }
	promote := func() {
		promotions := bits
		if k.variant == checks && s.t == shogi.Lance {
			promotions = landing(shogi.Gold)
		}
		k.promotingRow(s.shape, k.And(promotions, promoting), base, k.ours(s.t.Promote()))
		k.unasked(board.Unpromoted, func() { k.Set(bits, k.AndNot(bits, s.line.field("Pointless").Mem)) })
	}
	switch {
	case s.t.CanPromote() && k.sparse():
		promote()
	case s.t.CanPromote():
		k.rarelyAny("a promotion", bits, promoting, promote)
	}

	plain := bits
	if k.variant == checks && s.t.CanPromote() {
		plain = landing(s.t)
	}
	// Plain takes out a diagonal's bits that are off the board, and a lance's last
	// rank and the squares behind it. A rook has none such.
	if s.t.Demote() != shogi.Rook {
		plain = k.And(plain, s.line.field("Plain").Mem)
	}
	k.row(s.shape, plain, base, k.ours(s.t))
}
