package dataset

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// sourceOf returns a source of files in memory.
func sourceOf(format Format, files ...[]byte) *Source {
	s := &Source{Memory: 1e6}
	for _, data := range files {
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		s.Inputs = append(s.Inputs, Input{Name: "sample", Format: format, Size: int64(len(data)), Open: open})
	}
	return s
}

// fileOf writes a file that lasts as long as the test.
func fileOf(t testing.TB, name string, data []byte) Input {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	in, err := File(path, "")
	require.NoError(t, err)
	return in
}

// memoryFile can go back to its header.
type memoryFile struct{ bytes.Buffer }

func (f *memoryFile) WriteAt(data []byte, offset int64) (int, error) {
	return copy(f.Bytes()[offset:], data), nil
}
