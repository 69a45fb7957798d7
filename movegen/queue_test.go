package movegen

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
)

func TestAQueueIsAStableSort(t *testing.T) {
	type scored struct {
		move  shogi.Move32
		score int
	}
	backendtest.Each(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		var q Queue
		for _, n := range []int{ListCapacity, 0, 1, 2, 15, 16, 17, 200, 31, 32, 33, 5, 100} {
			for _, spread := range []int{2, MaxQueueScore} {
				var want, got []scored
				q.Reset()
				for i := range n {
					want = append(want, scored{shogi.Move32(i + 1), rng.IntN(2*spread+1) - spread})
					q.Push(want[i].move, want[i].score)
				}
				slices.SortStableFunc(want, func(a, b scored) int { return b.score - a.score })
				left := n % 3 // for Reset to clear
				for q.Len() > left {
					m, score := q.Pop()
					got = append(got, scored{m, score})
				}
				require.True(t, slices.Equal(want[:n-left], got), "%d moves", n)
			}
		}
	})
}

func TestTheEdgesOfAQueue(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		var q Queue
		pop := func() [2]int { m, score := q.Pop(); return [2]int{int(m), score} }
		assert.Zero(t, pop())
		q.Push(1, math.MinInt)
		q.Push(2, math.MaxInt)
		assert.Equal(t, [2]int{2, MaxQueueScore}, pop())
		q.Push(3, 0)
		assert.Equal(t, [][2]int{{3, 0}, {1, -MaxQueueScore}, {}}, [][2]int{pop(), pop(), pop()})
		for range ListCapacity - 3 {
			q.Push(4, 0)
		}
		assert.Panics(t, func() { q.Push(5, 0) })
	})
}
