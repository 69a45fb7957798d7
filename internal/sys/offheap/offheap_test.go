package offheap

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMemoryIsZeroAndLastsWithItsOwner(t *testing.T) {
	owner := new(*int)
	words, err := Make[uint64](owner, 1<<16+1)
	require.NoError(t, err)
	require.Equal(t, make([]uint64, 1<<16+1), words)
	words[1<<16] = 7
	runtime.GC()
	runtime.GC()
	require.EqualValues(t, 7, words[1<<16])
	runtime.KeepAlive(owner)
}
