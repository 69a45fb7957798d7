package main

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

//go:embed testdata/release-5e67e06
var releaseFiles embed.FS

const releasePosition = "7nk/7s1/6P1p/7N1/9/9/9/1p7/K8 b - 1"

func releaseFile(t *testing.T, name string) string {
	t.Helper()
	content, err := releaseFiles.ReadFile("testdata/release-5e67e06/" + name)
	require.NoError(t, err)
	return string(content)
}

// The expected totals in this file are what the release printed.

func TestTheReleasesCheckpointResumes(t *testing.T) {
	if testing.Short() {
		t.Skip("splits a whole run")
	}
	path := tempFile(t, "stopped.checkpoint", releaseFile(t, "stopped.checkpoint"))
	out := idaten(t, "perft", "6", "--shard", "1/8", "--checkpoint", path, "startpos", "moves", "7g7f").ok(t)
	assert.Equal(t, "Shard: 1/8\nNodes searched: 138757275\n", out)
}

func TestTheReleasesFinishedCheckpointOpensWhole(t *testing.T) {
	args := []string{"perft", "4", "--stats", "--divide", releasePosition}
	out := idaten(t, append(args, "--checkpoint", tempFile(t, "finished.checkpoint", releaseFile(t, "finished.checkpoint")))...).ok(t)
	assert.Contains(t, out, "Captures: 627\nPromotions: 91\nChecks: 240\nMates: 0\nNodes searched: 13840\n")
	assert.Equal(t, idaten(t, args...).ok(t), out)
}

func TestTheReleasesShardsMergeWithNewOnes(t *testing.T) {
	const want = "Nodes searched: 276324\n"
	old := slices.Collect(strings.Lines(releaseFile(t, "shards.json")))
	assert.Equal(t, want, idatenWithInput(t, strings.Join(old, ""), "merge", "-").ok(t))
	for i := range old {
		mixed := slices.Clone(old)
		mixed[i] = idaten(t, "perft", "5", "--json", "--shard", fmt.Sprint(i, "/3"), releasePosition).ok(t)
		assert.Equal(t, want, idatenWithInput(t, strings.Join(mixed, ""), "merge", "-").ok(t))
	}
}
