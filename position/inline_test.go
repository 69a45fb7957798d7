package position_test

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A search calls these for every move, and one more line can put any of them
// over the compiler's budget.
func TestTheCallsOfASearchAreInlined(t *testing.T) {
	if testing.Short() || runtime.GOARCH != "amd64" {
		t.Skip("asks the compiler, whose costs differ between architectures")
	}
	output, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m", "..", ".").CombinedOutput()
	require.NoError(t, err, "%s", output)
	for _, name := range []string{
		"Hand.Held", "(*Position).BoardKeyAfter", "(*Position).HandAfter", "(*Position).ChangeAt",
		"(*Position).RepetitionWithin", "(*Position).ExchangeAtLeast", "(*Position).CheckInfo",
		"(*CheckInfo).GivesCheck", "(*CheckInfo).Legal", "(*CheckInfo).InCheck", "(*CheckInfo).Reset",
	} {
		assert.True(t, strings.Contains(string(output), "can inline "+name+"\n"), name)
	}
}
