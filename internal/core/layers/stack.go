package layers

import "fmt"

// The limits of a network's shape.
const (
	WidthStep  = 128 // an accumulator's width is a multiple of this
	MaxWidth   = 4096
	MaxOutputs = 128 // of a layer, besides a pairwise stack's direct one
)

// Dense is a fully connected layer.
type Dense struct {
	Biases  []int32 // one an output
	Weights []int8  // for each output, one an input
}

// A Stack is the three layers that follow the accumulators. It never changes.
type Stack struct {
	packed              Packed
	width               int
	first, second, last Dense
	// pairwise is the SFNN form. Its inputs are products of two values of an
	// accumulator. The first layer's last output goes directly into the score, and
	// the second layer takes the squares of the others and then the others themselves.
	pairwise bool
}

func checkWidth(width int) {
	if width < 1 || width > MaxWidth || width%WidthStep != 0 {
		panic(fmt.Sprint("layers: no accumulator has width ", width))
	}
}

// NewStack prepares layers for accumulators of the given width. It keeps them,
// and panics if their sizes do not fit together or are past the limits.
func NewStack(width int, pairwise bool, first, second, last Dense) *Stack {
	inputs, a, b := 2*width, len(first.Biases), len(second.Biases)
	hidden := a
	if pairwise {
		inputs, a, hidden = width, a-1, 2*(a-1)
	}
	checkWidth(width)
	if min(a, b) < 1 || max(a, b) > MaxOutputs ||
		len(first.Weights) != inputs*len(first.Biases) || len(second.Weights) != hidden*b ||
		len(last.Weights) != b || len(last.Biases) != 1 {
		panic(fmt.Sprintf("layers: no stack has width %d and layers of %d and %d", width, a, b))
	}
	s := &Stack{width: width, first: first, second: second, last: last, pairwise: pairwise}
	s.pack(inputs)
	return s
}

// finish adds to the assembly's result what it leaves out: the last layer's bias
// and the direct output.
func (s *Stack) finish(sum int32, scratch *Scratch) int32 {
	if s.pairwise {
		sum += scratch.Outputs[len(s.first.Biases)-1]
	}
	return sum + s.last.Biases[0]
}
