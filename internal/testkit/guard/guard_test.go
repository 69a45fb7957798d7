package guard

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMemoryIsZeroedAndWritable(t *testing.T) {
	for _, n := range []int{0, 1, 1024, 1025} {
		for _, s := range [][]uint32{SliceAtEnd[uint32](t, n), SliceAtStart[uint32](t, n)} {
			assert.Equal(t, make([]uint32, n), s)
			assert.Equal(t, n, cap(s))
			for i := range s {
				s[i] = 1
			}
		}
	}
	assert.Zero(t, *AtEnd[[3]uint64](t))
	assert.Zero(t, *AtStart[[3]uint64](t))
}
