package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/cmd/idaten/internal/diff"
	"github.com/idaten-go/shogi/internal/testkit/usitest"
)

func TestDiffFindsFairyStockfishsPawnDropMate(t *testing.T) {
	args := []string{"diff", "--engine", usitest.FairyStockfish(t), "--option", "UCI_Variant=shogi"}
	out := idaten(t, append(args, "1", "8k/9/7+R1/9/9/9/9/9/K8 b P 1")...)
	out.fails(t, statusFailure, "the engine differs")
	assert.Equal(t, `sfen: 8k/9/7+R1/9/9/9/9/9/K8 b P 1
path: -
nodes: 92 at depth 1, and the engine counts 93
extra: P*1b (pawn-drop mate)
`, out.stdout)

	out = idaten(t, append(args, "--json", "3", "9/8k/9/7+R1/9/9/9/9/K8 b P 1")...)
	out.fails(t, statusFailure, "the engine differs")
	assert.JSONEq(t, `{"differs": true, "sfen": "8k/9/7+R1/9/9/9/9/9/K8 b P 3", "path": ["2d2c", "1b1a"],
		"depth": 1, "nodes": 92, "engine_nodes": 93, "missing": [],
		"extra": [{"move": "P*1b", "rule": "pawn-drop mate"}], "repeated": [], "unsteady": []}`, out.stdout)

	assert.Equal(t, "no difference to depth 3: 25470 nodes\n", idaten(t, append(args, "3")...).ok(t))
}

func TestDiffAnswersEachLine(t *testing.T) {
	engine := usitest.Mock(t, usitest.NoPromotions)
	const input = "startpos\nnonsense\nstartpos moves 7g7f\n"
	out := idatenWithInput(t, input, "diff", "--engine", engine, "--file", "-", "2")
	out.fails(t, statusFailure, "2 of 3 lines failed")
	answers := strings.Split(out.stdout, "\n")
	require.Len(t, answers, 4)
	assert.Equal(t, "no difference to depth 2: 900 nodes", answers[0])
	assert.Contains(t, answers[1], "error: line 2: ")
	assert.Contains(t, answers[2], "\tpath: 1a1b\t")
	assert.Contains(t, answers[2], "\tmissing: 8h3c+")
}

func TestDiffIsNotMisledByAnAnswerPrintedTwice(t *testing.T) {
	const input = "startpos\nstartpos moves 7g7f 3c3d\n8k/8G/8P/9/9/9/9/9/K8 w - 1\nstartpos\n"
	for _, fault := range []usitest.Fault{usitest.Echoes, usitest.EchoesAll, usitest.EchoesBare, usitest.EchoesLate} {
		out := idatenWithInput(t, input, "diff", "--engine", usitest.Mock(t, fault), "--file", "-", "2").ok(t)
		assert.Equal(t, 4, strings.Count(out, "no difference"), fault)
	}
	idaten(t, "diff", "--engine", usitest.Mock(t, usitest.TwoTotals), "2").
		fails(t, statusFailure, `answered "go perft 1" twice, with 30 nodes and with 1`)
}

func TestDiffSetsOptions(t *testing.T) {
	engine := usitest.Mock(t, usitest.NoPromotions)
	idaten(t, "diff", "--engine", engine, "--option", "Style=plain", "--option", "Style=all promotions", "2", "moves", "7g7f").ok(t)
	idaten(t, "diff", "--engine", engine, "--option", "Style=a,b", "1").fails(t, statusFailure, `one of plain, all promotions, not "a,b"`)
	idaten(t, "diff", "--engine", engine, "--option", "Stile=1", "1").fails(t, statusFailure, "No such option: Stile")
}

func TestDiffStopsWhenTheEngineFails(t *testing.T) {
	idaten(t, "diff", "--engine", filepath.Join(t.TempDir(), "missing"), "1").fails(t, statusFailure, "cannot start the engine")
	idaten(t, "diff", "--engine", usitest.Mock(t, usitest.Mute), "--timeout", "50ms", "1").
		fails(t, statusFailure, `did not answer "usi" within 50ms`)

	out := idaten(t, "diff", "--engine", usitest.Mock(t, usitest.Searches), "--json", "1")
	out.fails(t, statusFailure, `does not seem to have "go perft"`)
	assert.Contains(t, decodeLines[badInput](t, out.stdout)[0].Error, "go perft")

	out = idatenWithInput(t, "\n9/9/9/9/4K4/9/9/9/9 b - 1\nstartpos\n", "diff", "--engine", usitest.Mock(t, usitest.Dies), "--file", "-", "1")
	out.fails(t, statusFailure, "line 2: position sfen 9/9/9/9/4K4/9/9/9/9 b - 1: the engine ended (exit status 3)")
	assert.Empty(t, out.stdout)
}

func TestDiffRefusesBadUsage(t *testing.T) {
	for cause, args := range map[string][]string{
		"with --engine":               {"1"},
		"not closed":                  {"--engine", "'e", "1"},
		"the depth is missing":        {"--engine", "e"},
		`1 to 32, not "0"`:            {"--engine", "e", "0"},
		`1 to 32, not "-1"`:           {"--engine", "e", "-1"},
		`1 to 32, not "33"`:           {"--engine", "e", "33"},
		"NAME=VALUE":                  {"--engine", "e", "--option", "Threads", "1"},
		"--timeout must be more than": {"--engine", "e", "--timeout", "0s", "1"},
	} {
		idaten(t, append([]string{"diff"}, args...)...).fails(t, statusUsage, cause)
	}
	idaten(t, "diff", "--engine", "e", "1", "moves", "7g7e").fails(t, statusFailure, "7g7e")
}

func TestDiffPrintsTheRareFaults(t *testing.T) {
	a := newDiffAnswer(diff.Report{Differs: true, Repeated: []string{"7g7f"}}, false)
	a.Unsteady = []string{"2g2f"}
	assert.Contains(t, a.text(), "\nrepeated: 7g7f\nunsteady: 2g2f (")
}
