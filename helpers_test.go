package shogi

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// must unwraps the result of a call whose input is known to be good.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// checkFromInt checks that fromInt keeps exactly the wanted small numbers, and
// that large ones do not wrap round into range.
func checkFromInt[T ~int8 | ~uint8](t *testing.T, fromInt func(int) (T, error), want func(int) bool) {
	t.Helper()
	for n := -300; n <= 300; n++ {
		v, err := fromInt(n)
		require.Equal(t, want(n), err == nil, n)
		if err == nil {
			require.Equal(t, n, int(v))
		}
	}
	for _, n := range []int{math.MinInt, math.MaxInt, 1<<16 + 1} {
		_, err := fromInt(n)
		assert.Error(t, err, n)
	}
}

func between(low, high int) func(int) bool {
	return func(n int) bool { return low <= n && n <= high }
}

// checkRefused checks that parse refuses each text, and quotes it in the error.
func checkRefused[T any](t *testing.T, parse func(string) (T, error), texts ...string) {
	t.Helper()
	for _, text := range texts {
		_, err := parse(text)
		assert.ErrorContains(t, err, `"`+text+`"`)
	}
}
