package nnue

import (
	"cmp"
	"math/bits"
	"os"
	"strconv"

	"github.com/idaten-go/shogi/internal/core/layers"
)

var sumsKB, _ = strconv.Atoi(cmp.Or(os.Getenv("SUMS"), "2048"))
var useSums = sumsKB > 0

// moveSums remembers what recent moves added to an accumulator. A search makes the
// same moves over and over, and one row from here is quicker to read than the two
// or four that it sums up, which lie far apart among the network's weights.
type moveSums struct {
	keys  []uint64 // which rows each sum is of; no move has the key 0
	sums  []int16
	zeros []int16
	shift uint // takes a hash to an index
}

// numMoveSums is a power of two.
func numMoveSums(width int) int {
	return 1 << (bits.Len(uint(max(sumsKB, 64)<<10/(2*width))) - 1)
}

func newMoveSums(sums, zeros []int16) moveSums {
	count := len(sums) / len(zeros)
	return moveSums{make([]uint64, count), sums, zeros, uint(64 - bits.TrailingZeros(uint(count)))}
}

// moveSum is what a difference of one or two items adds in a view.
func (e *Evaluator) moveSum(v *view, d *difference) []int16 {
	// A number takes 11 bits, and the first row 17.
	pair := func(i int) uint64 {
		return uint64(v.numbers[d.came[i]%numItems])<<11 | uint64(v.numbers[d.went[i]%numItems])
	}
	key := 1<<63 | uint64(v.firstRow)<<44 | pair(0)<<22 | pair(1)*uint64(d.n-1)
	m := &e.moves
	i := key * 0x9e3779b97f4a7c15 >> (m.shift & 63)
	sum := m.sums[int(i)*len(m.zeros):][:len(m.zeros)]
	if m.keys[i] != key {
		m.keys[i] = key
		layers.SwapRows(sum, m.zeros, e.network.weights, e.swapsFor(v, d))
	}
	return sum
}
