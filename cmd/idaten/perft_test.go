package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const perftMated = "8k/8G/7+R1/9/9/9/9/9/K8 w - 1"

func TestPerftText(t *testing.T) {
	out := idaten(t, "perft", "3")
	assert.Equal(t, "Nodes searched: 25470\n", out.ok(t))
	assert.NotContains(t, out.stderr, "hash")
	assert.NotContains(t, out.stderr, "\r", "a progress bar")
	assert.Equal(t, "Captures: 59\nPromotions: 30\nChecks: 48\nMates: 0\nNodes searched: 25470\n",
		idaten(t, "perft", "3", "--stats", "--leaves", "play", "--threads", "3").ok(t))
	assert.Equal(t, "9i8h: 3\n9i8i: 3\n9i9h: 3\nNodes searched: 9\n",
		idaten(t, "perft", "2", "--divide", "8k/9/9/9/9/9/9/9/K8", "b", "-", "1").ok(t))

	out = idaten(t, "perft", "5", "--hash", "1", "--seed", "18446744073709551615")
	assert.Equal(t, "Nodes searched: 19861490\n", out.ok(t))
	assert.Contains(t, out.stderr, "including hash hits")
}

func TestPerftJSON(t *testing.T) {
	object := func(args ...string) map[string]any {
		out := idaten(t, append([]string{"perft", "--json", "--backend", "generic"}, args...)...)
		got := decodeLines[map[string]any](t, out.ok(t))[0]
		assert.Empty(t, out.stderr)
		assert.IsType(t, 0.0, got["seconds"])
		assert.Equal(t, "generic", got["backend"])
		delete(got, "seconds")
		delete(got, "backend")
		return got
	}
	assert.Equal(t, map[string]any{"nodes": 900.0}, object("2"))
	assert.Equal(t, map[string]any{"nodes": 0.0, "divide": []any{}}, object("2", "--divide", perftMated))
	assert.Equal(t, map[string]any{
		"nodes": 25470.0, "captures": 59.0, "promotions": 30.0, "checks": 48.0, "mates": 0.0, "hash_mb": 2.0, "seed": 0.0,
	}, object("3", "--stats", "--hash", "2"))
	assert.Contains(t, object("1", "--divide")["divide"], map[string]any{"move": "7g7f", "nodes": 1.0})
}

func TestPerftFileAnswersOneLineEach(t *testing.T) {
	out := idatenWithInput(t, "startpos\r\n\r\nnonsense\r\n"+perftMated, "perft", "1", "--file", "-", "--stats", "--hash", "1")
	out.fails(t, statusFailure, "line 3")
	assert.Regexp(t, "^Captures: 0\t.*\tNodes searched: 30\nerror: line 3: .*\nCaptures: 0\t.*\tNodes searched: 0\n$", out.stdout)
}

func TestPerftSuite(t *testing.T) {
	file := tempFile(t, "suite.epd", "startpos ;D1 30 ;D2 900 ;D3 1 ;D4 2\nstartpos ;D4 719731\nstartpos\n")
	assert.Equal(t, "ok: D2 900\nskipped: every count is deeper\nNodes searched: 900\n", idaten(t, "perft", "2", "--file", file).ok(t))

	out := idaten(t, "perft", "4", "--file", file)
	out.fails(t, statusFailure, "line 1: mismatch at depth 3")
	assert.Equal(t, "mismatch: D3 25470, expected 1\nok: D4 719731\nNodes searched: 719731\n", out.stdout)

	type verdict struct {
		Suite                  string
		Depth, Expected, Nodes int
	}
	assert.Equal(t, []verdict{{"mismatch", 3, 1, 25470}, {Suite: "skipped"}, {Nodes: 25470}},
		decodeLines[verdict](t, idaten(t, "perft", "3", "--file", file, "--json").stdout))
}

func TestZeroPaddedNumbersAreDecimal(t *testing.T) {
	out := idaten(t, "perft", "01", "--json", "--threads", "08", "--hash", "010", "--seed", "010")
	assert.Contains(t, out.ok(t), `"hash_mb":10,"seed":10}`)
}

func TestASuiteThatChecksNothingFails(t *testing.T) {
	const cause = "idaten: nothing was checked: the input has no count to depth 1\n"
	assert.Equal(t, outcome{statusFailure, "skipped: every count is deeper\n", cause}, idaten(t, "perft", "1", "startpos ;D2 900"))
	for _, suite := range []string{"", "# nothing\n", "startpos ;D2 900\nstartpos ;D3 25470\n"} {
		idatenWithInput(t, suite, "perft", "1", "--file", "-").fails(t, statusFailure, cause)
		idatenWithInput(t, suite, "perft", "1", "--file", "-", "--json").fails(t, statusFailure, cause)
	}
}

func TestPerftBadUsage(t *testing.T) {
	for args, cause := range map[string]string{
		"": "give a depth", "33": "0 to 32", "1 --threads -1": "--threads", "1 --threads 5000": "--threads",
		"1 --hash -1": "--hash", "1 --hash 99999999": "--hash", "1 --leaves all": "--leaves",
		"1 --shard 4/4": "from 0 to 3", "1 --shard=": "I/N", "1 --checkpoint=": "--checkpoint",
		"1 --checkpoint -": "name of a file", "1 --hash 1G": "plain digits", "1 --hash 9223372036854775808": "too large",
		"1 --seed 18446744073709551616": "too large", "1 -hash 4": "write --hash", "1 -leaves=list": "write --leaves",
		"1 --shard 0/2 --file -": "--file", "1 --checkpoint c --file -": "--file", "1 --shard 0/2 startpos ;D1 30": "suite",
	} {
		idaten(t, strings.Fields("perft "+args)...).fails(t, statusUsage, cause)
	}
}

func TestPerftInterruptedPrintsNoCount(t *testing.T) {
	for _, args := range []string{"perft 20", "perft 20 --json --hash 1"} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(20*time.Millisecond, cancel)
		var stdout, stderr strings.Builder
		status := run(ctx, strings.Fields(args), strings.NewReader(""), &stdout, &stderr)
		assert.Equal(t, outcome{statusFailure, "", "idaten: interrupted\n"}, outcome{status, stdout.String(), stderr.String()})
	}
}

// Making every last move takes far longer than one save, so each kill finds it at work.
func TestPerftResumesAfterAKill(t *testing.T) {
	if testing.Short() || runtime.GOARCH == "wasm" {
		t.Skip("an emulated test binary cannot run itself")
	}
	self, err := os.Executable()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "run.checkpoint")
	perft := []string{"perft", "6", "--stats", "--checkpoint", path}
	killAt := func(next int, args ...string) {
		cmd := exec.CommandContext(t.Context(), self, append(append([]string{asCommandArgument}, perft...), args...)...)
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool {
			var c struct{ State struct{ Next int } }
			text, err := os.ReadFile(path)
			return err == nil && json.Unmarshal(text, &c) == nil && c.State.Next >= next
		}, time.Minute, 50*time.Millisecond)
		require.NoError(t, cmd.Process.Kill())
		require.Error(t, cmd.Wait())
	}
	killAt(0, "--leaves", "play", "--threads", "3")
	killAt(1, "--leaves", "play", "--threads", "1", "--backend", "generic")
	want := "Captures: 3387051\nPromotions: 1588324\nChecks: 1730177\nMates: 0\nNodes searched: 547581517\n"
	assert.Equal(t, want, idaten(t, append(perft, "--hash", "32")...).ok(t))
	assert.Equal(t, want, idaten(t, append(perft, "--leaves", "play")...).ok(t))
	idaten(t, "perft", "5", "--checkpoint", path).fails(t, statusFailure, "depth 6, not 5")
}

func TestProgressNeedsATerminal(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	assert.Nil(t, newProgress(file, "perft"))
	assert.Nil(t, newProgress(io.Discard, "perft"))
	require.NoError(t, file.Close())
}

func TestProgressShowsTheWorkThatIsLeft(t *testing.T) {
	var screen strings.Builder
	p := &progress{w: &screen, label: "perft", start: time.Now().Add(time.Hour), first: -1}
	p.set(40, 100)
	p.set(50, 100)
	assert.Empty(t, screen.String(), "too early for a bar")
	p.start = time.Now().Add(-progressDelay)
	p.set(70, 100)
	assert.Regexp(t, `perft, resumed at 40% +50% .*\[\w+:\w+\]`, screen.String())

	screen.Reset()
	p = &progress{w: &screen, start: p.start}
	p.set(1, 1000)
	assert.Contains(t, screen.String(), "1/1000", "under one percent")
}
