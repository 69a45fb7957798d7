package process

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSplitCommand(t *testing.T) {
	for command, want := range map[string][]string{
		" ./engine\t-q  x ":                    {"./engine", "-q", "x"},
		`python3 'my engine.py' "it's" ''`:     {"python3", "my engine.py", "it's", ""},
		`"C:\Program Files\e.exe" --dir=a" b"`: {`C:\Program Files\e.exe`, "--dir=a b"},
		"./e $HOME; ls * | `id` > ~/out":       {"./e", "$HOME;", "ls", "*", "|", "`id`", ">", "~/out"},
	} {
		words, err := SplitCommand(command)
		require.NoError(t, err, command)
		assert.Equal(t, want, words)
	}
	_, err := SplitCommand(" ")
	assert.ErrorContains(t, err, "empty")
	_, err = SplitCommand("./e 'x")
	assert.ErrorContains(t, err, "' that is not closed")
}

func TestAProgramsPathStaysWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Ann's engine.exe")
	require.NoError(t, os.WriteFile(path, nil, 0o700))
	words, err := SplitCommand(path)
	require.NoError(t, err)
	assert.Equal(t, []string{path}, words)
}
