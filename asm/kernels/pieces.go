package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// pieceMoves makes one pass for the ordinary pieces, and then one for each
// pinned piece, whose target is narrowed to the line of its pin.
func (k *kernel) pieceMoves() {
	k.stage("pieceMoves")
	if !k.restricted() {
		k.movers = k.own()
		k.movesOf(k.pieceTarget())
		return
	}
	movers := k.load(k.own())
	if k.focuses() {
		k.when(k.focus, func() {
			// The pieces that aim at a square are those that would aim at their king there.
			k.assign(movers, both(k.aiming(k.ourSets, k.byKingAt(k.tables.field("Kings"), k.theirColour(), k.focus))))
		})
	}
	pending := k.any(k.blockers)
	k.rarely("a piece alone between a slider and our king", pending, func() {
		k.assign(k.special, k.and(k.and(k.blockers, movers), k.oursButTheKing()))
		k.assign(movers, k.xor(movers, k.special))
		k.Set(pending, k.any(k.special))
	})
	k.Store(k.pending, pending)
	k.assign(k.movers, movers)
	target := k.pieceTarget()

	pass := k.label("pass")
	k.Mark(pass)
	k.movesOf(target)
	k.stage("pieceMoves")
	k.rarely("the pass of a pinned piece", k.pending, func() {
		line := k.through(k.ourView(), k.nextSpecial())
		k.assign(target, k.and(k.pieceTarget(), line.set()))
		k.Jump(pass)
	})
}

func (k *kernel) oursButTheKing() set {
	return k.xor(k.setOf(k.us, board.Side), k.setOf(k.us, shogi.King))
}

// nextSpecial makes the lowest of the special pieces the only mover, and returns its square.
func (k *kernel) nextSpecial() square {
	low := k.Load(k.special[lo])
	sq := square{bit: k.IfZero(low, k.Add(k.Lowest(k.special[hi]), isa.Imm(hi.start())), k.Lowest(low))}
	mover := k.and(k.only(sq), k.special)
	k.assign(k.movers, mover)
	k.assign(k.special, k.xor(mover, k.special))
	k.Store(k.pending, k.any(k.special))
	return sq
}

// movesOf adds the moves of one pass.
func (k *kernel) movesOf(target set) {
	k.pawnPushes(target)
	steppers := k.findSteppers(target)
	add := func() {
		k.steppers(steppers, target)
		k.promotingSteppers(steppers, target)
	}
	if k.variant == checks {
		k.when(k.any(steppers), add)
	} else {
		add()
	}
	k.sliders(target)
}

// moving is the pass's pieces in one of our sets.
func (k *kernel) moving(pieces ref) func(half) isa.Value {
	return func(h half) isa.Value { return k.And(pieces.word(h), k.movers[h]) }
}

// pawnPushes adds the pushes outside the promotion zone by rows, and then the
// few into it one by one.
func (k *kernel) pawnPushes(target set) {
	k.stage("pawnPushes")
	forward := k.forward()
	zone := forward.field("Far").at(board.ZoneRanks)
	if k.may(board.SwapPawnZone) {
		// Such a request has no pins or checks to mind.
		target = k.load(target)
		k.rarelyAsked("quiet pushes into the zone count as captures", board.SwapPawnZone, func() {
			k.assign(target, k.xor(target, k.answering(k.andNot(zone.set(), k.occupied.set()))))
		})
	}
	pushesTo := func(target set, pawns func(half) isa.Value) set {
		return both(func(h half) isa.Value { return k.And(k.pushed(pawns(h), forward), target[h]) })
	}
	intoZone := func(promoting, plain set) {
		// Both words start at rank a, so one mask serves their union.
		k.rarelyAny("into the zone", k.any(promoting), zone.word(lo), func() {
			k.pushesOnto(zone, shogi.ProPawn, forward, promoting)
			k.asked(board.Unpromoted, func() { k.pushesOnto(forward.field("ZoneBeforeLast"), shogi.Pawn, forward, plain) })
		})
	}
	if k.variant != checks {
		pushes := pushesTo(target, k.moving(k.us.at(int(shogi.Pawn))))
		k.pushesOutsideZone(forward, pushes)
		intoZone(pushes, pushes)
		return
	}
	// A promoted pawn checks wherever a pawn does.
	promotedAim := k.aimOf(shogi.ProPawn).set()
	k.rarely("a push near their king", k.any(pushesTo(promotedAim, k.setOf(k.us, shogi.Pawn).word)), func() {
		promoting := pushesTo(promotedAim, k.moving(k.us.at(int(shogi.Pawn))))
		plain := k.and(promoting, k.aimOf(shogi.Pawn).set())
		k.pushesOutsideZone(forward, plain)
		intoZone(promoting, plain)
	})
}

// pushesOutsideZone adds a row for each three files. See [board.PawnGroup].
func (k *kernel) pushesOutsideZone(forward ref, pushes set) {
	add := func() {
		for i, h := range [3]half{lo, lo, hi} {
			group := forward.field("PawnGroups").at(i)
			row := k.index(k.tables.field("PawnRows"), 0, k.multiply(pushes[h], group, board.PawnHashBits))
			if k.output != counter {
				k.write(k.AddLanes(k.LoadLanes(row.Mem, 8), group.field("Base").Mem), func() ref { return forward.field("Pieces").at(int(shogi.Pawn)) })
			}
			k.advance(k.Load(row.field("Len").Mem))
		}
	}
	if k.variant == legal {
		add()
	} else {
		k.when(k.any(pushes), add)
	}
}

// pushesOnto adds those of the pushes that end on some ranks, leaving a piece of type t.
func (k *kernel) pushesOnto(ranks ref, t shogi.PieceType, forward ref, pushes set) {
	table := forward.field("PawnPush").at(int(t / board.Promoted))
	k.eachSquare(
		func(h half) isa.Value { return k.And(pushes[h], ranks.word(h)) },
		func(to square) { k.one(k.bySquare(table, to).Mem, k.ours(t)) })
}

// findSteppers is the pass's pieces that step or jump, horses and dragons too.
// Where few of them can have a move, it leaves out most of the others.
func (k *kernel) findSteppers(target set) set {
	k.stage("findSteppers")
	switch k.variant {
	case captures:
		return k.findCapturers()
	case checks:
		return k.nearTheirKing()
	}
	others := k.setOf(k.us, shogi.Pawn, shogi.Lance, shogi.Bishop, shogi.Rook, shogi.King)
	steppers := k.and(k.xor(others, k.setOf(k.us, board.Side)), k.movers)
	nearTarget := func() {
		k.assign(steppers, k.and(steppers, both(func(h half) isa.Value { return k.stepOrigins(target[h]) })))
	}
	switch k.variant {
	case evasions:
		// With a focus, the movers are narrowed already.
		focused := k.label("focused")
		k.JumpIfNotZero(k.focus, focused)
		nearTarget()
		k.Mark(focused)
	case general:
		k.unasked(board.Quiets, nearTarget)
	}
	return steppers
}

// stepOrigins has every square from which a step or a knight's jump of either
// colour ends in word, and a few more where a shift wraps into the next file.
func (k *kernel) stepOrigins(word isa.Value) isa.Reg {
	spread := func(word isa.Value) isa.Reg {
		return k.Or(k.Or(k.Shl(word, isa.Imm(1)), k.Shr(word, isa.Imm(1))), word)
	}
	oneRank := spread(word)
	twoRanks := spread(oneRank)
	return k.Or(k.Or(k.Shl(twoRanks, isa.Imm(nextFile)), oneRank), k.Shr(twoRanks, isa.Imm(nextFile)))
}

// step is the entry of [board.Tables.Steps] for a piece on a square.
func (k *kernel) step(promoting int, piece isa.Reg, sq square) ref {
	// The offset is worked out in words, since an address can scale by eight for free.
	const word = 8
	squares := k.tables.field("Steps").at(promoting, 0)
	perPiece, perSquare := int(squares.typ.Size())/word, sizeOf[board.Step]()/word
	squares.Mem = squares.Indexed(k.Address(isa.At(k.Mul(piece, isa.Imm(perPiece)), 0).Indexed(sq.bit, perSquare)), word)
	return squares.at(sq.start)
}

// steppers adds unpromoted one-square moves and jumps, a row for each piece.
func (k *kernel) steppers(pieces, target set) {
	k.stage("steppers")
	squares := k.board().field("Squares")
	// This is the hottest loop, so every kernel has it for each half.
	k.eachSquareByHalves(pieces.word, func(sq square) {
		piece := k.Load(k.bySquare(squares, sq).Mem)
		step, to := k.step(0, piece, sq), target.word
		if k.variant == checks {
			to = k.aimOfPiece(piece).set().word
		}
		k.row(board.Window, k.multiply(sq.half(to), step, board.RowBits), step.field("Base"), k.held(piece, 0))
	})
}

// promotingSteppers adds the promotions of silvers and knights.
func (k *kernel) promotingSteppers(steppers, target set) {
	k.stage("promotingSteppers")
	far := k.forward().field("Far")
	// A silver enters the zone from one rank before it, and a knight from two.
	nearZone := func(h half, pieces func(shogi.PieceType) isa.Value) isa.Reg {
		return k.Or(k.And(pieces(shogi.Silver), far.at(board.ZoneRanks+1).word(h)), k.And(pieces(shogi.Knight), far.at(board.ZoneRanks+2).word(h)))
	}
	pieces := func(h half) isa.Value {
		return k.And(nearZone(h, func(t shogi.PieceType) isa.Value { return k.pieces(k.us, h, t) }), steppers[h])
	}
	var some isa.Reg
	if k.variant == legal || k.variant == general {
		// Nearly all are among steppers. Both words start at rank a, so one mask serves their union.
		some = nearZone(lo, func(t shogi.PieceType) isa.Value { return k.any(k.setOf(k.us, t)) })
	} else {
		narrowed := both(pieces)
		some, pieces = k.any(narrowed), narrowed.word
	}
	k.rarely("a silver or a knight near the zone", some, func() {
		k.eachSquare(pieces, func(sq square) {
			piece := k.Load(k.bySquare(k.board().field("Squares"), sq).Mem)
			step := k.step(1, piece, sq)
			bits := k.multiply(sq.half(k.aim(shogi.Gold, target).word), step, board.RowBits)
			k.promotingRow(board.Window, bits, step.field("Base"), k.held(piece, board.Promoted))
		})
	})
}
