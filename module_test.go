package shogi_test

import (
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

// The go line binds every importer, so it names the first release of a version.
func TestTheModuleForcesNoPatchReleaseOfGo(t *testing.T) {
	text, err := os.ReadFile("go.mod")
	require.NoError(t, err)
	require.Regexp(t, `(?m)^go 1\.\d+\.0\r?$`, string(text))
}

func TestTheWorkflowsActionsHaveLeftNode20(t *testing.T) {
	firstOnNode24 := map[string]int{"checkout": 5, "setup-go": 6, "upload-artifact": 6, "download-artifact": 7}
	text, err := os.ReadFile(".github/workflows/ci.yml")
	require.NoError(t, err)
	uses := regexp.MustCompile(`uses: actions/([\w-]+)@v(\d+)`).FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, uses)
	for _, use := range uses {
		version, err := strconv.Atoi(use[2])
		require.NoError(t, err)
		require.GreaterOrEqual(t, version, firstOnNode24[use[1]], use[0])
	}
}
