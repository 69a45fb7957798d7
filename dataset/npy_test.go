package dataset

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNPYHeader(t *testing.T) {
	want := "\x93NUMPY\x01\x00v\x00{'descr': '|i1', 'fortran_order': False, 'shape': (500,), }"
	assert.Equal(t, want+strings.Repeat(" ", 127-len(want))+"\n", string(Array{Type: "int8"}.npyHeader(500)))
}

func TestRowsStartAfterAHeaderOfAnyLength(t *testing.T) {
	l := Options{Float32: true}.arrays()[0]
	assert.Len(t, l.npyHeader(math.MaxInt64), int(l.npyOffset(0)))
	assert.Equal(t, "(3, 62, 9, 9)", l.Shape(3))
	assert.Equal(t, int64(128+20_088_000_000), l.npyOffset(1_000_000))
}
