package layers

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
)

func fill[T int8 | int16 | int32](r *rand.Rand, values []T, low, high int64) []T {
	for i := range values {
		values[i] = T(low + r.Int64N(high-low+1))
	}
	return values
}

// guarded is random values that end where an inaccessible page begins.
func guarded(t *testing.T, r *rand.Rand, n int, reach int64) []int16 {
	t.Helper()
	return fill(r, guard.SliceAtEnd[int16](t, n), -reach-1, reach)
}

func TestRowsAddUpWithWrapping(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 1))
		for _, width := range []int{128, 384, MaxWidth} {
			const rows = 5
			weights, src, dst := guarded(t, r, rows*width, 32767), guarded(t, r, width, 32767), guarded(t, r, width, 32767)
			for n := range 6 {
				want, swaps := slices.Clone(src), guard.SliceAtEnd[Swap](t, n+1)[1:]
				for i := range swaps {
					in, out := r.IntN(rows)*width, r.IntN(rows)*width
					swaps[i] = Swap{uint32(in), uint32(out)}
					for j := range want {
						want[j] += weights[in+j] - weights[out+j]
					}
				}
				SwapRows(dst, src, weights, swaps)
				require.Equal(t, want, dst, "%d swaps of width %d", n, width)
				SwapRows(src, src, weights, swaps)
				require.Equal(t, want, src, "in place")

				last := weights[(rows-1)*width:]
				for j := range want {
					want[j] += last[j]
				}
				AddRow(dst, src, last)
				require.Equal(t, want, dst)
			}
		}
	})
}

func TestRowsOutsideTheirBuffersPanic(t *testing.T) {
	row, short := make([]int16, 256), make([]int16, 128)
	stack := randomStack(rand.New(rand.NewPCG(1, 2)), 256, false, 1, 1, -1, 1)
	backendtest.Each(t, func(t *testing.T) {
		assert.Panics(t, func() { AddRow(row, short, row) })
		assert.Panics(t, func() { AddRow(row, row, short) })
		assert.Panics(t, func() { AddRow(row[:0], row, row) })
		assert.Panics(t, func() { SwapRows(row, row, row, []Swap{{In: 1}}) })
		assert.Panics(t, func() { SwapRows(row, row, row, []Swap{{}, {Out: 1 << 31}}) })
		assert.Panics(t, func() { stack.Propagate(row, short, NewScratch()) })
	})
	assert.Panics(t, func() { NewStack(128, false, stack.first, stack.second, stack.last) })
}

func randomStack(r *rand.Rand, width int, pairwise bool, a, b int, low, high int64) *Stack {
	dense := func(inputs, outputs int, low, high int64) Dense {
		// These biases cancel what the weights give on average, so that few outputs are clamped.
		centre := -(low + high) * int64(inputs) * 20
		return Dense{fill(r, make([]int32, outputs), centre-3000, centre+9000), fill(r, make([]int8, inputs*outputs), low, high)}
	}
	if pairwise {
		return NewStack(width, true, dense(width, a+1, low, high), dense(2*a, b, -30, 30), dense(b, 1, -128, 127))
	}
	return NewStack(width, false, dense(2*width, a, low, high), dense(a, b, -30, 30), dense(b, 1, -128, 127))
}

func TestPropagateMatchesItsTwin(t *testing.T) {
	shapes := [][3]int{{128, 1, 1}, {128, 7, 33}, {256, 8, 32}, {384, 9, 31}, {128, 15, 96}, {256, 33, 64}, {128, MaxOutputs, MaxOutputs}, {MaxWidth, 3, 2}}
	backendtest.Each(t, func(t *testing.T) {
		r, scratch := rand.New(rand.NewPCG(1, 3)), guard.AtEnd[Scratch](t)
		for i, shape := range slices.Concat(shapes, shapes) {
			for _, reach := range []int64{3, 127} { // with runs, and without
				s := randomStack(r, shape[0], i >= len(shapes), shape[1], shape[2], -reach-1, reach)
				require.Equal(t, reach == 3, s.packed.RunsFit)
				for _, size := range []int64{20, 200, 32767} {
					us, them := guarded(t, r, shape[0], size), guarded(t, r, shape[0], size)
					require.Equal(t, propagateGeneric(s, us, them, NewScratch()), s.Propagate(us, them, scratch), fmt.Sprint(shape, s.pairwise, reach, size))
				}
			}
		}
	})
}

func TestRunsAreUsedUpToTheirBoundAndNoFurther(t *testing.T) {
	full := slices.Repeat([]int16{127}, 128)
	backendtest.Each(t, func(t *testing.T) {
		for _, c := range []struct {
			weights [3]int8
			fit     bool
		}{{[3]int8{127, 127, 4}, true}, {[3]int8{127, 127, 5}, false}, {[3]int8{-128, -128, -2}, true}, {[3]int8{-128, -128, -3}, false}} {
			for lane := 0; lane < Block; lane += 2 {
				first := Dense{Biases: []int32{64 * 50}, Weights: make([]int8, 256)}
				for i, at := range []int{lane, 2*Block + lane + 1, 3*Block + lane} {
					first.Weights[Run*Block+at] = c.weights[i]
					first.Biases[0] -= 127 * int32(c.weights[i])
				}
				passOn := Dense{Biases: []int32{0}, Weights: []int8{64}}
				s := NewStack(128, false, first, passOn, passOn)
				require.Equal(t, c.fit, s.packed.RunsFit, c.weights)
				require.EqualValues(t, 64*50, s.Propagate(full, full, NewScratch()), c.weights)
			}
		}
	})
}

func TestExtremeBiasesWrapAndClampAlike(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 4))
		for _, bias := range []int32{-1 << 31, -65536, -32769, -32768, -8161, -8160, 8159, 8160, 32767, 32768, 65536, 1<<31 - 1} {
			for _, pairwise := range []bool{false, true} {
				s := randomStack(r, 128, pairwise, 8, 32, 0, 1)
				for i := range s.first.Biases {
					s.first.Biases[i] = bias
				}
				s.second.Biases[0], s.last.Biases[0] = bias, bias
				s = NewStack(128, pairwise, s.first, s.second, s.last)
				for _, us := range [][]int16{make([]int16, 128), guarded(t, r, 128, 100)} {
					require.Equal(t, propagateGeneric(s, us, us, NewScratch()), s.Propagate(us, us, NewScratch()), bias)
				}
			}
		}
	})
}
