package selfcheck

import (
	"fmt"
	"sync"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/internal/core/layers"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
)

var plainNetwork = sync.OnceValue(func() *nnue.Network { return seednet.New(seednet.Usual[0], 1).Load() })

// pairwiseNetwork has, in every other stack, weights so large that the kernels must widen their sums early.
func pairwiseNetwork() *nnue.Network {
	n := seednet.New(seednet.Shape{Family: "sfnn", Width: 128, A: 15, B: 32}, 1)
	for i := 0; i < len(n.Stacks); i += 2 {
		for at := 0; at < n.Width; at += layers.Block {
			n.Stacks[i][0].Weights[0][at] = 127
		}
	}
	return n.Load()
}

// evaluationProbe scores a position, and then a move from it, which is an update.
func evaluationProbe(network *nnue.Network) probe {
	// With one evaluator for all, each back end would find the last one's sums.
	evaluators := map[bitboard.Backend]*nnue.Evaluator{}
	return probe{name: "evaluation with " + network.Shape(), comparedOnly: true, ask: func(pos *position.Position, d *digest) {
		backend := bitboard.CurrentBackend()
		if evaluators[backend] == nil {
			evaluators[backend] = network.NewEvaluator()
		}
		d.add(uint64(evaluators[backend].Raw(pos)))
		for m := range movegen.Moves(pos, movegen.LegalAll) {
			pos.Do(m)
			d.add(uint64(evaluators[backend].Raw(pos)))
			pos.Undo()
			break
		}
	}}
}

// checkEvaluation gives a machine with one back end something to compare with.
func checkEvaluation(want int) error {
	if got := plainNetwork().NewEvaluator().Raw(position.Start()); got != want {
		return fmt.Errorf("a network gives %d for the start position, and %d on other machines", got, want)
	}
	return nil
}

// startOutput is what YaneuraOu gets of plainNetwork in the start position.
const startOutput = -12

func evaluationDispatches() []dispatch {
	const width = layers.WidthStep
	bank := layers.NewBank(unreadable[int16](width), width)
	dense := func(inputs int) layers.Dense {
		return layers.Dense{Biases: make([]int32, 1), Weights: make([]int8, inputs)}
	}
	stack := layers.NewStack(width, false, dense(2*width), dense(1), dense(1))
	return []dispatch{
		{"addRow", "", func() { bank.Add(layers.Sum{}) }},
		{"swapRows", "", func() { bank.SwapRows(0, 0, make([]int16, width), make([]layers.Swap, 1)) }},
		{"propagate", "", func() { bank.Propagate(stack) }},
	}
}
