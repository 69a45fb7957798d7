package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// pieceMoves runs once for the ordinary pieces, and then once for each piece
// that is pinned or can discover a check, with that piece's own targets.
func (k *kernel) pieceMoves() {
	k.Comment("pieceMoves")
	ours := k.and(k.xor(k.setOf(k.us, board.Side), k.setOf(k.us, shogi.King)), own)
	if k.variant == candidates {
		k.assign(k.movers, ours)
		k.movesOf(k.answering(k.target))
		return
	}
	if k.variant == general {
		k.when(k.focus, func() {
			view := k.next(k.tables.field("Kings").at(int(k.them), 0), k.focus)
			k.assign(ours, k.and(ours, both(k.aiming(k.us, view))))
		})
	}
	special := k.blockers
	if k.variant == checksOnly {
		special = k.or(special, k.discoverers)
		k.assign(k.discovering, nowhere)
	}
	special = k.and(ours, special)
	k.assign(k.special, special)
	k.assign(k.movers, k.xor(ours, special))
	target := k.answering(k.target)

	pass := k.Label("pass")
	k.Mark(pass)
	k.movesOf(target)
	k.rarely(k.union(k.special), func() {
		k.nextSpecial(target)
		k.Jump(pass)
	})
}

// nextSpecial takes the lowest of the special pieces and sets up its pass.
func (k *kernel) nextSpecial(target set) {
	sq, found := k.Load(isa.Imm(0)), k.Label("found")
	for _, l := range lanes {
		k.when(k.special[l], func() {
			k.Set(sq, k.Add(k.Lowest(k.special[l]), isa.Imm(l.start())))
			k.Jump(found)
		})
	}
	k.Mark(found)
	mover := k.and(k.square(lo, sq), k.special)
	k.assign(k.movers, mover)
	k.assign(k.special, k.xor(mover, k.special))

	line := k.load(everywhere)
	k.when(k.union(k.and(mover, k.blockers)), func() { k.assign(line, k.through(k.us, lo, sq)) })
	k.assign(target, k.and(k.and(line, k.target), k.answers))
	if k.variant == checksOnly {
		k.assign(k.discovering, nowhere)
		k.when(k.union(k.and(k.movers, k.discoverers)), func() {
			k.assign(k.discovering, k.xor(k.through(k.them, lo, sq), everywhere))
		})
	}
}

func (k *kernel) movesOf(target set) {
	k.pawnPushes(k.pawnTarget(target))
	steppers := k.findSteppers(target)
	k.steppers(steppers, target)
	k.promotingSteppers(steppers, target)
	k.lances(target)
	inner := k.inner()
	k.sliders(shogi.Bishop, target, inner)
	k.sliders(shogi.Rook, target, inner)
	k.sliders(shogi.Horse, target, inner)
	k.sliders(shogi.Dragon, target, inner)
}

// moving gives the pass's pieces of one type, a lane at a time.
func (k *kernel) moving(t shogi.PieceType) func(lane) isa.Value {
	return func(l lane) isa.Value { return k.And(k.pieces(k.us, l, t), k.movers[l]) }
}

// aim narrows a word of target, if only checks are wanted, to where a piece
// that lands as type t gives one.
func (k *kernel) aim(t shogi.PieceType, target set, l lane) isa.Value {
	if k.variant != checksOnly {
		return target[l]
	}
	return k.And(k.Or(k.checksBy(t)[l], k.discovering[l]), target[l])
}

// pawnTarget is target with the zone's empty squares swapped in or out, if that
// is asked for. Such a request has no pins or checks to mind.
func (k *kernel) pawnTarget(target set) set {
	if k.maybe&board.SwapPawnZone == 0 {
		return target
	}
	swapped := k.load(target)
	k.rarelyAsked(board.SwapPawnZone, func() {
		k.assign(swapped, k.xor(swapped, k.answering(k.andNot(k.farRanks(3), k.occupied.set()))))
	})
	return swapped
}

func (k *kernel) pawnPushes(target set) {
	k.Comment("pawnPushes")
	pushes := both(func(l lane) isa.Value {
		if k.us == shogi.Black {
			return k.And(k.Shr(k.moving(shogi.Pawn)(l), isa.Imm(1)), target[l])
		}
		return k.And(k.Shl(k.moving(shogi.Pawn)(l), isa.Imm(1)), target[l])
	})
	if k.variant != checksOnly {
		k.addPushes(pushes)
		return
	}
	// A promoted pawn checks wherever a pawn does.
	k.rarely(k.union(both(func(l lane) isa.Value { return k.aim(shogi.ProPawn, pushes, l) })), func() { k.addPushes(pushes) })
}

func (k *kernel) addPushes(pushes set) {
	plain := both(func(l lane) isa.Value { return k.aim(shogi.Pawn, pushes, l) })
	outsideZone := func() {
		for i, l := range [3]lane{lo, lo, hi} {
			group := k.tables.field("PawnGroups").at(int(k.us), i)
			row := k.tables.field("PawnRows").at(0).next(k.multiply(plain[l], group, board.PawnHashBits))
			if k.output != counter {
				k.write(k.AddLanes(k.LoadLanes(row.Mem, 8), group.field("Base").Mem), k.ours(shogi.Pawn))
			}
			k.advance(k.Load(row.field("Len").Mem))
		}
	}
	if k.variant == legalOnly {
		outsideZone()
	} else {
		k.when(k.union(plain), outsideZone)
	}

	// Both words start at rank a, so one mask serves their union.
	zone := k.farRanks(3)
	k.aside(func(to isa.Label) { k.JumpIfAny(k.union(pushes), zone[lo], to) }, func() {
		each := func(t shogi.PieceType, ranks set) {
			table := k.tables.field("PawnPush").at(int(k.us), int(t/board.Promoted))
			k.eachSquare(
				func(l lane) isa.Value { return k.And(k.aim(t, pushes, l), ranks[l]) },
				func(l lane, bit isa.Reg) { k.one(table.at(l.start()).next(bit).Mem, t) })
		}
		each(shogi.ProPawn, zone)
		k.asked(board.Unpromoted, func() {
			each(shogi.Pawn, constant(board.Ranks(board.FarRanks(k.us, 3)^board.FarRanks(k.us, 1))))
		})
	})
}

// step is the entry of Steps for the piece on a bit of a lane.
func (k *kernel) step(promoting int, l lane, bit, piece isa.Reg) place {
	const scale = 8
	entry := k.tables.field("Steps").at(promoting, 0)
	byPiece, bySquare := int(entry.typ.Size())/scale, sizeOf[board.Step]()/scale
	entry.Mem = entry.Indexed(k.Address(isa.At(k.Mul(piece, isa.Imm(byPiece)), 0).Indexed(bit, bySquare)), scale)
	return entry.at(l.start())
}

// findSteppers is the pass's pieces that step or jump, a horse and a dragon
// too, less some that have no such move to target.
func (k *kernel) findSteppers(target set) set {
	k.Comment("findSteppers")
	pieces := k.andNot(k.movers, k.setOf(k.us, shogi.Pawn, shogi.Lance, shogi.Bishop, shogi.Rook))
	nearTarget := func() {
		k.assign(pieces, k.and(pieces, both(func(l lane) isa.Value { return k.stepOrigins(target[l]) })))
	}
	switch k.variant {
	case checksOnly:
		// Far from their king, only a step that opens a line or lands on one can check.
		near := k.or(k.setOf(k.us, shogi.Horse, shogi.Dragon), k.view(k.them).field("Checking").set())
		return k.and(pieces, k.or(near, k.discoverers))
	case candidates:
		k.unasked(board.Quiets, nearTarget)
	case general:
		focused := k.Label("focused")
		k.JumpIfNotZero(k.focus, focused)
		nearTarget()
		k.Mark(focused)
	}
	return pieces
}

// stepOrigins has every square from which a step or a jump of ours ends in
// word, and a few that wrap around a file.
func (k *kernel) stepOrigins(word isa.Value) isa.Reg {
	file, behind := k.Or(k.Or(k.Shl(word, isa.Imm(1)), k.Shr(word, isa.Imm(1))), word), k.Shl
	if k.us == shogi.White {
		behind = k.Shr
	}
	beside := k.Or(behind(word, isa.Imm(2)), file)
	return k.Or(k.Or(k.Shl(beside, isa.Imm(9)), file), k.Shr(beside, isa.Imm(9)))
}

// steppers adds unpromoted one-square moves and jumps.
func (k *kernel) steppers(pieces, target set) {
	k.Comment("steppers")
	k.eachSquare(func(l lane) isa.Value { return pieces[l] }, func(l lane, bit isa.Reg) {
		mover := k.Load(k.pieceOn(l, bit))
		step := k.step(0, l, bit, mover)
		add := func(to isa.Value) {
			k.row(board.Window, k.multiply(to, step, 9), step.field("Base"), k.computed(0, mover))
		}
		if k.variant != checksOnly {
			add(target[l])
			return
		}
		checks := k.checksBy(shogi.Pawn)[l].(isa.Mem).Plus(-piece(k.us, shogi.Pawn) * sizeOf[board.Set]())
		to := k.And(k.Or(checks.Indexed(k.Mul(mover, isa.Imm(sizeOf[board.Set]())), 1), k.discovering[l]), target[l])
		k.aside(func(label isa.Label) { k.JumpIfAny(to, step.field("Mask").Mem, label) }, func() { add(to) })
	})
}

func (k *kernel) promotingSteppers(steppers, target set) {
	k.Comment("promotingSteppers")
	// Only a silver on the last four ranks, or a knight on the last five, can promote.
	silverRanks, knightRanks := k.Load(k.farRanks(4)[lo]), k.Load(k.farRanks(5)[lo])
	pieces := both(func(l lane) isa.Value {
		silvers := k.And(k.pieces(k.us, l, shogi.Silver), silverRanks)
		return k.And(k.Or(silvers, k.And(k.pieces(k.us, l, shogi.Knight), knightRanks)), steppers[l])
	})
	k.rarely(k.union(pieces), func() {
		k.eachSquare(func(l lane) isa.Value { return pieces[l] }, func(l lane, bit isa.Reg) {
			mover := k.Load(k.pieceOn(l, bit))
			step := k.step(1, l, bit, mover)
			bits := k.multiply(k.aim(shogi.Gold, target, l), step, 9)
			k.promotingRow(board.Window, bits, step.field("Base"), k.computed(board.Promoted, mover))
		})
	})
}
