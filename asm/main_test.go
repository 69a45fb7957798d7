package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommittedFilesAreCurrent(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, fs.WalkDir(os.DirFS(".."), ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || !d.IsDir():
			return err
		case d.Name() == ".git":
			return fs.SkipDir
		}
		return os.MkdirAll(filepath.Join(root, path), 0o755)
	}))
	for _, generate := range generators {
		require.NoError(t, generate(root))
	}
	files := 0
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		fresh, err := os.ReadFile(filepath.Join(root, path))
		require.NoError(t, err)
		committed, err := os.ReadFile(filepath.Join("..", path))
		assert.True(t, string(fresh) == string(committed), "%s is stale: run go -C asm generate", path)
		files++
		return err
	}))
	require.GreaterOrEqual(t, files, len(generators))
}
