package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// This file has the stages that only the variant for checks runs.

// prefetchBoard asks for the sets and the squares all at once. Listing checks
// comes to them one after another, and would otherwise wait for each in turn when
// the position is not in the cache.
func (k *kernel) prefetchBoard() {
	const cacheLine = 64
	b := k.board()
	for at := 0; at < b.field("Squares").Disp+shogi.NumSquares; at += cacheLine {
		k.Prefetch(b.Plus(at))
	}
}

// checkView is the [board.CheckView] of their king, once checkSquares has found it.
func (k *kernel) checkView() place {
	views := k.tables.field("CheckViews").from(k.Load(k.checkPointer))
	if k.colour == eitherColour {
		return views.at(0, 0)
	}
	return views.at(int(k.colour.Opponent()), 0)
}

// checksBy is where a piece of ours of type t would attack their king.
func (k *kernel) checksBy(t shogi.PieceType) place {
	return placeOf[board.CheckSets](k.scratch).at(int(board.CheckSlots[t]))
}

// checksByPiece is checksBy for a piece in a register.
func (k *kernel) checksByPiece(piece isa.Reg) place {
	return placeOf[board.Set](k.scratch.Indexed(k.Load(k.index(k.tables.field("CheckOffsets"), 0, piece).Mem), 1))
}

// checkSquares fills checksBy. A slider checks from where the same slider on
// their king's square would attack it.
func (k *kernel) checkSquares() {
	k.stage("checkSquares")
	view, inner := k.byKing(k.tables.field("CheckViews"), k.theirColour()), k.inner()
	k.Store(k.checkPointer, view.Base)
	steps := view.field("Steps")
	for at := 0; at < int(steps.typ.Size()); at += 2 * k.MaxLanes() {
		k.StoreLanes(k.scratch.Plus(at), k.LoadLanes(steps.Plus(at), k.MaxLanes()))
	}

	attacks := func(kind int) isa.Vec {
		span, blockers := k.tables.field("Span").at(board.SpanOfFiles), isa.Value(inner)
		if kind == board.FileLine {
			span, blockers = k.tables.field("Span").at(board.SpanOfRanks), k.kingHalf(view, k.occupied)
		}
		reach := k.reach(view.field("Lines").at(kind), blockers)
		return k.AndWords(k.vector(k.indexPair(span, 0, reach)), view.field("Squares").at(kind).Mem)
	}
	store := func(t shogi.PieceType, squares isa.Vec) {
		k.StoreLanes(k.checksBy(t).Mem, squares)
		k.StoreLanes(k.checksBy(t.Promote()).Mem, k.OrWords(squares, view.field("Adjacent").Mem))
	}
	store(shogi.Bishop, k.OrWords(attacks(board.FallingLine), attacks(board.RisingLine)))
	file := attacks(board.FileLine)
	k.StoreLanes(k.checksBy(shogi.Lance).Mem, k.AndWords(file, view.field("Ahead").Mem))
	store(shogi.Rook, k.OrWords(file, attacks(board.RankLine)))
}

// findDiscoverers finds the pieces that alone keep our sliders off their king.
func (k *kernel) findDiscoverers() {
	k.stage("findDiscoverers")
	done := k.label("done")
	k.surveyed(func(survey place) {
		k.assign(k.discoverers, survey.field("Discoverers").set())
		k.Jump(done)
	})
	view := k.checkView()
	inLine := func(t shogi.PieceType, first, second int) isa.Vec {
		lines := k.OrWords(k.vector(view.field("Squares").at(first)), view.field("Squares").at(second).Mem)
		return k.AndWords(k.vectorOf(k.us, t, t.Promote()), lines)
	}
	sliders := k.OrWords(inLine(shogi.Bishop, board.FallingLine, board.RisingLine), inLine(shogi.Rook, board.FileLine, board.RankLine))
	sliders = k.OrWords(sliders, k.AndWords(k.vectorOf(k.us, shogi.Lance), view.field("Ahead").Mem))
	k.assign(k.discoverers, nowhere)
	k.eachSquare(k.ownHalves(sliders).word, func(slider square) { k.addBlocker(k.discoverers, view, slider) })
	k.Mark(done)
}

// kingDiscovers is not zero if our king is a discoverer.
func (k *kernel) kingDiscovers() isa.Reg {
	return k.any(k.and(k.discoverers, k.setOf(k.us, shogi.King)))
}

// aim narrows a word of target, if only checks are wanted, to where a piece
// that lands as type t gives one.
func (k *kernel) aim(t shogi.PieceType, target set) func(half) isa.Value {
	if k.variant != checks {
		return target.word
	}
	return func(h half) isa.Value { return k.And(k.Or(k.checksBy(t).word(h), k.discovering[h]), target[h]) }
}

// nearTheirKing narrows some steppers to those that may have a checking step.
// Far from their king, a step checks only by opening a line or landing on one.
func (k *kernel) nearTheirKing(steppers set) set {
	view := k.checkView()
	return both(func(h half) isa.Value {
		near := k.Or(k.Or(k.pieces(k.us, h, shogi.Horse, shogi.Dragon), k.discoverers[h]), view.field("Golds").word(h))
		near = k.Or(near, k.And(k.pieces(k.us, h, shogi.Knight), view.field("Knights").word(h)))
		near = k.Or(near, k.And(k.pieces(k.us, h, shogi.Silver), view.field("Silvers").word(h)))
		return k.And(near, steppers[h])
	})
}

// checkingDrops adds the drops on each type's check squares. It leaves as drops does.
func (k *kernel) checkingDrops(hand isa.Reg, done isa.Label) {
	k.stage("checkingDrops")
	k.assign(k.target.set(), k.answering(k.empty()))
	types := k.heldTypes(hand)
	k.when(types, func() {
		view := k.checkView()
		target := k.Load(k.kingHalf(view, k.target))
		window := func(t shogi.PieceType, drops place) {
			k.row(board.Window, k.multiply(target, drops, board.RowBits), drops.field("Base"), k.ours(t))
		}
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			k.whenAny(types, isa.Imm(1)<<typeBit(t), func() {
				switch t {
				case shogi.Lance:
					file := k.index(k.tables.field("Lines").at(0, board.FileLine), 0, view.field("Square").Mem)
					bits := k.gather(k.And(target, k.kingHalf(view, k.checksBy(t))), file, "Lo", board.RowBits)
					k.row(board.File, bits, view.field("LanceDrop"), k.ours(t))
				case shogi.Knight:
					window(t, view.field("KnightDrops"))
				case shogi.Silver:
					window(t, view.field("SilverDrops"))
				case shogi.Gold:
					window(t, view.field("GoldDrops"))
				default:
					k.dropsOneByOne(t)
				}
			})
		}
	})

	k.JumpIfNone(hand, isa.Imm(board.PawnsInHand), done)
	front := k.and(k.checksBy(shogi.Pawn).set(), k.target.set())
	k.JumpIfZero(k.any(front), done)
	k.JumpIfZero(k.any(k.and(front, k.pawnFiles())), done)
	k.pawnCheck(k.theirView(), done)
}

// dropsOneByOne adds a bishop's or a rook's checking drops, which fit no one row.
func (k *kernel) dropsOneByOne(t shogi.PieceType) {
	drop := board.DropFlag + int(t)<<board.FromShift
	k.eachSquare(
		func(h half) isa.Value { return k.And(k.And(k.target.word(h), k.checksBy(t).word(h)), k.own()[h]) },
		func(to square) { k.one(k.Add(to.bit, isa.Imm(drop+to.start)), k.ours(t)) })
}
