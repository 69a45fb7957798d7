package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func requireContent(t *testing.T, want, path string) {
	t.Helper()
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(got))
}

func TestTheOldContentIsNeverWrittenOver(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, Write(path, []byte("old")))
	if err := os.Link(path, path+".old"); err != nil {
		t.Skip(err)
	}
	require.NoError(t, Write(path, []byte("new")))
	requireContent(t, "new", path)
	requireContent(t, "old", path+".old")
}

func TestALinkIsFollowed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, Write(path, []byte("old")))
	if err := os.Symlink(path, path+".link"); err != nil {
		t.Skip(err)
	}
	require.NoError(t, Write(path+".link", []byte("new")))
	requireContent(t, "new", path)
}

func TestAFailureLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "folder"), 0o700))
	require.Error(t, Write(filepath.Join(dir, "folder"), []byte("new")))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 1)
}

func TestADiscardedFileChangesNothing(t *testing.T) {
	dir := folderWith(t, files{"file": "old"})
	file, err := Create(filepath.Join(dir, "file"))
	require.NoError(t, err)
	_, err = file.WriteString("new")
	require.NoError(t, err)
	file.Discard()
	require.Equal(t, files{"file": "old"}, contentOf(t, dir))
}

func TestPermissionsAreKept(t *testing.T) {
	path := filepath.Join(folderWith(t, files{"file": "old"}), "file")
	before, err := os.Stat(path)
	require.NoError(t, err)
	require.NoError(t, Write(path, []byte("new")))
	after, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, before.Mode(), after.Mode())
}

func TestALinkToNothingYetIsFollowed(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("file", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	require.NoError(t, Write(filepath.Join(dir, "link"), []byte("new")))
	requireContent(t, "new", filepath.Join(dir, "file"))
}

func TestTheLongestNameWorks(t *testing.T) {
	for _, name := range []string{strings.Repeat("a", 255), strings.Repeat("棋", 85)} {
		dir := t.TempDir()
		require.NoError(t, Write(filepath.Join(dir, name), []byte("new")))
		require.Equal(t, files{name: "new"}, contentOf(t, dir))
	}
}

func TestNothingDoesNotReplaceAFile(t *testing.T) {
	dir := folderWith(t, files{"a": "old", "b": "old", "d": "old"})
	require.ErrorIs(t, Write(filepath.Join(dir, "d"), nil), ErrEmpty)
	s := begin(t, dir)
	_, err := s.Create("d")
	require.NoError(t, err)
	require.ErrorIs(t, s.Commit(confirmed), ErrEmpty)
	s.Discard()
	require.Equal(t, files{"a": "old", "b": "old", "d": "old"}, contentOf(t, dir))
}

// A full disk, or a network's file system, may report its failure only at the sync.
func TestWhatTheDiskDoesNotHaveReplacesNothing(t *testing.T) {
	syncFile = func(*os.File) error { return assert.AnError }
	defer func() { syncFile = (*os.File).Sync }()
	dir := folderWith(t, files{"a": "old", "b": "old"})
	require.ErrorIs(t, Write(filepath.Join(dir, "a"), []byte("new")), assert.AnError)
	s := begin(t, dir)
	require.ErrorIs(t, s.Commit(confirmed), assert.AnError)
	s.Discard()
	require.Equal(t, files{"a": "old", "b": "old"}, contentOf(t, dir))
}
