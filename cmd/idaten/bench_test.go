package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bench"
	"github.com/idaten-go/shogi/bitboard"
)

// quickBench runs one round of one short workload.
func quickBench(t *testing.T, args ...string) outcome {
	t.Helper()
	return idaten(t, append([]string{"bench", "--run", "play/max-moves", "--rounds", "1"}, args...)...)
}

func TestBenchFormats(t *testing.T) {
	t.Setenv("IDATEN_BACKEND", " ")
	assert.Regexp(t, `play/max-moves +generic +[0-9.]+ `, quickBench(t, "--backends", "generic").ok(t))
	assert.Contains(t, quickBench(t, "--backends", "generic", "--benchstat").ok(t), "BenchmarkPlay/max-moves/by=generic-1\t105677\t")
	assert.Equal(t, "count/start\nplain-count/start\n", idaten(t, "bench", "--list", "--run", "count/start").ok(t))

	report := decodeLines[bench.Report](t, quickBench(t, "--json", "--processor", "Chip").ok(t))[0]
	assert.Equal(t, "Chip", report.Processor)
	assert.Len(t, report.Results, len(bitboard.Backends()))
	report = decodeLines[bench.Report](t, quickBench(t, "--json", "--backend", "generic").ok(t))[0]
	require.Len(t, report.Results, 1)
	assert.Equal(t, "generic", report.Results[0].Backend)
}

func TestBenchRefuses(t *testing.T) {
	for args, cause := range map[string]string{
		"--run (":                              "--run: error parsing regexp",
		"--run nothing":                        "no workload matches",
		"--rounds 0":                           "--rounds must be from 1 to 1000",
		"--peer ./engine":                      "NAME=PROTOCOL:LEAVES:COMMAND",
		"--peer-timeout 0s":                    "must be positive",
		"--json --benchstat":                   "benchstat",
		"--backend generic --backends generic": "not both",
		"--backends mmx":                       "generic",
		"--backends sse2,neon":                 "cannot run here",
		"--backends generic,generic":           "twice",
		"--peer a=usi:list:engine":             "nothing to run",
		"--run ^list/ --peer a=usi:list:x --peer a=usi:list:y": "two peers",
		"list/start": "unknown command",
	} {
		quickBench(t, strings.Fields(args)...).fails(t, statusUsage, cause)
	}
	absent := filepath.Join(t.TempDir(), "absent")
	quickBench(t, "--run", "list/start", "--peer", "a=file:list:"+absent).fails(t, statusFailure, "peer a: ")
}

func benchReport(fingerprint, seconds string) string {
	return `{"version":1,"move_order":1,"processor":"Chip","results":[{"workload":"w","backend":"generic","items":9,"unit":"node",` +
		`"fingerprint":"` + fingerprint + `","seconds":[` + seconds + `]}]}`
}

func TestBenchCompare(t *testing.T) {
	before := tempFile(t, "before.json", benchReport("f1", "1,1,1"))
	after := tempFile(t, "after.json", benchReport("f1", "1.1,1.1,1.1"))
	assert.Contains(t, idaten(t, "bench", "compare", before, after).ok(t), "| before generic | after generic |")
	idaten(t, "bench", "compare", "--max-regression", "11", before, after).ok(t)
	idaten(t, "bench", "compare", "--max-regression", "9%", before, after).fails(t, statusFailure, "grew by 10.0%")
	assert.Contains(t, idatenWithInput(t, benchReport("f1", "1"), "bench", "compare", "-").ok(t), "Passed")

	// A failed comparison still has its summary and its chart.
	svg := filepath.Join(t.TempDir(), "chart.svg")
	failed := idaten(t, "bench", "compare", "--svg", svg, before, tempFile(t, "before.json", benchReport("f2", "1")))
	failed.fails(t, statusFailure, "but f1 on generic in "+before)
	assert.Contains(t, failed.stdout, "Failed")
	chart, err := os.ReadFile(svg)
	require.NoError(t, err)
	assert.Contains(t, string(chart), "</svg>")
}

func TestBenchCompareRefuses(t *testing.T) {
	report := tempFile(t, "a.json", benchReport("f1", "1"))
	idaten(t, "bench", "compare").fails(t, statusUsage, "at least one REPORT")
	idaten(t, "bench", "compare", "--svg", report, report).fails(t, statusUsage, "ends in .svg")
	for _, limit := range []string{"-1", "NaN", "five", ""} {
		idaten(t, "bench", "compare", "--max-regression", limit, report).fails(t, statusUsage, "must be a percentage")
	}
	idaten(t, "bench", "compare", report, tempFile(t, "table.txt", "workload")).fails(t, statusFailure, "table.txt: not a bench report")
}

func TestBenchPositions(t *testing.T) {
	on := func(text string, args ...string) outcome {
		file := tempFile(t, "mine.sfen", text)
		return idaten(t, append([]string{"bench", "--rounds", "1", "--backends", "generic", "--run", "^list/", "--positions", file}, args...)...)
	}
	const clean = "startpos\nstartpos moves 7g7f\n"
	mine := on(clean, "--json").ok(t)
	report := decodeLines[bench.Report](t, mine)[0]
	assert.Equal(t, "mine.sfen", report.Corpus.Name)
	require.Len(t, report.Results, 1)
	assert.EqualValues(t, 25470+30406, report.Results[0].Items)
	assert.Contains(t, on("\uFEFF# mine\r\nstartpos ;D1 30\r\n\r\nposition startpos moves 7g7f").ok(t), report.Corpus.Hash)
	assert.Equal(t, "list/game\n", on(clean, "--list").ok(t))

	on("startpos\n\nstartpos moves 7g7e\n").fails(t, statusFailure, "mine.sfen: line 3: ")
	on("# nothing\n").fails(t, statusFailure, "mine.sfen has no positions")
	builtIn := tempFile(t, "built-in.json", benchReport("f1", "1"))
	idaten(t, "bench", "compare", builtIn, tempFile(t, "mine.json", mine)).fails(t, statusFailure, "ran on different positions")
}
