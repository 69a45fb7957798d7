package witness

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func readGeneric(p *int) int { return *p }

func readAVX2(p *int) int { return readGeneric(p) }

func TestTheKernelThatFaultsIsNamed(t *testing.T) {
	var sink int
	for name, c := range map[string]struct {
		call func()
		want string
	}{
		"direct":    {func() { sink = readGeneric(nil) }, "readGeneric"},
		"forwarded": {func() { sink = readAVX2(nil) }, "readGeneric"},
		"no fault":  {func() { sink = readAVX2(&sink) }, ""},
		"elsewhere": {func() { panic("on the way") }, ""},
	} {
		assert.Equal(t, c.want, kernelOn(stackAtFault(c.call), "read"), name)
	}
}
