package kernels

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// namesIn is the first group of every match of pattern in some files.
func namesIn(t *testing.T, glob, pattern string) map[string]bool {
	paths, err := filepath.Glob(glob)
	require.NoError(t, err)
	names := map[string]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			names[string(match[1])] = true
		}
	}
	require.NotEmpty(t, names, glob)
	return names
}

func TestEachStageHasATwinInGoAndAPlaceInTheDocs(t *testing.T) {
	const function = `\nfunc (?:\(\w \*\w+\) )?(\w+)\(`
	documented := namesIn(t, "../../docs/architecture.md", "`(\\w+)`")
	for generator, twins := range map[string]string{
		"../kernels/*.go": "../../movegen/*_generic.go",
		"../queries/*.go": "../../internal/core/board/*.go",
	} {
		here, inGo := namesIn(t, generator, function), namesIn(t, twins, function)
		for stage := range namesIn(t, generator, `\w\.stage\("(\w+)"\)`) {
			assert.True(t, here[stage], "no function in %s is named %s", generator, stage)
			assert.True(t, inGo[stage], "%s has no twin in %s", stage, twins)
			assert.True(t, documented[stage], "docs/architecture.md lacks %s", stage)
		}
	}
}
