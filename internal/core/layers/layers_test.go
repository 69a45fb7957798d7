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

// bankOf has the given rows, and then two for accumulators and one of zeros. Its
// rows and its scratch end where inaccessible pages begin.
func bankOf(t testing.TB, rows ...[]int16) *Bank {
	t.Helper()
	width := len(rows[0])
	memory := guard.SliceAtEnd[int16](t, (len(rows)+3)*width)
	copy(memory, slices.Concat(rows...))
	b, n := NewBank(memory, width), uint32(len(rows))
	b.Scratch = guard.AtEnd[Scratch](t)
	b.Sums = [2]Sum{{n, 0, n + 2}, {n + 1, min(1, n-1), n + 2}}
	return b
}

func TestRowsAddUpWithWrapping(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 1))
		for _, width := range []int{128, 384, MaxWidth} {
			const rows, last = 5, 4
			weights, b := guarded(t, r, rows*width, 32767), bankOf(t, guarded(t, r, width, 32767), guarded(t, r, width, 32767))
			for n := 1; n < 6; n++ {
				want, swaps := slices.Clone(b.Row(0)), guard.SliceAtEnd[Swap](t, n)
				for i := range swaps {
					in, out := r.IntN(rows)*width, r.IntN(rows)*width
					swaps[i] = Swap{uint32(in), uint32(out)}
					for j := range want {
						want[j] += weights[in+j] - weights[out+j]
					}
				}
				b.SwapRows(last, 0, weights, swaps)
				require.Equal(t, want, b.Row(last), "%d swaps of width %d", n, width)
				b.SwapRows(0, 0, weights, swaps)
				require.Equal(t, want, b.Row(0), "in place")

				for j := range want {
					want[j] += b.Row(1)[j]
				}
				b.Add(Sum{last, 0, 1})
				require.Equal(t, want, b.Row(last))
			}
		}
	})
}

func TestRowsOutsideTheirBuffersPanic(t *testing.T) {
	b, weights := NewBank(make([]int16, 3*256-1), 256), make([]int16, 256)
	stack := randomStack(rand.New(rand.NewPCG(1, 2)), 256, false, 1, 1, -1, 1)
	backendtest.Each(t, func(t *testing.T) {
		for _, sum := range []Sum{{Dst: 2}, {Src: 2}, {Change: 2}} {
			assert.Panics(t, func() { b.Add(sum) })
			for _, b.Sums = range [][2]Sum{{sum, {}}, {{}, sum}} {
				assert.Panics(t, func() { b.Propagate(stack) })
			}
		}
		for _, swaps := range [][]Swap{nil, {{In: 1}}, {{}, {Out: 1 << 31}}} {
			assert.Panics(t, func() { b.SwapRows(0, 0, weights, swaps) })
		}
		assert.Panics(t, func() { NewBank(weights, 128).Propagate(stack) })
	})
	assert.Panics(t, func() { NewBank(weights, 64) })
	assert.Panics(t, func() { NewStack(128, false, stack.first, stack.second, stack.last) })
}

// requireTwins holds the current back end to plain Go, in the score and in the accumulators.
func requireTwins(t *testing.T, b *Bank, s *Stack, what ...any) {
	t.Helper()
	twin := NewBank(slices.Clone(b.rows), b.Width)
	twin.Sums = b.Sums
	require.Equal(t, propagateGeneric(twin, s), b.Propagate(s), fmt.Sprint(what...))
	require.Equal(t, twin.rows, b.rows)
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
		r := rand.New(rand.NewPCG(1, 3))
		for i, shape := range slices.Concat(shapes, shapes) {
			for _, reach := range []int64{3, 40, 127} { // long runs, short ones and single blocks
				s := randomStack(r, shape[0], i >= len(shapes), shape[1], shape[2], -reach-1, reach)
				for _, size := range []int64{20, 200, 32767} {
					row := func() []int16 { return fill(r, make([]int16, shape[0]), -size-1, size) }
					b := bankOf(t, row(), row(), row(), row())
					b.Sums = [2]Sum{{6, 0, 2}, {1, 1, 3}}
					requireTwins(t, b, s, shape, s.pairwise, reach, size)
				}
			}
		}
	})
}

func TestRunsGoUpToTheirBoundAndNoFurther(t *testing.T) {
	full := bankOf(t, slices.Repeat([]int16{127}, 128))
	// With no other weights, a lane overflows on one machine only.
	partners := map[string]func(int) int{"x86": func(at int) int { return at ^ 1 }, "arm": func(at int) int { return at ^ lanes }}
	backendtest.Each(t, func(t *testing.T) {
		for _, c := range []struct {
			weights  [3]int8
			firstRun uint16
		}{{[3]int8{127, 127, 4}, 8}, {[3]int8{127, 127, 5}, 6}, {[3]int8{-128, -128, -2}, 8}, {[3]int8{-128, -128, -3}, 6}} {
			for name, partner := range partners {
				for at := range Block {
					first := Dense{Biases: []int32{64 * 50}, Weights: make([]int8, 256)}
					for i, input := range []int{inputAt(at), 2*Block + inputAt(partner(at)), 6*Block + inputAt(at)} {
						first.Weights[input] = c.weights[i]
						first.Biases[0] -= 127 * int32(c.weights[i])
					}
					passOn := Dense{Biases: []int32{0}, Weights: []int8{64}}
					s := NewStack(128, false, first, passOn, passOn)
					require.Equal(t, c.firstRun, *s.packed.Runs, name, c.weights)
					require.EqualValues(t, 64*50, full.Propagate(s), name, c.weights)
				}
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
					requireTwins(t, bankOf(t, us), s, bias)
				}
			}
		}
	})
}
