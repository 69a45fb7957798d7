package mate

import (
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// A node that has not been searched starts with numbers that are guessed, as in
// df-pn+. Each of its traits multiplies them by a weight, and fit_test.go finds
// the weights.

// unit is the proof and disproof number of a node of which nothing is known. It is
// over 1 so that a guess can be lower.
const unit = 16

// weight is a factor for the proof number and one for the disproof number, as
// exponents: a weight of 16 doubles the work that the result is expected to take.
type weight [2]int8

// guess is a sum of weights, with the disproof's in the upper half so that one addition serves both.
type guess int32

// packedWeights is indexed by the side whose move leads to the node, and by
// trait. Its length is a power of two, so that a mask replaces the bounds check.
var packedWeights [2][1024]guess

// costs turns half of a guess into a proof or disproof number. It is indexed by role, and by 128 plus
// the exponent in eighths.
var costs [2][256]uint16

// trust is, by role, the power of the expected work that makes its number: a proof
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
	if !f.described {
		f.look(b)
		f.findGuards(b)
		f.describe(b, f.moves, &t)
		f.described, f.commonGuess = true, t.guess(attacker)
	}
	f.describeCheck(b, m, s.moveHistory.recall(f, m), &t)
	return f.commonGuess + t.guess(attacker)
}

// guessDefence is the guess for the present position, to which the defence m has led from f's node.
func (s *Solver) guessDefence(f *frame, m shogi.Move) guess {
	var position, move traits
	b := s.board()
	f.look(b)
	f.describe(b, f.moves, &position)
	f.describeDefence(b, m, s.scratch.Captured(), s.moveHistory.recall(f, m), &move)
	return position.guess(defender) + move.guess(defender)
}

// moveHistory is the history heuristic: how moves have fared elsewhere in this search.
// The same few checks and escapes decide many positions that differ only far from the king.
type moveHistory struct {
	// anywhere is hashed by the move and the defending king's square.
	anywhere [1 << historyBits]int8
	// inReply is also hashed by the move before.
	inReply [1 << historyBits]int8
}

const (
	historyBits = 12
	// historyStates is the range of an entry, which counts wins less losses from -2 to 2.
	historyStates = 5
)

func (m *moveHistory) slots(f *frame, move shogi.Move) (anywhere, inReply *int8) {
	const mix = mixer >> 32
	hash := (uint32(move) | uint32(f.king)<<16 | uint32(f.mover)<<24) * mix
	return &m.anywhere[hash>>(32-historyBits)], &m.inReply[(hash^uint32(f.node.move))*mix>>(32-historyBits)]
}

// recall is the two entries of a move from f's node, as one index.
func (m *moveHistory) recall(f *frame, move shogi.Move) int {
	anywhere, inReply := m.slots(f, move)
	return int(*anywhere+2)*historyStates + int(*inReply+2)
}

// note records that a move from f's node has won or lost.
func (m *moveHistory) note(f *frame, move shogi.Move, won bool) {
	anywhere, inReply := m.slots(f, move)
	if won {
		*anywhere, *inReply = min(max(*anywhere, 0)+1, 2), min(max(*inReply, 0)+1, 2)
	} else {
		*anywhere, *inReply = max(*anywhere-1, -2), max(*inReply-1, -2)
	}
}

// weighCheck is the proof number of the check m, from the traits of the move alone.
func (r *surroundings) weighCheck(b *board.Board, m shogi.Move) int16 {
	var t traits
	r.describeCheck(b, m, historyStates*historyStates/2, &t)
	return int16(t.guess(attacker))
}
