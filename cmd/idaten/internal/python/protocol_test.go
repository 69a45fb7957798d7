package python

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The Python package's tests cover the protocol and the arrays.

func TestAnotherVersionIsRefused(t *testing.T) {
	for _, other := range []int{version - 1, version + 1} {
		err := Serve(t.Context(), strings.NewReader(fmt.Sprintf(`{"version": %d, "memory": 3}`+"\n", other)), nil)
		assert.ErrorContains(t, err, "install both from one checkout")
	}
}
