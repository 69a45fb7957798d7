package process

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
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

// programsHere makes empty programs in a new current folder.
func programsHere(t *testing.T, names ...string) {
	t.Helper()
	if runtime.GOARCH == "wasm" {
		t.Skip("there are no programs")
	}
	t.Chdir(t.TempDir())
	for _, name := range names {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, nil, 0o700))
	}
}

func TestOnWindowsABareNameIsFoundInTheCurrentFolder(t *testing.T) {
	programsHere(t, "engine.exe", "my engine.exe", "sub/engine.exe")
	here := "." + string(filepath.Separator)
	for command, want := range map[string][]string{
		"engine.exe":               {here + "engine.exe"},
		"engine.exe engine.exe":    {here + "engine.exe", "engine.exe"},
		"my engine.exe":            {here + "my engine.exe"},
		`"my engine.exe" --quiet`:  {here + "my engine.exe", "--quiet"},
		"sub/engine.exe":           {"sub/engine.exe"},
		"elsewhere.exe engine.exe": {"elsewhere.exe", "engine.exe"},
	} {
		words, err := splitCommand(command, "windows")
		require.NoError(t, err)
		assert.Equal(t, want, words)
	}
	words, err := splitCommand("engine.exe", "linux")
	require.NoError(t, err)
	assert.Equal(t, []string{"engine.exe"}, words, "a Unix shell would not run it")
}

func TestFolder(t *testing.T) {
	programsHere(t, "sub/engine.exe", "bin/python.exe", "engine.py")
	bin, err := filepath.Abs("bin")
	require.NoError(t, err)
	t.Setenv("PATH", bin)
	for command, want := range map[string]string{
		"sub/engine.exe":                    "sub",
		"sub/engine.exe --threads 2":        "sub",
		"python.exe":                        bin,
		"python.exe -m engine":              "",
		"bin/python.exe engine.py":          "",
		"sub/engine.exe --script=engine.py": "",
		"sub/missing.exe":                   "",
	} {
		assert.Equal(t, want, Folder(strings.Fields(command)), command)
	}
}
