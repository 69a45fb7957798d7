package scan

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
)

func TestGreatestFindsEveryPlace(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		for groups := 1; groups <= 4; groups++ {
			keys := make([]int32, groups*Group+1)
			for i := range keys {
				keys[i] = rng.Int32()
			}
			keys[len(keys)-1] = 1<<31 - 1 // past the end
			keys = keys[:len(keys)-1]
			for range keys {
				want := slices.Max(keys)
				require.Equal(t, want, Greatest(keys))
				keys[slices.Index(keys, want)] = 0
			}
		}
	})
}

func TestEachBackendRunsItsOwnKernel(t *testing.T) {
	keys := unsafe.Slice(unsafe.SliceData(guard.Inaccessible[int32](t)), Group)
	backendtest.Reaches(t, "greatest", func() { Greatest(keys) })
}
