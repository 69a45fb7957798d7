package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// This file has the variant for checks. Where the others have one target for
// all pieces, it has one for each way of attacking: the aims.

// checkFrame is what the variant for checks keeps in [frame.scratch].
type checkFrame struct {
	// Aims is where a piece of the running pass may land and give check.
	Aims board.CheckSets
	// Sight is what a bishop and a rook on their king's square would attack, and
	// so where ours check from. Off their lines it may have other squares.
	Sight board.Set
	// Discoverers is the pieces that alone keep a slider of ours off their king.
	Discoverers board.Set
	// Discovers is not zero if there is one.
	Discovers uint64
	// View leads to the [board.CheckView] of their king.
	View uint64
}

func (k *kernel) checkFrame(field string) ref { return refTo[checkFrame](k.scratch).field(field) }

func (k *kernel) discoverers() set { return k.checkFrame("Discoverers").set() }

// checkView is the [board.CheckView] of their king, once checkSquares has found it.
func (k *kernel) checkView() ref {
	views := k.tables.field("CheckViews").from(k.Load(k.checkFrame("View").Mem))
	if k.colour == eitherColour {
		return views.at(0, 0)
	}
	return views.at(int(k.colour.Opponent()), 0)
}

// aimOf is the aim of a piece that lands as type t.
func (k *kernel) aimOf(t shogi.PieceType) ref {
	return k.checkFrame("Aims").at(int(board.CheckSlots[t]))
}

// aimOfPiece is aimOf for a piece in a register.
func (k *kernel) aimOfPiece(piece isa.Reg) ref {
	offset := k.Load(k.index(k.tables.field("CheckOffsets"), 0, piece).Mem)
	return refTo[board.Set](k.checkFrame("Aims").Indexed(offset, 1))
}

// aim is where a piece may land as type t: target, or for checks that type's aim.
func (k *kernel) aim(t shogi.PieceType, target set) set {
	if k.variant == checks {
		return k.aimOf(t).set()
	}
	return target
}

// generateChecks is generate's part for checks. It leaves by none if their king
// is missing, and otherwise as drops does.
func (k *kernel) generateChecks(done, none isa.Label) {
	k.JumpIfZero(k.kingOf(k.theirColour()), none)
	view := k.byKing(k.tables.field("CheckViews"), k.theirColour())
	k.Store(k.checkFrame("View").Mem, view.Base)
	sight, found := k.vector(view.field("Adjacent")), k.label("found")
	k.StoreLanes(k.blockers.inMemory(), k.Constant(0, 0))
	k.surveyed(func(survey ref) {
		k.SetLanes(sight, k.withCopies(k.vector(survey.field("Sight"))))
		k.StoreLanes(k.discoverers().inMemory(), k.vector(survey.field("Discoverers")))
		k.noteDiscoverers(k.Load(survey.field("Uncovering").Mem))
		k.Jump(found)
	})
	k.SetLanes(sight, k.checkSquares(view))
	k.findDiscoverers(view, sight)
	k.Mark(found)
	k.StoreLanes(k.checkFrame("Sight").Mem, sight)

	k.stage("targets")
	target := k.checkTarget()
	k.asked(board.Legal|destination, func() {
		k.startUnrestricted()
		k.rarelyAsked("one destination", destination, k.narrow)
		k.asked(board.Legal, k.findPins)
		k.SetLanes(target, k.AndWords(target, k.joined(k.answers)))
		k.Store(k.pending, k.Or(k.any(k.blockers), k.pending))
	})
	k.StoreLanes(k.target.Mem, target)

	k.out = k.Load(k.start())
	k.asked(board.PieceStage, func() { k.checkingMoves(sight) })
	k.stage("kingMoves")
	k.rarely("there is a discoverer", k.checkFrame("Discovers").Mem, func() {
		k.asked(board.KingStage, func() { k.when(k.kingDiscovers(), k.discoveringKingMoves) })
	})
	k.asked(board.DropStage, func() { k.drops(done) })
}

// checkTarget is where board moves may end, before checks and pins are minded.
func (k *kernel) checkTarget() isa.Vec {
	target := k.XorWords(k.vectorOf(k.us, board.Side), k.tables.field("Square").at(board.Anywhere).Mem)
	k.unasked(board.Captures, func() { k.SetLanes(target, k.XorWords(target, k.theirSets().at(int(board.Side)).Mem)) })
	return target
}

// checkSquares finds [checkFrame.Sight].
func (k *kernel) checkSquares(view ref) isa.Vec {
	k.stage("checkSquares")
	inner := k.inner()
	// The reach leaves out the king's own file and rank, so Straights serves both those lines.
	attacks := func(kind int, line string) isa.Vec {
		span, blockers := k.tables.field("Span").at(board.SpanOfFiles), isa.Value(inner)
		if kind == board.FileLine {
			span, blockers = k.tables.field("Span").at(board.SpanOfRanks), k.kingHalf(view, k.occupied)
		}
		reach := k.reach(view.field("Lines").at(kind), blockers)
		return k.AndWords(k.vector(k.indexPair(span, 0, reach)), view.field(line).Mem)
	}
	diagonals := k.OrWords(attacks(board.FallingLine, "Falling"), attacks(board.RisingLine, "Rising"))
	return k.OrWords(diagonals, k.OrWords(attacks(board.FileLine, "Straights"), attacks(board.RankLine, "Straights")))
}

// findDiscoverers finds the pieces that alone keep our sliders off their king.
// That takes a slider in line with the king and a piece of ours in its sight,
// which seldom come together.
func (k *kernel) findDiscoverers(view ref, sight isa.Vec) {
	k.stage("findDiscoverers")
	k.StoreLanes(k.discoverers().inMemory(), k.Constant(0, 0))
	k.noteDiscoverers(isa.Imm(0))
	inLine := func(lines string, types ...shogi.PieceType) isa.Vec {
		return k.AndWords(k.vectorOf(k.us, types...), view.field(lines).Mem)
	}
	majors := k.OrWords(inLine("Diagonals", shogi.Bishop, shogi.Horse), inLine("Straights", shogi.Rook, shogi.Dragon))
	sliders, inSight := k.split(k.OrWords(majors, inLine("Ahead", shogi.Lance))), k.split(k.AndWords(sight, k.us.at(int(board.Side)).Mem))
	k.rarely("a slider in line and a piece in sight", k.Min(k.any(sliders), k.any(inSight)), func() {
		k.eachSquare(k.and(sliders, k.own()).word, func(slider square) { k.addBlocker(k.discoverers(), view, slider) })
		k.noteDiscoverers(k.any(k.and(k.discoverers(), k.setOf(k.us, board.Side))))
	})
}

// noteDiscoverers records whether there is a discoverer, which then awaits its pass.
func (k *kernel) noteDiscoverers(some isa.Value) {
	k.Store(k.checkFrame("Discovers").Mem, some)
	k.Store(k.pending, some)
}

// kingDiscovers is not zero if our king is a discoverer.
func (k *kernel) kingDiscovers() isa.Reg {
	return k.any(k.and(k.discoverers(), k.setOf(k.us, shogi.King)))
}

// takeAim fills the aims: the squares of the frame's target from which each way
// of attacking checks.
func (k *kernel) takeAim(sight isa.Vec) {
	view, wide := k.checkView(), k.SplatPair(k.target.Mem, k.MaxLanes())
	steps := view.field("Steps")
	for at := 0; at < int(steps.typ.Size()); at += laneBytes * k.MaxLanes() {
		k.StoreLanes(k.checkFrame("Aims").Plus(at), k.AndWords(wide, steps.Plus(at)))
	}
	target := k.FirstPair(wide)
	adjacent := k.AndWords(target, view.field("Adjacent").Mem)
	store := func(t shogi.PieceType, squares isa.Vec) {
		k.StoreLanes(k.aimOf(t).Mem, squares)
		k.StoreLanes(k.aimOf(t.Promote()).Mem, k.OrWords(squares, adjacent))
	}
	inSight := k.AndWords(sight, target)
	store(shogi.Bishop, k.AndWords(inSight, view.field("Diagonals").Mem))
	store(shogi.Rook, k.AndWords(inSight, view.field("Straights").Mem))
	k.StoreLanes(k.aimOf(shogi.Lance).Mem, k.AndWords(inSight, view.field("Ahead").Mem))
}

// checkingMoves is pieceMoves for checks, in which discoverers are special too.
func (k *kernel) checkingMoves(sight isa.Vec) {
	k.stage("pieceMoves")
	k.takeAim(sight)
	k.StoreLanes(k.movers.inMemory(), k.vector(k.tables.field("Own")))
	k.rarely("a piece alone between a slider and a king", k.pending, func() {
		k.assign(k.special, k.and(k.and(k.or(k.blockers, k.discoverers()), k.own()), k.oursButTheKing()))
		k.assign(k.movers, k.xor(k.own(), k.special))
		k.Store(k.pending, k.any(k.special))
	})
	pass := k.label("pass")
	k.Mark(pass)
	k.movesOf(everywhere)
	k.stage("pieceMoves")
	k.rarely("the pass of a pinned piece or a discoverer", k.pending, func() {
		k.aimSpecial(k.nextSpecial())
		k.Jump(pass)
	})
}

// aimSpecial fills the aims for the pass of the special piece on sq. Pinned, it
// keeps to the line of its pin. As a discoverer, it also checks from anywhere off
// the line to their king.
func (k *kernel) aimSpecial(sq square) {
	k.takeAim(k.vector(k.checkFrame("Sight")))
	eachAim := func(change func(aim isa.Vec) isa.Vec) {
		for slot := range len(board.CheckSets{}) {
			aim := k.checkFrame("Aims").at(slot)
			k.StoreLanes(aim.Mem, change(k.vector(aim)))
		}
	}
	k.when(k.any(k.and(k.movers, k.discoverers())), func() {
		offLine := k.AndNotWords(k.target.Mem, k.vector(k.through(k.checkView(), sq)))
		eachAim(func(aim isa.Vec) isa.Vec { return k.OrWords(aim, offLine) })
	})
	k.when(k.any(k.and(k.movers, k.blockers)), func() {
		line := k.vector(k.through(k.ourView(), sq))
		eachAim(func(aim isa.Vec) isa.Vec { return k.AndWords(aim, line) })
	})
}

// nearTheirKing is findSteppers for checks: the discoverers, and the pieces that
// on an empty board would be a step from giving check.
func (k *kernel) nearTheirKing() set {
	view := k.checkView()
	in := func(t shogi.PieceType, origins string) isa.Vec {
		return k.AndWords(k.vectorOf(k.us, t), view.field(origins).Mem)
	}
	near := k.OrWords(k.vector(view.field("Golds")), k.checkFrame("Discoverers").Mem)
	near = k.OrWords(near, k.OrWords(in(shogi.Knight, "Knights"), in(shogi.Silver, "Silvers")))
	near = k.OrWords(near, k.OrWords(in(shogi.Horse, "Horses"), in(shogi.Dragon, "Dragons")))
	steppers := k.XorWords(k.vectorOf(k.us, shogi.Pawn, shogi.Lance, shogi.Bishop, shogi.Rook, shogi.King), k.us.at(int(board.Side)).Mem)
	return k.split(k.AndWords(k.AndWords(near, steppers), k.movers.inMemory()))
}

// discoveringKingMoves is kingMoves for checks. A king checks only by stepping
// off the line from one of our sliders to their king.
func (k *kernel) discoveringKingMoves() {
	view := k.ourView()
	line := k.through(k.checkView(), square{bit: k.Load(view.field("Square").Mem)})
	k.StoreLanes(k.checkFrame("Aims").Mem, k.AndNotWords(k.checkTarget(), k.vector(line)))
	k.unasked(board.Legal, func() { k.Store(k.danger, isa.Imm(0)) })
	k.kingRow(view, k.Load(k.kingHalf(view, k.checkFrame("Aims").at(0))))
}

// checkingDrops adds the drops on each type's check squares. It leaves as drops does.
func (k *kernel) checkingDrops(hand isa.Reg, done isa.Label) {
	k.stage("checkingDrops")
	k.StoreLanes(k.target.Mem, k.AndNotWords(k.target.Mem, k.vectorOf(k.theirSets(), board.Side)))
	view, types := k.checkView(), k.heldTypes(hand)
	k.when(types, func() {
		target := k.Load(k.kingHalf(view, k.target))
		window := func(t shogi.PieceType, drops ref) {
			k.row(board.Window, k.multiply(target, drops, board.RowBits), drops.field("Base"), k.ours(t))
		}
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			k.whenAny(types, isa.Imm(1)<<typeBit(t), func() {
				switch t {
				case shogi.Lance:
					file := k.index(k.tables.field("Lines").at(0, board.FileLine), 0, view.field("Square").Mem)
					inSight := k.And(k.And(target, k.kingHalf(view, k.checkFrame("Sight"))), k.kingHalf(view, view.field("Ahead")))
					k.row(board.File, k.gather(inSight, file, "Lo", board.RowBits), view.field("LanceDrop"), k.ours(t))
				case shogi.Knight:
					window(t, view.field("KnightDrops"))
				case shogi.Silver:
					window(t, view.field("SilverDrops"))
				case shogi.Gold:
					window(t, view.field("GoldDrops"))
				case shogi.Bishop:
					k.dropsOneByOne(t, view.field("Diagonals"))
				default:
					k.dropsOneByOne(t, view.field("Straights"))
				}
			})
		}
	})

	k.JumpIfNone(hand, isa.Imm(board.PawnsInHand), done)
	front := k.and(view.field("Steps").at(int(board.CheckSlots[shogi.Pawn])).set(), k.target.set())
	k.JumpIfZero(k.any(front), done)
	k.JumpIfZero(k.any(k.and(front, k.pawnFiles())), done)
	k.pawnCheck(k.theirView(), done)
}

// dropsOneByOne adds a bishop's or a rook's checking drops, which fit no one row.
func (k *kernel) dropsOneByOne(t shogi.PieceType, lines ref) {
	drop := board.DropFlag + int(t)<<board.FromShift
	squares := k.ownHalves(k.AndWords(k.AndWords(k.vector(lines), k.checkFrame("Sight").Mem), k.target.Mem))
	k.eachSquare(squares.word, func(to square) { k.one(k.Add(to.bit, isa.Imm(drop+to.start)), k.ours(t)) })
}
