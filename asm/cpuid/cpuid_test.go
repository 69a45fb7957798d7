package cpuid

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCommittedFileIsCurrent(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(root, "bitboard"), 0o755))
	require.NoError(t, Generate(root))
	read := func(root string) string {
		text, err := os.ReadFile(filepath.Join(root, "bitboard", "cpu_amd64.s"))
		require.NoError(t, err)
		return string(text)
	}
	require.Equal(t, read(root), read("../.."))
}
