package layers

// A Swap puts one row of weights into an accumulator and takes another out. Each
// is given by the index of its first weight.
type Swap struct{ In, Out uint32 }

// AddRow sets dst to src plus row, in wrapping arithmetic. The length of dst is a
// multiple of [WidthStep], and the others are as long. dst may be src.
func AddRow(dst, src, row []int16) {
	dst = wholeSteps(dst)
	addRow(dst, src[:len(dst)], row[:len(dst)])
}

// SwapRows sets dst to src with the swaps made. Lengths are as for [AddRow].
func SwapRows(dst, src, weights []int16, swaps []Swap) {
	dst = wholeSteps(dst)
	if len(swaps) == 0 {
		copy(dst, src)
		return
	}
	for _, s := range swaps {
		_ = weights[int(max(s.In, s.Out)):][len(dst)-1] // the assembly checks no bounds
	}
	swapRows(dst, src[:len(dst)], weights, swaps)
}

// Propagate is the raw score for the player whose accumulator is us.
func (s *Stack) Propagate(us, them []int16, scratch *Scratch) int32 {
	return propagate(s, us[:s.packed.Width], them[:s.packed.Width], scratch)
}

func wholeSteps(values []int16) []int16 {
	if len(values) == 0 || len(values)%WidthStep != 0 {
		panic("layers: a row's length is not a multiple of the step")
	}
	return values
}
