package layers

import "encoding/binary"

// The units in which the assembly works.
const (
	Block = 32 // bytes: one AVX2 vector, or two of the narrower ones
	Group = 8  // outputs of the first layer that are worked out together
)

// Packed is a stack as the assembly reads it. The generator takes its offsets from here.
type Packed struct {
	// Weights has all the weights and biases, in the order of their use:
	//
	//   - For each Group of the first layer's outputs: the biases; and for each Block
	//     of inputs, a Block of weights for each output.
	//   - For each Block of the second layer's outputs: the biases; for each four
	//     inputs, four weights for each output; and then the last layer's weights.
	//
	// Outputs that only fill a group or a block have zeros.
	Weights *byte
	// Runs has, for each group, the lengths of its runs and then a zero. A run is as many
	// blocks in a row as cannot overflow if their products are added up in 16 bits.
	Runs *uint16

	FirstGroups  int
	HiddenStep   int // the bytes that a group gives to the second layer
	HiddenWords  int // the second layer's inputs, in eights
	SecondBlocks int
	Pairwise     bool
}

func (s *Stack) pack(inputs int) {
	p := &s.packed
	*p = Packed{
		Pairwise: s.pairwise, HiddenStep: Group,
		FirstGroups:  (len(s.first.Biases) + Group - 1) / Group,
		SecondBlocks: (len(s.second.Biases) + Block - 1) / Block,
	}
	if s.pairwise {
		p.HiddenStep = 2 * Group
	}
	p.HiddenWords = p.FirstGroups * p.HiddenStep / 8
	size := p.FirstGroups*Group*(inputs+4) + p.SecondBlocks*Block*(4+8*p.HiddenWords+1)
	first, runs := s.packFirst(Aligned[byte](size)[:0], inputs)
	p.Weights, p.Runs = &s.packLast(first)[0], &runs[0]
}

func (s *Stack) packFirst(out []byte, inputs int) (_ []byte, runs []uint16) {
	for group := range s.packed.FirstGroups {
		for output := range Group {
			out = s.first.appendBias(out, group*Group+output)
		}
		start := len(out)
		for block := 0; block < inputs; block += Block {
			for output := range Group {
				for at := range Block {
					out = append(out, s.first.weight(group*Group+output, block+inputAt(at)))
				}
			}
		}
		runs = append(appendRuns(runs, out[start:]), 0)
	}
	return out, runs
}

func (s *Stack) packLast(out []byte) []byte {
	for block := 0; block < s.packed.SecondBlocks*Block; block += Block {
		for at := range Block {
			out = s.second.appendBias(out, block+outputAt(at))
		}
		for four := 0; four < 8*s.packed.HiddenWords; four += 4 {
			for at := range Block {
				for i := range 4 {
					out = append(out, s.second.weight(block+outputAt(at), s.hiddenAt(four+i)))
				}
			}
		}
		for at := range Block {
			out = append(out, s.last.weight(0, block+at))
		}
	}
	return out
}

// AVX2 packs two vectors into one half by half, which shuffles their values. The
// weights are shuffled to match, and the narrower machines keep to the same order.

// inputAt is the value of an accumulator that ends up at a place in a block of inputs.
func inputAt(at int) int { return [...]int{0, 16, 8, 24}[at/8] + at%8 }

// outputAt is the output to work out at a place among a block's sums, so that
// packing them twice leaves the outputs in order.
func outputAt(at int) int { return [...]int{0, 16, 4, 20, 8, 24, 12, 28}[at/4] + at%4 }

// hiddenAt is the second layer's input at a place in [Scratch.Hidden], or -1 for none.
// There a pairwise stack has each group's outputs and then their squares.
func (s *Stack) hiddenAt(at int) int {
	if !s.pairwise {
		return at
	}
	output, count := at/(2*Group)*Group+at%Group, len(s.first.Biases)-1
	switch {
	case output >= count:
		return -1
	case at%(2*Group) < Group:
		return count + output
	}
	return output
}

// weight is zero for an output or an input that the layer lacks.
func (d *Dense) weight(output, input int) byte {
	inputs := len(d.Weights) / len(d.Biases)
	if output >= len(d.Biases) || input < 0 || input >= inputs {
		return 0
	}
	return byte(d.Weights[output*inputs+input])
}

func (d *Dense) appendBias(out []byte, output int) []byte {
	if output >= len(d.Biases) {
		return append(out, 0, 0, 0, 0)
	}
	return binary.LittleEndian.AppendUint32(out, uint32(d.Biases[output]))
}
