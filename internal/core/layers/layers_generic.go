package layers

// What the arithmetic divides by, as powers of two.
const (
	OutputShift  = 6  // a layer's output, before the next layer takes it
	ProductShift = 7  // the product of two values of an accumulator
	SquareShift  = 19 // the square of a first layer's output
)

func addRowGeneric(dst, src, row []int16) {
	src, row = src[:len(dst)], row[:len(dst)]
	for i := range dst {
		dst[i] = src[i] + row[i]
	}
}

func swapRowsGeneric(dst, src, weights []int16, swaps []Swap) {
	for _, s := range swaps {
		in, out := weights[s.In:][:len(dst)], weights[s.Out:][:len(dst)]
		for i, v := range src[:len(dst)] {
			dst[i] = v + in[i] - out[i]
		}
		src = dst
	}
}

func propagateGeneric(b *Bank, s *Stack) int32 {
	scratch := b.Scratch
	inputs := scratch.Inputs[:0]
	for _, sum := range b.Sums {
		addRowGeneric(b.Row(sum.Dst), b.Row(sum.Src), b.Row(sum.Change))
		inputs = s.activate(inputs, b.Row(sum.Dst))
	}
	first := s.first.apply(scratch.Outputs[:], inputs)
	hidden, direct := scratch.Hidden[:0], int32(0)
	if s.pairwise {
		first, direct = first[:len(first)-1], first[len(first)-1]
		for _, y := range first {
			hidden = append(hidden, clamp(int64(y)*int64(y)>>SquareShift))
		}
	}
	second := s.second.apply(scratch.Outputs[:], appendScaled(hidden, first))
	return s.last.apply(scratch.Outputs[:], appendScaled(scratch.Hidden[:0], second))[0] + direct
}

// activate appends the first layer's inputs that come of one accumulator.
func (s *Stack) activate(inputs []uint8, accumulator []int16) []uint8 {
	if !s.pairwise {
		for _, v := range accumulator {
			inputs = append(inputs, clamp(v))
		}
		return inputs
	}
	half := len(accumulator) / 2
	for i, v := range accumulator[:half] {
		inputs = append(inputs, uint8(int(clamp(v))*int(clamp(accumulator[half+i]))>>ProductShift))
	}
	return inputs
}

// apply puts the layer's outputs at the start of room, and returns them.
func (d *Dense) apply(room []int32, inputs []uint8) []int32 {
	for o, sum := range d.Biases {
		for i, w := range d.Weights[o*len(inputs):][:len(inputs)] {
			sum += int32(w) * int32(inputs[i])
		}
		room[o] = sum
	}
	return room[:len(d.Biases)]
}

func appendScaled(inputs []uint8, outputs []int32) []uint8 {
	for _, y := range outputs {
		inputs = append(inputs, clamp(y>>OutputShift))
	}
	return inputs
}

func clamp[T int16 | int32 | int64](v T) uint8 { return uint8(min(max(v, 0), 127)) }
