package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// files maps paths to their content.
type files = map[string]string

func newSet(dir string) *Set {
	return &Set{Dir: dir, Owner: "x", Names: []string{"a", "b", "c", "d"}, Required: []string{"a", "b"}}
}

func folderWith(t *testing.T, content files) string {
	dir := t.TempDir()
	for name, text := range content {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

// contentOf gives a folder within dir the content "".
func contentOf(t *testing.T, dir string) files {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	content := files{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		content[entry.Name()] = string(data)
	}
	return content
}

func begin(t *testing.T, dir string) *Set {
	s := newSet(dir)
	require.NoError(t, s.Begin())
	for _, name := range []string{"a", "b", "c"} {
		file, err := s.Create(name)
		require.NoError(t, err)
		_, err = file.WriteString("new")
		require.NoError(t, err)
	}
	return s
}

func confirmed() error { return nil }

// atRename has the nth rename from now call stop instead, and reports whether work got that far.
func atRename(n int, stop func() error, work func()) (reached bool) {
	rename = func(from, to string) error {
		if n--; n == 0 {
			reached = true
			return stop()
		}
		return os.Rename(from, to)
	}
	defer func() {
		rename = os.Rename
		if cause := recover(); cause != nil && cause != fs.ErrClosed { //nolint:errorlint // kill's own value
			panic(cause)
		}
	}()
	work()
	return reached
}

// kill ends a run with no clean-up.
func kill() error { panic(fs.ErrClosed) }

func TestASetThatIsKilledOrFailsAtAnyStepIsRestored(t *testing.T) {
	for _, old := range []files{{"other": "old"}, {"a": "old", "b": "old", "d": "old", "other": "old"}} {
		for step := 1; ; step++ {
			dir := folderWith(t, old)
			s := begin(t, dir)
			var err error
			failed := atRename(step, func() error { return assert.AnError }, func() { err = s.Commit(confirmed) })
			s.Discard()
			if !failed {
				require.NoError(t, err)
				require.Equal(t, files{"a": "new", "b": "new", "c": "new", "other": "old"}, contentOf(t, dir))
				require.Equal(t, len(old)+4, step, "one rename for each file, and the last")
				break
			}
			require.ErrorIs(t, err, assert.AnError)
			require.Equal(t, old, contentOf(t, dir))

			require.True(t, atRename(step, kill, func() { _ = begin(t, dir).Commit(confirmed) }))
			atRename(2, kill, func() { _, _ = newSet(dir).Restore() })
			_, err = newSet(dir).Restore()
			require.NoError(t, err)
			require.Equal(t, old, contentOf(t, dir))
		}
	}
}

func TestASetThatIsNotConfirmedLeavesNoFolder(t *testing.T) {
	dir := t.TempDir()
	s := begin(t, filepath.Join(dir, "new", "set"))
	require.ErrorIs(t, s.Commit(func() error { return assert.AnError }), assert.AnError)
	s.Discard()
	assert.Empty(t, contentOf(t, dir))
}

func TestADroppedFileMakesTheOldOneObsolete(t *testing.T) {
	dir := folderWith(t, files{"a": "old", "b": "old", "c": "old", "d": "old"})
	s := begin(t, dir)
	s.Drop(s.files[2])
	assert.Equal(t, []string{"c", "d"}, s.Obsolete())
	require.NoError(t, s.Commit(confirmed))
	s.Discard()
	assert.Equal(t, files{"a": "new", "b": "new"}, contentOf(t, dir))
}
