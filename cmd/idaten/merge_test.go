package main

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

//go:embed testdata/shards-v1.json
var sampleShards string

var sampleShardsRun = []string{"perft", "5", "--stats", "--divide", "7nk/7s1/6P1p/7N1/9/9/9/1p7/K8 b - 1"}

func TestMergeAddsUpShards(t *testing.T) {
	args := []string{"merge"}
	for i := range 3 {
		out := idaten(t, "perft", "4", "--json", "--shard", fmt.Sprint(i, "/3")).ok(t)
		args = append(args, tempFile(t, fmt.Sprint(i, ".json"), out))
	}
	assert.Equal(t, "Nodes searched: 719731\n", idaten(t, args...).ok(t))
	assert.JSONEq(t, `{"nodes":719731,"depth":4,"shards":3,"sfen":"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"}`,
		idaten(t, append(args, "--json")...).ok(t))

	out := idaten(t, "merge", args[1], args[1], tempFile(t, "1.json", ""), args[3])
	for _, cause := range []string{"repeated shard 0/3", "1.json: the file is empty", "missing shards of 3: 1"} {
		out.fails(t, statusFailure, cause)
	}
	assert.Empty(t, out.stdout)
}

func TestMergeReadsVersion1HoweverItWasSaved(t *testing.T) {
	want := idaten(t, sampleShardsRun...).ok(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleShards)
	require.NoError(t, err)
	// An old shard and a new one make a whole only if the split has not changed.
	old, _, _ := strings.Cut(sampleShards, "\n")
	mixed := old + idaten(t, append(sampleShardsRun, "--json", "--shard", "1/2")...).ok(t)
	var joined8, joined16 string // of files that each start with a byte-order mark
	for line := range strings.Lines(sampleShards) {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line)
		require.NoError(t, err)
		joined8, joined16 = joined8+"\ufeff"+line, joined16+wide
	}
	for _, text := range []string{joined8, joined16, sampleShards, "\ufeff" + sampleShards, utf16, strings.ReplaceAll(sampleShards, ",", ",\r\n "), mixed} {
		assert.Equal(t, want, idatenWithInput(t, text, "merge", "-").ok(t))
	}
}

func TestMergeShowsAShardsOwnErrorAndReadsOn(t *testing.T) {
	failed := idaten(t, "perft", "2", "--json", "--shard", "0/2", "--checkpoint", tempFile(t, "0.checkpoint", "{}"))
	sound := idaten(t, "perft", "2", "--json", "--shard", "1/2").ok(t)
	out := idatenWithInput(t, failed.stdout+sound, "merge", "-")
	for _, cause := range []string{"-: its perft failed", "0.checkpoint: it is damaged", "missing shards of 2: 0\n"} {
		out.fails(t, statusFailure, cause)
	}
}

func TestMergeRefuses(t *testing.T) {
	for text, cause := range map[string]string{
		"Nodes searched: 30\n":                                    "not the JSON of",
		`{"nodes":30}`:                                            "not the result of a shard",
		sampleShards[:len(sampleShards)-20]:                       "- (result 2): not the JSON of",
		`{"nodes":"9","shard":{"version":2}}`:                     "version 2",
		strings.Replace(sampleShards, `"nodes":`, `"nodes":1`, 1): "damaged",
	} {
		out := idatenWithInput(t, text, "merge", "-")
		out.fails(t, statusFailure, cause)
		assert.Empty(t, out.stdout)
	}
	checkpoint := filepath.Join(t.TempDir(), "0.checkpoint")
	idaten(t, "perft", "2", "--shard", "0/1", "--checkpoint", checkpoint).ok(t)
	idaten(t, "merge", checkpoint).fails(t, statusFailure, "0.checkpoint: it is not the result of a shard")
	assert.NotContains(t, idaten(t, "merge", t.TempDir()).stderr, "JSON", "a folder")
	idaten(t, "merge").fails(t, statusUsage, "at least one FILE")
}
