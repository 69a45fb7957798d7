package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// slidersIn is c's lances, bishops and rooks, promoted or not, that stand in the
// king view's sets of those names after a prefix.
func (k *kernel) slidersIn(c shogi.Color, l lane, view place, prefix string) isa.Reg {
	found := k.And(k.pieces(c, l, shogi.Lance), view.field(prefix+"Lances").word(l))
	found = k.Or(found, k.And(k.pieces(c, l, shogi.Bishop, shogi.Horse), view.field(prefix+"Bishops").word(l)))
	return k.Or(found, k.And(k.pieces(c, l, shogi.Rook, shogi.Dragon), view.field(prefix+"Rooks").word(l)))
}

// kingSafety fills danger, blockers and answers in one pass over the enemies
// near our king.
func (k *kernel) kingSafety() {
	k.Comment("kingSafety")
	view, danger := k.view(k.us), k.Load(isa.Imm(0))
	aligned := func(l lane, bit isa.Reg) { k.addBlocker(k.blockers, k.us, l, bit) }
	k.eachThreat(view, k.window(view, k.occupied.set()), k.near(k.them, view), aligned, func(l lane, bit, attacked isa.Reg) {
		k.Set(danger, k.Or(danger, attacked))
		k.aside(func(to isa.Label) { k.JumpIfAny(attacked, isa.Imm(board.Centre), to) }, func() { k.addChecker(l, bit) })
	})
	k.Store(k.danger, danger)
}

// findCheckers is kingSafety for evasions, which mind the checkers alone.
func (k *kernel) findCheckers() {
	k.Comment("findCheckers")
	view, danger := k.view(k.us), k.Load(isa.Imm(0))
	k.eachThreat(view, k.window(view, k.occupied.set()), k.aiming(k.them, view), nil, func(l lane, bit, attacked isa.Reg) {
		k.when(k.And(attacked, isa.Imm(board.Centre)), func() {
			k.Set(danger, k.Or(danger, attacked))
			k.addChecker(l, bit)
		})
	})
	k.Store(k.danger, danger)
}

func (k *kernel) addChecker(l lane, bit isa.Reg) {
	between := k.between(k.us, l, bit)
	k.assign(k.answers, k.and(k.or(between, k.square(l, bit)), k.answers))
	if k.variant == general {
		distant := k.Label("distant")
		k.JumpIfNotZero(k.union(between), distant)
		k.Store(k.focus, k.Add(bit, isa.Imm(l.start()+1)))
		k.Mark(distant)
	}
}

// aiming is c's pieces that could attack a view's own square on an empty board.
func (k *kernel) aiming(c shogi.Color, view place) func(lane) isa.Value {
	return func(l lane) isa.Value {
		found := k.Or(k.slidersIn(c, l, view, "Pinning"), k.And(k.pieces(c, l, board.Side), view.field("Adjacent").word(l)))
		return k.Or(found, k.And(k.pieces(c, l, shogi.Knight), view.field("Jumps").word(l)))
	}
}

// near is c's pieces that could attack a king's window on an empty board.
func (k *kernel) near(c shogi.Color, view place) func(lane) isa.Value {
	return func(l lane) isa.Value {
		found := k.Or(k.slidersIn(c, l, view, ""), k.And(k.pieces(c, l, board.Side), view.field("Near").word(l)))
		return k.Or(found, k.And(k.pieces(c, l, shogi.Knight), view.field("Knights").word(l)))
	}
}

// eachThreat runs body on the pieces that get through to a king's window, with
// the bits of it that each attacks. window is the bits that are occupied.
// aligned, if not nil, runs for every slider in line with the king.
func (k *kernel) eachThreat(view place, window isa.Reg, pieces func(lane) isa.Value, aligned func(l lane, bit isa.Reg), body func(l lane, bit, attacked isa.Reg)) {
	k.eachSquare(pieces, func(l lane, bit isa.Reg) {
		index := k.Add(k.Add(k.pieceOn(l, bit), k.tables.field("Coord").at(l.start()).next(bit).Mem), view.field("Origin").Mem)
		threat, harmless := k.tables.field("Threats").at(0).next(index), k.Label("harmless")
		attacked, row := k.Load(threat.field("Steps").Mem), threat.field("Shade").Mem
		k.when(row, func() {
			if aligned != nil {
				k.rarely(threat.field("Aligned").Mem, func() { aligned(l, bit) })
			}
			const diagonal = shogi.NumSquares + 1 // from one square's own entry to the next's
			first := k.tables.field("Between").at(board.BetweenPad - board.ApproachBias + diagonal*l.start())
			outside := k.next(first, k.Add(k.Mul(bit, isa.Imm(diagonal)), threat.field("Approach").Mem))
			k.JumpIfNotZero(k.union(k.and(outside.set(), k.occupied.set())), harmless)
			k.Set(attacked, k.Or(attacked, k.tables.field("Shade").at(0).next(k.Add(row, window)).Mem))
		})
		body(l, bit, attacked)
		k.Mark(harmless)
	})
}

// addBlocker adds to blockers the piece between c's king and a slider, if there is only one.
func (k *kernel) addBlocker(blockers set, c shogi.Color, l lane, bit isa.Reg) {
	shield, several := k.and(k.between(c, l, bit), k.occupied.set()), k.Label("several")
	folded := k.Or(k.Shl(k.Shr(shield[hi], isa.Imm(board.HiShared)), isa.Imm(1)), shield[lo])
	k.JumpIfNotZero(k.ClearLowest(folded), several)
	k.assign(blockers, k.or(shield, blockers))
	k.Mark(several)
}

// findDiscoverers finds the pieces that alone keep our sliders off their king.
func (k *kernel) findDiscoverers() {
	k.Comment("findDiscoverers")
	k.assign(k.discoverers, nowhere)
	view := k.view(k.them)
	k.eachSquare(
		func(l lane) isa.Value { return k.slidersIn(k.us, l, view, "Pinning") },
		func(l lane, bit isa.Reg) { k.addBlocker(k.discoverers, k.them, l, bit) })
}

// checkSquares is where each of our types would attack their king.
type checkSquares [16]board.Set

func (k *kernel) checksBy(t shogi.PieceType) set {
	return placeOf[checkSquares](k.scratch).at(int(t)).set()
}

func (k *kernel) checkSquares() {
	k.Comment("checkSquares")
	steps := k.next(k.tables.field("StepAttacks").at(0), k.kingRow(k.them)).at(piece(k.them, shogi.Pawn) - 1)
	for _, types := range [][2]shogi.PieceType{{shogi.Pawn, shogi.Silver}, {shogi.Gold, shogi.ProSilver}} {
		for at := int(types[0]) * sizeOf[board.Set](); at <= int(types[1])*sizeOf[board.Set](); at += 2 * k.MaxLanes() {
			k.StoreLanes(k.scratch.Plus(at), k.LoadLanes(steps.Plus(at), k.MaxLanes()))
		}
	}

	attacks := k.kingLines()
	store := func(t shogi.PieceType, squares isa.Vec) {
		k.StoreLanes(placeOf[checkSquares](k.scratch).at(int(t)).Mem, squares)
	}
	slide := func(t shogi.PieceType, attacks isa.Vec) {
		store(t, attacks)
		store(t.Promote(), k.OrWords(attacks, steps.Plus(int(t.Promote())*sizeOf[board.Set]())))
	}
	file := attacks(board.FileLine)
	store(shogi.Lance, k.AndWords(file, k.view(k.them).field("Ahead").Mem))
	slide(shogi.Rook, k.OrWords(file, attacks(board.RankLine)))
	slide(shogi.Bishop, k.OrWords(attacks(board.FallingLine), attacks(board.RisingLine)))
}

// kingLines gives, as a vector, what a slider on their king's square attacks
// along each kind of line.
func (k *kernel) kingLines() func(kind int) isa.Vec {
	king, inner := k.Sub(k.kingRow(k.them), isa.Imm(1)), k.inner()
	lines := k.next(k.tables.field("Lines").at(0, 0, 0), king)
	squares := k.next(k.tables.field("LineSquares").at(0), king)
	return func(kind int) isa.Vec {
		line, span, blockers := lines, k.tables.field("Span").at(0, 0), isa.Value(inner)
		line.Mem = line.Plus(kind * sizeOf[[shogi.NumSquares]board.Line]())
		if kind == board.FileLine {
			span, blockers = k.tables.field("Span").at(1, 0), k.occupied.word(lo).Indexed(k.Shr(k.Add(king, isa.Imm(64-board.HalfSplit)), isa.Imm(6)), 8)
		}
		return k.AndWords(k.LoadLanes(k.next(span, k.reach(line, blockers)).Mem, 8), squares.at(kind).Mem)
	}
}

// inner is the occupied squares of files 2-8 in one word.
func (k *kernel) inner() isa.Reg {
	return k.Or(k.Shr(k.occupied.word(lo), isa.Imm(9)), k.Shl(k.occupied.word(hi), isa.Imm(board.HiStart-9)))
}
