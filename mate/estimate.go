package mate

import (
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// A node that has not been searched starts with costs that are guessed, as in
// df-pn+. Each of its traits multiplies them by a weight, and fit_test.go finds
// the weights.

// unit is the cost of a node of which nothing is known.
const unit = 16

// weight is a factor for the proof number and one for the disproof number, as
// exponents: sixteen double the work that a result is expected to take.
type weight [2]int8

// guess is a sum of weights, with the disproof's in the upper half so that one addition serves both.
type guess int32

// packedWeights is indexed by the side whose move leads to the node, and by
// trait. Its length is a power of two, so that a mask replaces the bounds check.
var packedWeights [2][1024]guess

// costs turns half of a guess into a cost. It is indexed by role, and by 128 plus
// the exponent in eighths.
var costs [2][256]uint16

// trust is, by role, the power of the expected work that makes a cost: a proof
// number is a tree's width, and grows more slowly than its size.
var trust = [2]float64{attacker: 0.5, defender: 0.625}

// maxGuess keeps a poor guess from hiding a move for long.
const maxGuess = 64 * unit

func init() { prepareGuesses() }

func prepareGuesses() {
	for mover := range weights {
		for i, w := range weights[mover] {
			packedWeights[mover][i] = guess(w[attacker]) + guess(w[defender])<<16
		}
	}
	for side := range costs {
		for i := range costs[side] {
			costs[side][i] = uint16(min(max(math.Round(unit*math.Exp2(float64(i-128)/8*trust[side])), 1), maxGuess))
		}
	}
}

func (t *traits) guess(mover role) guess {
	w := &packedWeights[mover&1]
	return w[t[0]&1023] + w[t[1]&1023] + w[t[2]&1023] + w[t[3]&1023] + w[t[4]&1023] + w[t[5]&1023] + w[t[6]&1023]
}

// costs is the proof and disproof numbers that g stands for.
func (g guess) costs() (proof, disproof uint32) {
	low, high := int32(int16(g)), int32(g+1<<15)>>16
	return uint32(costs[attacker][uint8(min(max(low>>1+128, 0), 255))]), uint32(costs[defender][uint8(min(max(high>>1+128, 0), 255))])
}

// guessCheck is the guess for the node after the check m from f's node, the present position.
func (s *Solver) guessCheck(f *frame, m shogi.Move) guess {
	var t traits
	b := s.board()
	if !f.surveyed {
		f.look(b)
		f.findGuards(b)
		f.describe(b, f.moves, &t)
		f.surveyed, f.common = true, t.guess(attacker)
	}
	f.describeCheck(b, m, s.history.recall(f, m), &t)
	return f.common + t.guess(attacker)
}

// guessDefence is the guess for the present position, to which the defence m has led from f's node.
func (s *Solver) guessDefence(f *frame, m shogi.Move) guess {
	var position, move traits
	b := s.board()
	f.look(b)
	f.describe(b, f.moves, &position)
	f.describeDefence(b, m, s.scratch.Captured(), s.history.recall(f, m), &move)
	return position.guess(defender) + move.guess(defender)
}

// history is how moves have fared elsewhere in this search. The same few checks
// and escapes decide many positions that differ only far from the king.
type history struct {
	// The first is hashed by the move and the defending king's square, and the second also by the move before.
	anywhere, inReply [1 << historyBits]int8
}

const (
	historyBits = 12
	// A fared counts wins less losses, from -2 to 2.
	historyStates = 5
)

func (m *history) slots(f *frame, move shogi.Move) (anywhere, inReply *int8) {
	const mix = mixer >> 32
	hash := (uint32(move) | uint32(f.king)<<16 | uint32(f.mover)<<24) * mix
	return &m.anywhere[hash>>(32-historyBits)], &m.inReply[(hash^uint32(f.node.move))*mix>>(32-historyBits)]
}

func (m *history) recall(f *frame, move shogi.Move) int {
	anywhere, inReply := m.slots(f, move)
	return int(*anywhere+2)*historyStates + int(*inReply+2)
}

// note records that a move from f's node has won or lost.
func (m *history) note(f *frame, move shogi.Move, won bool) {
	anywhere, inReply := m.slots(f, move)
	if won {
		*anywhere, *inReply = min(max(*anywhere, 0)+1, 2), min(max(*inReply, 0)+1, 2)
	} else {
		*anywhere, *inReply = max(*anywhere-1, -2), max(*inReply-1, -2)
	}
}

// weighCheck is the proof number of the check m, from the traits of the move alone.
func (r *scene) weighCheck(b *board.Board, m shogi.Move) int16 {
	var t traits
	r.describeCheck(b, m, historyStates*historyStates/2, &t)
	return int16(t.guess(attacker))
}
