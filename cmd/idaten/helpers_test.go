package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bitboard"
)

// outcome is what one run of the command left behind.
type outcome struct {
	status         int
	stdout, stderr string
}

// idaten runs the command in this process, with empty standard input.
func idaten(t *testing.T, args ...string) outcome {
	t.Helper()
	return idatenWithInput(t, "", args...)
}

// idatenWithInput runs the command in this process. It restores the back end,
// which is global, so tests that use it cannot be parallel.
func idatenWithInput(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	backend := bitboard.CurrentBackend()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	require.NoError(t, bitboard.SetBackend(backend))
	return outcome{status, stdout.String(), stderr.String()}
}

// ok requires status 0 and returns standard output.
func (o outcome) ok(t *testing.T) string {
	t.Helper()
	require.Equal(t, statusOK, o.status, o.stderr)
	return o.stdout
}

// fails requires the status, and a message on standard error that names the cause.
func (o outcome) fails(t *testing.T, status int, cause string) {
	t.Helper()
	require.Equal(t, status, o.status, o.stderr)
	require.Contains(t, o.stderr, cause)
}

// decodeLines reads one JSON object from each line of text.
func decodeLines[T any](t *testing.T, text string) []T {
	t.Helper()
	var objects []T
	for line := range strings.Lines(text) {
		var object T
		require.NoError(t, json.Unmarshal([]byte(line), &object), line)
		objects = append(objects, object)
	}
	return objects
}

// tempFile writes a file that lasts as long as the test, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
