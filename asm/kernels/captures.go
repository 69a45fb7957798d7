package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// findCapturers is findSteppers for captures: the steppers that touch an enemy or
// are a knight's jump from one. Most pieces have no capture, and shifting whole
// sets tells that faster than asking each piece.
func (k *kernel) findCapturers() set {
	beside := func(s isa.Vec) isa.Vec { return k.OrWords(k.ShlWords(s, nextFile), k.ShrWords(s, nextFile)) }
	enemies, knights := k.vectorOf(k.theirSets(), board.Side), k.vectorOf(k.us, shogi.Knight)
	above, below := k.towardsA(enemies), k.towardsI(enemies)
	column := k.OrWords(k.OrWords(above, below), enemies)
	others := k.OrWords(k.vectorOf(k.us, shogi.Pawn, shogi.Lance, shogi.Bishop, shogi.Rook, shogi.King), knights)
	touching := k.AndWords(k.XorWords(others, k.us.at(int(board.Side)).Mem), k.OrWords(beside(column), column))

	var twoBehind isa.Vec // an enemy, as our knights face
	switch k.colour {
	case shogi.Black:
		twoBehind = k.towardsI(below)
	case shogi.White:
		twoBehind = k.towardsA(above)
	default:
		twoBehind = k.OrWords(k.towardsI(below), k.towardsA(above))
	}
	return k.ownHalves(k.OrWords(touching, k.AndWords(beside(twoBehind), knights)))
}
