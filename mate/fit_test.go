package mate

import (
	"context"
	"flag"
	"fmt"
	"go/format"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

// This file finds the weights. It stops searches at many nodes, and tries some of
// each node's moves in a short search of their own. The model is that proofs and
// disproofs then arrive at steady rates per node, each a product over the traits.

var fit = flag.Bool("fit", false, "fit the weights, and rewrite weights.go")

const (
	allTrials     = 300_000
	trialNodes    = 200
	trialsPerNode = 4
	// stopsPerSearch keeps the hard positions from having all the say.
	stopsPerSearch = 12
)

// trial is what a short search made of the node after a move.
type trial struct {
	position, move traits
	nodes          float64
	// won is by role.
	won [2]bool
}

// sampler is a context, since a search consults its context every so many nodes.
type sampler struct {
	context.Context
	rng             *rand.Rand
	watched, tester *Solver
	trials          [2][]trial // by mover
}

func (p *sampler) Err() error {
	s, depth := p.watched, p.watched.path.depth()
	f := frame{node: &s.root, mover: role(depth & 1)}
	if depth > 0 {
		best, _ := s.frames[depth-1].updateNumbers()
		f.node = &s.frames[depth-1].children[best]
	}
	pos := &p.tester.scratch
	pos.CopyFrom(&s.scratch)
	b := board.Of(pos)
	f.king = b.Kings[b.Turn^1^shogi.Color(f.mover)]
	moves := generated(pos, f.mover == attacker)
	moves = slices.DeleteFunc(moves, func(m shogi.Move) bool {
		return f.mover == attacker && slices.Contains(moves, m|board.PromoteFlag) && !m.IsPromotion() && outranksNonPromotion(b, m|board.PromoteFlag)
	})
	f.moves = len(moves)
	if f.mover == defender {
		f.moves -= len(slices.DeleteFunc(slices.Clone(moves), func(m shogi.Move) bool { return !m.IsDrop() }))
	}
	for _, i := range p.rng.Perm(len(moves))[:min(len(moves), trialsPerNode)] {
		p.try(&f, moves[i])
	}
	return nil
}

func (p *sampler) try(f *frame, m shogi.Move) {
	var t trial
	s, b := p.tester, p.tester.board()
	defer s.scratch.Undo()
	score := p.watched.moveHistory.recall(f, m)
	if f.mover == attacker {
		f.look(b)
		f.findGuards(b)
		f.describe(b, f.moves, &t.position)
		f.describeCheck(b, m, score, &t.move)
		s.scratch.Do(m)
	} else {
		s.scratch.Do(m)
		if b.MateInOne(board.AnyOrigin) != shogi.NoMove {
			return // the search sees that without a guess
		}
		f.look(b)
		f.describe(b, f.moves, &t.position)
		f.describeDefence(b, m, s.scratch.Captured(), score, &t.move)
	}
	s.budget, s.moveHistory = newBudget(context.Background(), Options{Nodes: trialNodes}), p.watched.moveHistory
	s.table.reset()
	n := node{key: s.scratch.BoardKey(), attackerHand: b.Hands[b.Turn^1^shogi.Color(f.mover)], move: m}
	s.decide(&n, f.mover^1, unlimited)
	t.nodes, t.won = float64(s.nodes), [2]bool{n.proved(), n.disproved()}
	p.trials[f.mover] = append(p.trials[f.mover], t)
}

// variation is a position of a game with some pieces taken off the board, which
// makes it more like a composed problem, and with more mates.
func variation(rng *rand.Rand, game *position.Position) *position.Position {
	for {
		setup, us := game.Setup(), game.Turn()
		share, gifts := rng.Float64()*0.8, rng.IntN(4)
		for _, sq := range rng.Perm(shogi.NumSquares) {
			piece := setup.Squares[sq]
			if piece == shogi.NoPiece || piece.Type() == shogi.King || rng.Float64() > share {
				continue
			}
			setup.Squares[sq] = shogi.NoPiece
			switch gifts--; {
			case gifts >= 0:
				setup.Hands[us] += board.HandUnit[piece.Type()]
			case piece.Color() == us && piece.Type() != shogi.Pawn:
				near := int(game.King(us^1)) + 9*(rng.IntN(7)-3) + rng.IntN(7) - 3
				if near < 0 || near >= shogi.NumSquares || setup.Squares[near] != shogi.NoPiece {
					near = sq
				}
				setup.Squares[near] = piece
			default:
				setup.Hands[us^1] += board.HandUnit[piece.Type()]
			}
		}
		if pos, err := position.New(&setup); err == nil {
			return pos
		}
	}
}

// collect makes at least n trials.
func collect(t *testing.T, n int) [2][]trial {
	t.Helper()
	p := &sampler{Context: t.Context(), rng: rand.New(rand.NewPCG(7, 7)), watched: newSolver(t, 4), tester: newSolver(t, 1)}
	games := cases.Lines("game.sfen")
	for _, row := range rows(t, "mates.tsv") {
		games = append(games, row[0])
	}
	for len(p.trials[attacker])+len(p.trials[defender]) < n {
		pos := parse(t, games[p.rng.IntN(len(games))])
		if p.rng.IntN(3) != 0 {
			pos = variation(p.rng, pos)
		}
		s := p.watched
		s.budget = newBudget(p, Options{Nodes: stopsPerSearch * pollNodes})
		s.table.stopped = func() bool { return false }
		s.start(pos, Options{})
		s.decide(&s.root, attacker, unlimited)
	}
	return p.trials
}

// workFactors fits the model for one side's wins, by scaling the traits of one
// group at a time until they expect as many wins as they had. It returns what
// each trait does to the nodes per win, as a power of two, with 0 for the typical trial.
func workFactors(trials []trial, side role) (exponents [allTraits]float64) {
	const prior = 8 // wins' worth of belief that a trait makes no difference
	var allWins, allNodes float64
	for _, t := range trials {
		allWins, allNodes = allWins+float64(bit(t.won[side])), allNodes+t.nodes
	}
	expected := make([]float64, len(trials))
	for i, t := range trials {
		expected[i] = t.nodes * allWins / allNodes
	}
	for step := range 30 * 2 * len(traits{}) {
		trait := func(t *trial) uint16 {
			if step%2 == 0 {
				return t.position[step/2%len(t.position)]
			}
			return t.move[step/2%len(t.move)]
		}
		var wins, due, scale [allTraits]float64
		for i := range trials {
			wins[trait(&trials[i])] += float64(bit(trials[i].won[side]))
			due[trait(&trials[i])] += expected[i]
		}
		for i := range scale {
			if due[i] > 0 {
				scale[i] = (wins[i] + prior) / (due[i] + prior*math.Exp2(-exponents[i]))
				exponents[i] -= math.Log2(scale[i])
			}
		}
		for i := range trials {
			expected[i] *= scale[trait(&trials[i])]
		}
	}
	return exponents
}

func TestFitWeights(t *testing.T) {
	if !*fit {
		t.Skip("only with -fit")
	}
	// The first round knows nothing, so the result owes nothing to the old weights.
	weights = [2][allTraits]weight{}
	for _, n := range [...]int{allTrials / 4, allTrials} {
		prepareGuesses()
		for mover, trials := range collect(t, n) {
			for _, side := range [...]role{attacker, defender} {
				for i, exponent := range workFactors(trials, side) {
					weights[mover][i][side] = int8(min(max(math.Round(16*exponent), -127), 127))
				}
			}
		}
	}
	source := []byte(`// Code generated by "go test -run FitWeights -fit". DO NOT EDIT.

package mate

// weights is indexed by the side whose move leads to a node, and by trait.
var weights = [2][allTraits]weight{`)
	for mover := range weights {
		source = append(source, "\n{"...)
		for i, w := range weights[mover] {
			if i%12 == 0 {
				source = append(source, '\n')
			}
			source = fmt.Appendf(source, "{%d, %d},", w[attacker], w[defender])
		}
		source = append(source, "\n},"...)
	}
	source, err := format.Source(append(source, "\n}\n"...))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("weights.go", source, 0o644))
}
