package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// lanceSights is not empty if a lance of ours may have a capture. findCapturers fills it.
func (k *kernel) lanceSights() place { return placeOf[board.Set](k.scratch) }

// findCapturers is findSteppers for captures: the steppers that touch an enemy or
// are a knight's jump from one. Most pieces have no capture, and shifting whole
// sets tells that faster than asking each piece.
func (k *kernel) findCapturers() set {
	k.stage("findCapturers")
	// The ranks of a colour's pawns are all but its last, and so keep a shift within the files.
	pawnRanks := func(c shogi.Color) isa.Mem { return k.tables.field("Forward").at(int(c)).field("PawnRanks").Mem }
	notRankA, notRankI := pawnRanks(shogi.Black), pawnRanks(shogi.White)
	towardsA := func(s isa.Vec) isa.Vec { return k.AndWords(k.ShrWords(s, 1), notRankI) }
	towardsI := func(s isa.Vec) isa.Vec { return k.AndWords(k.ShlWords(s, 1), notRankA) }
	beside := func(s isa.Vec) isa.Vec { return k.OrWords(k.ShlWords(s, nextFile), k.ShrWords(s, nextFile)) }

	enemies, ours := k.vectorOf(k.theirSets(), board.Side), k.vectorOf(k.us, board.Side)
	lances, knights := k.vectorOf(k.us, shogi.Lance), k.vectorOf(k.us, shogi.Knight)
	above, below := towardsA(enemies), towardsI(enemies)
	column := k.OrWords(k.OrWords(above, below), enemies)
	others := k.OrWords(k.vectorOf(k.us, shogi.Pawn, shogi.Bishop, shogi.Rook, shogi.King), k.OrWords(lances, knights))
	touching := k.AndWords(k.XorWords(ours, others), k.OrWords(beside(column), column))

	// Adding a square to the empty squares carries along its file, towards rank i,
	// to the first piece. Black's lance is that piece, and White's looks for it.
	empty := k.AndNotWords(notRankI, k.OrWords(ours, enemies))
	blackSights := func() isa.Vec { return k.AndWords(k.AddWords(empty, below), lances) }
	whiteSights := func() isa.Vec { return k.AndWords(k.AddWords(empty, towardsI(lances)), enemies) }
	var twoBehind, sights isa.Vec
	switch k.colour {
	case shogi.Black:
		twoBehind, sights = towardsI(below), blackSights()
	case shogi.White:
		twoBehind, sights = towardsA(above), whiteSights()
	default:
		twoBehind, sights = k.OrWords(towardsI(below), towardsA(above)), k.OrWords(blackSights(), whiteSights())
	}
	k.StoreLanes(k.lanceSights().Mem, sights)
	return k.ownHalves(k.OrWords(touching, k.AndWords(beside(twoBehind), knights)))
}
