package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// scoredCSA has a score and a result, so that every format has something to write.
const scoredCSA = "PI\n+\n+7776FU\n'** 30\n-3334FU\n'** 20\n%TORYO\n"

func requireFile(t *testing.T, path, want string) {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(content))
}

func TestARunWithNothingToWriteOrAMissingInputReplacesNothing(t *testing.T) {
	good := tempFile(t, "good.csa", scoredCSA)
	for _, to := range targetFormats() {
		old := tempFile(t, "good."+to, "old")
		idaten(t, "convert", good, "--to", to, "--out", old, "--min-rating", "3500").fails(t, statusFailure, "left as it was")
		for _, bad := range []string{"mistyped.csa", "mistyped.hcpe", tempFile(t, "unknown.doc", scoredCSA)} {
			idaten(t, "convert", good, bad, "--to", to, "--out", old).fails(t, statusFailure, bad)
		}
		requireFile(t, old, "old")
		assert.Len(t, filesUnder(t, filepath.Dir(old)), 1)

		idaten(t, "convert", good, "--to", to, "--out", old+".new", "--min-rating", "3500")
		assert.NoFileExists(t, old+".new")
		idaten(t, "convert", good, "--to", to, "--out", old).ok(t)
	}
	old := tempFile(t, "good.kif", "old")
	idaten(t, "convert", good, "mistyped.csa", "--to", "kif", "--force", "--out", filepath.Dir(old)).fails(t, statusFailure, "mistyped.csa")
	requireFile(t, old, "old")
}

func TestAnOutputNamedAsAnotherFormatIsRefused(t *testing.T) {
	good := tempFile(t, "good.csa", scoredCSA)
	for name, to := range map[string]string{
		"a.kifu": "csa", "a.KIF": "kifu", "a.psv": "hcpe", "a.kif": "hcpe", "a.hcpe": "usi", "a.db": "usi", "a.txt": "csa", "a.json": "csa",
	} {
		old := tempFile(t, name, "old")
		idaten(t, "convert", "--to", to, "--out", old, good).fails(t, statusUsage, "named as another format")
		requireFile(t, old, "old")
	}
	dir := t.TempDir()
	for name, to := range map[string]string{"a.sfen": "usi", "a.json": "jkf", "a.CSA": "csa", "a.bin": "psv", "new.txt": "csa"} {
		idaten(t, "convert", good, "--to", to, "--out", filepath.Join(dir, name)).ok(t)
	}
	idaten(t, "convert", good, "--to", "csa", "--force", "--out", filepath.Join(dir, "new.txt")).ok(t)
}

func TestAFileThatWasNotNamedNeedsForce(t *testing.T) {
	two := tempFile(t, "x.csa", scoredCSA+"/\n"+scoredCSA)
	for _, name := range []string{"x.kifu", "x-2.kifu"} {
		old := tempFile(t, name, "old")
		args := []string{"convert", two, "--to", "kifu", "--out", filepath.Dir(old)}
		idaten(t, args...).fails(t, statusFailure, name+" exists: give --force")
		requireFile(t, old, "old")
		idaten(t, append(args, "--force")...).ok(t)
		requireFile(t, old, idaten(t, "convert", tempFile(t, "one.csa", scoredCSA), "--to", "kifu").ok(t))
	}
}

func TestANameThatIsTooLongCostsOnlyItsGame(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows calls such a name invalid, like many others")
	}
	fits, tooLong, out := strings.Repeat("b", 250), strings.Repeat("a", 251), t.TempDir()
	in := tempFolder(t, map[string]string{tooLong + ".csa": scoredCSA, fits + ".csa": scoredCSA})
	idaten(t, "convert", in, "--to", "kifu", "--out", out).fails(t, statusFailure, "1 of 2 games")
	assert.Equal(t, []string{fits + ".kifu"}, filesUnder(t, out))
}

func TestAnInterruptionDoesNotWalkAwayFromANewFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cmd, dir := new(cobra.Command), t.TempDir()
	cmd.SetContext(ctx)
	file, err := createOutput(cmd, filepath.Join(dir, "a.csa"), "csa")
	require.NoError(t, err, "only the caller can remove the temporary")
	file.Discard()
	assert.Empty(t, filesUnder(t, dir))
}

func TestADeviceIsNoTerminal(t *testing.T) {
	null, err := os.Open(os.DevNull)
	require.NoError(t, err)
	assert.False(t, writesToTerminal(null))
	assert.False(t, writesToTerminal(io.Discard))
	require.NoError(t, null.Close())
}

func TestACommandDoesNotReadItsOwnAnswers(t *testing.T) {
	path := tempFile(t, "a.sfen", "startpos\n")
	appended, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for _, command := range []string{"moves", "mate"} {
		var stderr strings.Builder
		assert.Equal(t, statusFailure, run(ctx, []string{command, "--file", path}, nil, appended, &stderr))
		assert.Contains(t, stderr.String(), "standard output is also an input")
	}
	require.NoError(t, appended.Close())
	requireFile(t, path, "startpos\n")
}

func TestAPatternAfterOutIsRefused(t *testing.T) {
	hcpe := string(cases.Bytes("records.hcpe"))
	for _, c := range []struct {
		command, files, content string
	}{
		{"convert --to kifu", "a.kifu b.kifu c.kifu", shortKIF},
		{"convert --to kifu", "a.kifu B.kifu", shortKIF}, // as most locales sort them
		{"convert --to hcpe", "a.hcpe b.hcpe", hcpe},
		{"records shuffle", "a.hcpe b.hcpe", hcpe},
		{"records dedup", "a.hcpe b.hcpe", hcpe},
	} {
		command, files := strings.Fields(c.command), strings.Fields(c.files)
		folder := map[string]string{"notes.md": "x", ".hidden" + filepath.Ext(files[0]): "x"}
		for _, name := range files {
			folder[name] = c.content
		}
		t.Chdir(tempFolder(t, folder))
		idaten(t, slices.Concat(command, []string{"--out"}, files)...).fails(t, statusUsage, "put the inputs before --out")
		requireFile(t, files[0], c.content)

		idaten(t, slices.Concat(command, files[1:], []string{"--out", files[0]})...).ok(t)
		require.NoError(t, os.WriteFile("z"+filepath.Ext(files[0]), []byte(c.content), 0o600))
		idaten(t, slices.Concat(command, []string{"--out"}, files)...).ok(t) // the pattern would give z too
	}
	dir := tempFolder(t, map[string]string{"a.csa": scoredCSA, "b.csa": scoredCSA})
	a, b := filepath.Join(dir, "a.csa"), filepath.Join(dir, "b.csa")
	idaten(t, "convert", "--out", a, b, "--to", "csa").fails(t, statusUsage, "*.csa")
	idaten(t, "convert", "--out", b, a, "--to", "csa").ok(t)
}
