package npy

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHeader(t *testing.T) {
	want := "\x93NUMPY\x01\x00v\x00{'descr': '|i1', 'fortran_order': False, 'shape': (500,), }"
	assert.Equal(t, want+strings.Repeat(" ", 127-len(want))+"\n", string(Layout{Type: Int8}.Header(500)))
}

func TestRowsStartAfterAHeaderOfAnyLength(t *testing.T) {
	l := Layout{Float32, []int{62, 9, 9}}
	assert.Len(t, l.Header(math.MaxInt64), int(l.Offset(0)))
	assert.Equal(t, "(3, 62, 9, 9)", l.Shape(3))
	assert.Equal(t, int64(128+20_088_000_000), l.Offset(1_000_000))
}
