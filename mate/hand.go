package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// The functions here work on all seven counts of a hand at once.
const (
	// guards has a spare bit above each count, which survives a subtraction
	// unless the count runs short.
	guards shogi.Hand = 0x88888880
	// oneOfEach is a hand with one piece of every type.
	oneOfEach shogi.Hand = 0x11111101
)

// atLeast is a mask over the counts of which a has as many as b.
func atLeast(a, b shogi.Hand) shogi.Hand {
	kept := ((a | guards) - b) & guards
	// The pawns' guard is seven bits above their lowest, and the others' three.
	return kept - (kept>>3&(oneOfEach-1) | kept>>7&1)
}

// most has the larger count of each type.
func most(a, b shogi.Hand) shogi.Hand { return b ^ (a^b)&atLeast(a, b) }

// fewest has the smaller count of each type.
func fewest(a, b shogi.Hand) shogi.Hand { return a ^ (a^b)&atLeast(a, b) }

// held is a mask over the types that h has.
func held(h shogi.Hand) shogi.Hand { return atLeast(h, oneOfEach) }

// handChange is what the move m on b adds to its player's hand. For a drop it wraps around.
func handChange(b *board.Board, m shogi.Move) shogi.Hand { return b.Change(m).HandChange() }

// handBefore is the hand that leaves the attacker with h, or more, after its move m on b.
func handBefore(b *board.Board, m shogi.Move, h shogi.Hand) shogi.Hand {
	if m.IsDrop() {
		return h + board.HandUnit[m>>board.FromShift&7]
	}
	return h - fewest(h, board.HandUnit[b.Squares[m&127]&15])
}

// count is the number of pieces in a hand.
func count(h shogi.Hand) int { return int(h&board.PawnsInHand) + countBeyondPawns(h) }

// countBeyondPawns leaves out the pawns. It adds the six other counts in pairs,
// and then the three pairs by a multiplication.
func countBeyondPawns(h shogi.Hand) int {
	return int((h>>8 + h>>12) & 0x0f0f0f * 0x010101 >> 16 & 0xff)
}
