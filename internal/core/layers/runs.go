package layers

import (
	"math"
	"slices"
)

// appendRuns cuts a group's packed weights into the longest runs that fit. One block
// always does, since two products are at most 2 * 127 * 128.
func appendRuns(runs []uint16, weights []byte) []uint16 {
	var run reach
	runs = append(runs, 0)
	for block := range slices.Chunk(weights, Group*Block) {
		if !run.add(block) {
			runs, run = append(runs, 0), reach{}
			run.add(block)
		}
		runs[len(runs)-1]++
	}
	return runs
}

// A reach is the most and the least that each 16-bit lane of a group can hold. They
// come of an input of 127 for all its positive weights, or for all its negative ones.
type reach [Group][2 * lanes]struct{ most, least int }

// lanes is how many a block's products go to. AVX2 gives a lane two neighbours, and
// NEON two that are half a block apart, so a reach has both sets.
const lanes = Block / 2

// add takes in a block of weights for each output, and reports whether all lanes still fit.
func (r *reach) add(weights []byte) (fits bool) {
	fits = true
	for i, w := range weights {
		output, at, product := i/Block, i%Block, 127*int(int8(w))
		for _, lane := range [...]int{at / 2, lanes + at%lanes} {
			l := &r[output][lane]
			l.most, l.least = l.most+max(product, 0), l.least+min(product, 0)
			fits = fits && l.most <= math.MaxInt16 && l.least >= math.MinInt16
		}
	}
	return fits
}
