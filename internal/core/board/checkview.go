package board

import "github.com/idaten-go/shogi"

// CheckView is what it takes to list the checks on a king of one colour on one
// square. Other tables have much of it too, but here it fills few cache lines.
type CheckView struct {
	// Steps is where an enemy pawn, knight, silver and gold check from, in the
	// order of [CheckSlots].
	Steps [4]Set
	// Lines finds what blocks the four lines through the king. Falling and Rising
	// are the squares of the two diagonals.
	Lines           [LanceLine]KingLine
	Falling, Rising Set
	// Diagonals, Straights and Ahead are where an enemy bishop, rook and lance
	// check from on an empty board, and Adjacent is the squares around the king.
	Diagonals, Straights, Ahead, Adjacent Set
	// Half is the offset in a [Set] of the word that holds the king's file, and
	// Square is where the king stands.
	Half, Square uint64
	// These are where an enemy that moves like a gold, and one of each other type,
	// may be a step or a jump from giving check, with a promotion or without.
	Golds, Knights, Silvers, Horses, Dragons Set
	// LanceDrop is the base of a lance's drops on the king's file: that on rank a.
	LanceDrop Lanes
	// KnightDrops, SilverDrops and GoldDrops are the drops that check, each as a
	// window in the king's half.
	KnightDrops, SilverDrops, GoldDrops Step
	_                                   [16]byte // to whole cache lines
}

// KingLine is the part of a [Line] that gives its reach. Its fields have the same
// names, so that the generator of the kernels reads either.
type KingLine struct {
	Place    uint64
	Pext     struct{ Blockers uint64 }
	Blockers Gather
}

// CheckSlots numbers the ways of attacking, by piece. All that move like a gold
// share one. The first four are those that no other piece can block.
var CheckSlots = func() (slots [pieceValues]uint8) {
	order := []shogi.PieceType{shogi.Pawn, shogi.Knight, shogi.Silver, shogi.Gold, shogi.Lance, shogi.Bishop, shogi.Rook, shogi.Horse, shogi.Dragon}
	for slot, t := range order {
		slots[t] = uint8(slot)
	}
	for t := shogi.ProPawn; t <= shogi.ProSilver; t++ {
		slots[t] = slots[shogi.Gold]
	}
	copy(slots[16:], slots[:16]) // White's pieces
	return slots
}()

// CheckSets is where each way of attacking checks a king from, by [CheckSlots].
type CheckSets [9]Set

func fillCheckViews() {
	for piece, slot := range CheckSlots {
		T.CheckOffsets[piece] = slot * setBytes
	}
	for c := range shogi.Color(2) {
		for king := range shogi.NumSquares {
			T.CheckViews[c][king+1].fill(c, king)
		}
	}
}

const setBytes = 16

func (v *CheckView) fill(c shogi.Color, king int) {
	// An enemy attacks a square from where c's own piece on that square would attack it.
	attackers := func(t shogi.PieceType, of Set) (from Set) {
		for w := of.Walk(); w.More(); w = w.Next() {
			from = from.Or(T.StepAttacks[w.Square()+1][shogi.NewPiece(c, t)])
		}
		return from
	}
	checks := func(t shogi.PieceType) Set { return attackers(t, T.Square[king]) }
	origins := func(t shogi.PieceType) Set { return attackers(t, checks(t).Or(checks(shogi.Gold))) }
	drops := func(t shogi.PieceType, centre int) (step Step) {
		if checks(t).Any() {
			step = newStep(king, centre, checks(t))
			step.Base = splat(int(T.DropBase[t][0]) + centre - windowCentre)
		}
		return step
	}
	for _, t := range []shogi.PieceType{shogi.Pawn, shogi.Knight, shogi.Silver, shogi.Gold} {
		v.Steps[CheckSlots[t]] = checks(t)
	}
	for kind := range v.Lines {
		line := &T.Lines[c][kind][king]
		v.Lines[kind].Place, v.Lines[kind].Pext.Blockers, v.Lines[kind].Blockers = line.Place, line.Pext.Blockers, line.Blockers
	}
	v.Falling, v.Rising = T.LineSquares[king][FallingLine], T.LineSquares[king][RisingLine]
	v.Adjacent, v.Ahead = checks(shogi.King), ahead(c, king)
	v.Diagonals, v.Straights = slideLines(king)
	v.Half, v.Square = uint64(T.Kings[c][king+1].Half), uint64(king)
	v.Golds, v.Knights, v.Silvers = origins(shogi.Gold), origins(shogi.Knight), origins(shogi.Silver)
	v.Horses, v.Dragons = attackers(shogi.Horse, v.Diagonals.Or(v.Adjacent)), attackers(shogi.Dragon, v.Straights.Or(v.Adjacent))
	v.LanceDrop = splat(int(T.DropBase[shogi.Lance][0]) + king - place(king).rank)
	v.KnightDrops, v.SilverDrops, v.GoldDrops = drops(shogi.Knight, king+forward(c)), drops(shogi.Silver, king), drops(shogi.Gold, king)
}
