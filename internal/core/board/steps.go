package board

import "github.com/idaten-go/shogi"

// Step is the one-square moves of a piece on a square, as a [Window]. A knight's
// window lies around the square in front of it.
type Step struct {
	// Mask is the destinations, in the origin's half. Magic brings them to the top nine bits.
	Mask, Magic uint64
	// Base is the unpromoted move to the window's bit 0.
	Base Lanes
}

// Window is the destinations among target, the origin's half of a set.
func (s *Step) Window(target uint64) uint64 { return target & s.Mask * s.Magic >> (64 - RowBits) }

// windowCentre is how many squares a window's centre lies beyond its bit 0: a file and a rank.
const windowCentre = 9 + 1

func fillSteps() {
	for sq := range 81 {
		for piece := range shogi.Piece(pieceValues) {
			c, t, from := piece.Color(), piece.Type(), place(sq)
			var plain, promoting Set
			for _, step := range steps[piece] {
				to := from.plus(step)
				if !to.onBoard() {
					continue
				}
				T.StepAttacks[sq+1][piece].Flip(to.set())
				if !IsFar(c, DeadRanks[t], to.rank) {
					plain.Flip(to.set())
				}
				if t.CanPromote() && (IsFar(c, ZoneRanks, from.rank) || IsFar(c, ZoneRanks, to.rank)) {
					promoting.Flip(to.set())
				}
			}
			centre := sq
			if t == shogi.Knight {
				centre += forward(c)
			}
			if plain.Any() {
				T.Steps[0][piece][sq] = newStep(sq, centre, plain)
			}
			if promoting.Any() {
				T.Steps[1][piece][sq] = newStep(sq, centre, promoting)
			}
		}
	}
}

// newStep makes the moves from one square to others in the window around centre.
func newStep(from, centre int, to Set) Step {
	// Each bit of the magic shifts one file of the window to its place in the top nine
	// bits. The files start nine bits apart, and end up three apart.
	var magic uint64
	for file := range 3 {
		start, end := centre-windowCentre-halfStart(from)+9*file, 64-RowBits+3*file
		magic |= 1 << (end - start)
	}
	return Step{to.Half(uint(from)), magic, splat(from<<FromShift + centre - windowCentre)}
}
