package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// kingSafety fills danger, blockers and answers in one pass over the enemies
// near our king.
func (k *kernel) kingSafety() {
	k.stage("kingSafety")
	view := k.ourView()
	k.weighThreats(view, k.near(k.theirSets(), view).word)
}

// findPins is kingSafety for checks. Our king gives one only as a discoverer, so
// danger is seldom needed, and blockers and answers come from fewer enemies.
func (k *kernel) findPins() {
	k.stage("findPins")
	view, enemies, found, done := k.ourView(), k.load(nowhere), k.label("found"), k.label("done")
	k.rarely("our king is a discoverer", k.kingDiscovers(), func() {
		k.assign(enemies, k.near(k.theirSets(), view))
		k.Jump(found)
	})
	k.surveyed(func(survey ref) {
		k.assign(k.blockers, survey.field("Pinned").set())
		k.assign(k.answers, k.and(k.answers, survey.field("Answers").set()))
		k.Jump(done)
	})
	k.assign(enemies, both(k.aiming(k.theirSets, view)))
	k.Mark(found)
	k.weighThreats(view, enemies.word)
	k.Mark(done)
}

// weighThreats is [board.Board.WeighThreats]: it fills danger, blockers and answers
// from some of the enemies.
func (k *kernel) weighThreats(view ref, enemies func(half) isa.Value) {
	danger := k.Load(isa.Imm(0))
	aligned := func(slider square) { k.addBlocker(k.blockers, view, slider) }
	k.eachThreat(view, k.window(view, k.occupied), enemies, aligned, func(enemy square, attacked isa.Reg) {
		k.Set(danger, k.Or(danger, attacked))
		k.rarelyAny("a checker", attacked, isa.Imm(board.Centre), func() { k.addChecker(view, enemy) })
	})
	k.Store(k.danger, danger)
}

// findCheckers is kingSafety for the mode Evasions, which minds the checkers alone.
func (k *kernel) findCheckers() {
	k.stage("findCheckers")
	view, danger, enemies, found := k.ourView(), k.Load(isa.Imm(0)), k.load(nowhere), k.label("found")
	k.surveyed(func(survey ref) {
		// The only enemy among the answers is the checker. Two checkers leave no
		// answers, and are then looked for as without a survey.
		k.assign(enemies, k.and(k.and(survey.field("Answers").set(), k.setOf(k.theirSets(), board.Side)), k.own()))
		k.JumpIfNotZero(k.any(enemies), found)
	})
	k.assign(enemies, both(k.aiming(k.theirSets, view)))
	k.Mark(found)
	k.eachThreat(view, k.window(view, k.occupied), enemies.word, nil, func(enemy square, attacked isa.Reg) {
		k.whenAny(attacked, isa.Imm(board.Centre), func() {
			k.Set(danger, k.Or(danger, attacked))
			k.addChecker(view, enemy)
		})
	})
	k.Store(k.danger, danger)
}

// addChecker narrows the answers to taking or blocking a checker. The answers
// to two checkers have no square in common, which leaves only the king's moves.
func (k *kernel) addChecker(view ref, checker square) {
	between := k.between(view, checker)
	if k.focuses() {
		// Nothing can block an adjacent piece or a knight.
		k.Store(k.focus, k.IfZero(k.any(between), k.Add(checker.bit, isa.Imm(checker.start+1)), k.focus))
	}
	k.assign(k.answers, k.and(k.or(between, k.only(checker)), k.answers))
}

// aiming is [board.Board.Aiming]: a side's pieces that might attack the square of
// a view, being next to it or able to reach it on an empty board. What follows waits
// for the result, so it is worked out in words, which give it sooner than a vector.
func (k *kernel) aiming(sets func() ref, view ref) func(half) isa.Value {
	return func(h half) isa.Value {
		side := sets()
		in := func(squares string, types ...shogi.PieceType) isa.Reg {
			return k.And(k.pieces(side, h, types...), view.field(squares).word(h))
		}
		found := k.Or(in("PinningLances", shogi.Lance), in("PinningBishops", shogi.Bishop, shogi.Horse))
		found = k.Or(found, in("PinningRooks", shogi.Rook, shogi.Dragon))
		found = k.Or(found, in("Adjacent", board.Side))
		return k.Or(found, in("Jumps", shogi.Knight))
	}
}

// near is a side's pieces that might attack a king's window, as [board.Board.Near].
func (k *kernel) near(side, view ref) set {
	in := func(squares string, types ...shogi.PieceType) isa.Vec {
		return k.AndWords(k.vectorOf(side, types...), view.field(squares).Mem)
	}
	steppers := k.OrWords(in("Near", board.Side), in("Knights", shogi.Knight))
	majors := k.OrWords(in("Bishops", shogi.Bishop, shogi.Horse), in("Rooks", shogi.Rook, shogi.Dragon))
	return k.split(k.OrWords(k.OrWords(majors, in("Lances", shogi.Lance)), steppers))
}

// eachThreat runs body on each of pieces, with the bits of a king's window that it
// attacks. It skips a slider that is blocked before it gets there. window is the
// occupied bits. aligned, if not nil, first runs on each slider that points at the
// king, blocked or not.
func (k *kernel) eachThreat(view ref, window isa.Reg, pieces func(half) isa.Value, aligned func(square), body func(sq square, attacked isa.Reg)) {
	k.eachSquare(pieces, func(sq square) {
		piece, coord := k.bySquare(k.board().field("Squares"), sq).Mem, k.bySquare(k.tables.field("Coord"), sq).Mem
		threat := k.index(k.tables.field("Threats"), 0, k.Add(k.Add(piece, coord), view.field("Origin").Mem))
		attacked, rays, blocked := k.Load(threat.field("Steps").Mem), threat.field("Rays").Mem, k.label("blocked")
		k.when(rays, func() {
			if aligned != nil {
				k.rarely("a slider that points at the king", threat.field("Aligned").Mem, func() { aligned(sq) })
			}
			k.JumpIfNotZero(k.any(k.and(k.outside(threat, sq), k.occupied.set())), blocked)
			k.Set(attacked, k.Or(attacked, k.index(k.tables.field("RayAttacks"), 0, k.Add(rays, window)).Mem))
		})
		body(sq, attacked)
		k.Mark(blocked)
	})
}

// outside is [board.Threat.Outside].
func (k *kernel) outside(threat ref, sq square) set {
	first := board.BetweenPad - board.ApproachBias + board.SelfStride*sq.start
	return k.indexPair(k.tables.field("Between"), first, k.Add(k.Mul(sq.bit, isa.Imm(board.SelfStride)), threat.field("Approach").Mem)).set()
}

// addBlocker adds to blockers the piece between a view's king and a slider, if
// there is only one. It counts as [board.Set.Several] does.
func (k *kernel) addBlocker(blockers set, view ref, slider square) {
	shield, several := k.and(k.between(view, slider), k.occupied.set()), k.label("several")
	folded := k.Or(k.Shl(k.Shr(shield[hi], isa.Imm(board.HiShared)), isa.Imm(1)), shield[lo])
	k.JumpIfNotZero(k.ClearLowest(folded), several)
	k.assign(blockers, k.or(shield, blockers))
	k.Mark(several)
}
