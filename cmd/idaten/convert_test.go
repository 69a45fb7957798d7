package main

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/kifu"
)

// filesUnder lists a folder's files, hidden ones too.
func filesUnder(t *testing.T, dir string) (paths []string) {
	t.Helper()
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestConvertKeepsTheGameAndSaysWhatItDrops(t *testing.T) {
	path := tempFile(t, "a.kif", shortKIF)
	for _, f := range kifu.Formats() {
		out := idaten(t, "convert", path, "--to", f.String())
		back := idatenWithInput(t, out.ok(t), "convert", "-", "--format", f.String(), "--to", "usi")
		assert.Equal(t, "position startpos moves 7g7f 3c3d resign\n", back.ok(t))
		_, dropped, _ := strings.Cut(strings.TrimSpace(out.stderr), "drops: ")
		assert.Equal(t, map[kifu.Format]string{
			kifu.KI2: "times", kifu.KI2U: "times", kifu.CSA: "variations", kifu.USI: "players and headers, times, comments, variations",
		}[f], dropped)
	}
	idaten(t, "convert", path).fails(t, statusUsage, "give --to")
	idaten(t, "convert", path, "--to", "bod").fails(t, statusUsage, "show --game FILE --as bod")
}

func TestConvertFillsAFolder(t *testing.T) {
	in := tempFolder(t, map[string]string{"a.csa": threeCSA, "a.kif": shortKIF, "sub/a-2.kif": shortKIF, "a-2.usi": "startpos"})
	for to, want := range map[string][]string{
		"jkf": {"a-2.jkf", "a-3.jkf", "a-4.jkf", "a.jkf", "sub/a-2.jkf"},
		"csa": {"a-2.csa", "a-3.csa", "a.csa", "sub/a-2.csa"},
	} {
		out := filepath.Join(t.TempDir(), "new")
		result := idaten(t, "convert", in, "--to", to, "--out", out)
		result.fails(t, statusFailure, "a.csa: line 8: move 1")
		result.fails(t, statusFailure, "1 of 6 games")
		assert.Equal(t, want, filesUnder(t, out))
		assert.Equal(t, 5, strings.Count(idaten(t, "games", out).ok(t), "\n"))
	}
	assert.Contains(t, idaten(t, "convert", in, "--to", "kif").stderr, "5 games follow one another")
	assert.Equal(t, 2, strings.Count(idaten(t, "convert", in, "--to", "usi", "--min-rating", "1000").stdout, "\n"))
}

func TestConvertNeverOverwritesItsInput(t *testing.T) {
	dir := tempFolder(t, map[string]string{"a.csa": "PI\n+\n", "b.kif": shortKIF})
	path := filepath.Join(dir, "b.kif")
	targets := []string{path, filepath.Join(dir, "..", filepath.Base(dir), "b.kif"), dir}
	if link := filepath.Join(t.TempDir(), "link.kif"); os.Symlink(path, link) == nil {
		targets = append(targets, link)
	}
	for _, target := range targets {
		idaten(t, "convert", dir, "--to", "kif", "--out", target).fails(t, statusFailure, "is an input")
	}
	appended, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	assert.Equal(t, statusFailure, run(t.Context(), []string{"convert", path, "--to", "kif"}, strings.NewReader(""), appended, io.Discard))
	require.NoError(t, appended.Close())

	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, shortKIF, string(content))
	assert.Equal(t, []string{"a.csa", "b.kif"}, filesUnder(t, dir))
}

// cancellingReader gives its text and then interrupts the command.
type cancellingReader struct {
	io.Reader
	cancel func()
}

func (r cancellingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil {
		r.cancel()
	}
	return n, err
}

func TestConvertLeavesNoHalfWrittenFile(t *testing.T) {
	dir := tempFolder(t, map[string]string{"old": "old"})
	old := filepath.Join(dir, "old")
	idaten(t, "convert", tempFile(t, "a.kifu", "*☖\n"+shortKIF), "--to", "kif", "--out", old).fails(t, statusFailure, "'☖' (U+2616) is not in Shift_JIS")

	games := strings.Repeat("startpos moves 7g7f\n", 3000)
	records := idaten(t, "convert", tempFile(t, "games.usi", games), "--to", "hcpe").stdout
	for command, input := range map[string]string{
		"convert - --format usi --to kif":  games,
		"convert - --format usi --to hcpe": games,
		"records shuffle - --format hcpe":  records,
		"records dedup - --format hcpe":    records,
	} {
		// The interruption comes together with the end of the input.
		ctx, cancel := context.WithCancel(t.Context())
		var stderr strings.Builder
		status := run(ctx, append(strings.Fields(command), "--out", old), cancellingReader{strings.NewReader(input), cancel}, io.Discard, &stderr)
		assert.Equal(t, statusFailure, status, command)
		assert.Contains(t, stderr.String(), "interrupted", command)
	}

	content, err := os.ReadFile(old)
	require.NoError(t, err)
	assert.Equal(t, "old", string(content))
	assert.Equal(t, []string{"old"}, filesUnder(t, dir))
}
