//go:build unix

package guard

import (
	"runtime/debug"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
)

func TestNextByteFaults(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	writeAt := func(p *[100]byte, offset int) func() {
		return func() { *(*byte)(unsafe.Add(unsafe.Pointer(p), offset)) = 1 }
	}
	last, first := AtEnd[[100]byte](t), AtStart[[100]byte](t)
	assert.NotPanics(t, writeAt(last, 99))
	assert.Panics(t, writeAt(last, 100))
	assert.NotPanics(t, writeAt(first, 0))
	assert.Panics(t, writeAt(first, -1))
}
