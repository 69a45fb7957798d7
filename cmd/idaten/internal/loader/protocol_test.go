package loader

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The Python package's tests cover the protocol and the arrays.

func TestAnotherVersionIsRefused(t *testing.T) {
	err := Serve(t.Context(), strings.NewReader(fmt.Sprintf(`{"version": %d}`, version+1)), nil)
	assert.ErrorContains(t, err, "install both from one checkout")
}
