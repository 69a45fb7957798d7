package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func networkFile(t *testing.T) string {
	t.Helper()
	return tempFile(t, "nn.bin", string(seednet.New(seednet.Usual[0], 1).Bytes()))
}

func TestEvalScoresEachLine(t *testing.T) {
	var input strings.Builder
	var want []evalAnswer
	for _, row := range cases.Table("nnue.tsv") {
		raw := row.Int("kp_256x2-32-32")
		fmt.Fprintln(&input, row.Get("sfen"))
		want = append(want, evalAnswer{row.Get("sfen"), raw / 24, raw})
	}
	net := networkFile(t)
	out := idatenWithInput(t, input.String(), "eval", "--net", net, "--scale", "24", "--file", "-", "--json").ok(t)
	require.Equal(t, want, decodeLines[evalAnswer](t, out))
	assert.Equal(t, fmt.Sprintln(want[0].Raw/16), idaten(t, "eval", "--net", net, want[0].SFEN).ok(t))
}

func TestEvalRefusals(t *testing.T) {
	net := networkFile(t)
	idaten(t, "eval").fails(t, statusUsage, "--net FILE")
	idaten(t, "eval", "--net", net, "--scale", "0").fails(t, statusUsage, "from 1 to 128")
	idaten(t, "eval", "--net", net, "--shape", "halfkp_256x2-32-32").fails(t, statusFailure, "nn.bin: the file is cut short")
	idaten(t, "eval", "--net", tempFile(t, "net.zip", "PK\x03\x04")).fails(t, statusFailure, "net.zip: this is a zip archive")
}

func TestBenchWithANetwork(t *testing.T) {
	assert.Equal(t, "eval/kp_256x2-32-32@be4a8f64\n", idaten(t, "bench", "--list", "--net", networkFile(t)).ok(t))
	idaten(t, "bench", "--shape", "kp_256x2-32-32").fails(t, statusUsage, "--shape needs --net")
}
