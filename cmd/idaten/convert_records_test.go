package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// convertedTo returns a new file with what convert makes of others.
func convertedTo(t *testing.T, format string, args ...string) string {
	t.Helper()
	return tempFile(t, "converted."+format, idaten(t, append([]string{"convert", "--to", format}, args...)...).ok(t))
}

func TestConvertGoesBetweenTheRecordFormats(t *testing.T) {
	hcpe, psv := tempFile(t, "a.hcpe", string(firstRecords("hcpe", 40))), tempFile(t, "a.psv", string(firstRecords("psv", 40)))
	for _, from := range []string{psv, convertedTo(t, "psv", hcpe), convertedTo(t, "hcpe3", hcpe), hcpe} {
		assert.Equal(t, firstRecords("hcpe", 40), []byte(idaten(t, "convert", from, "--to", "hcpe").ok(t)))
	}
	row := cases.Table("records.tsv")[0]
	assert.Contains(t, idaten(t, "convert", psv, "--to", "usi").ok(t), row.Get("sfen")+" moves "+row.Get("move")+"\n")

	saz, hcpe3 := caseFile(t, "selfplay.saz"), caseFile(t, "selfplay.hcpe3")
	assert.Equal(t, samplesIn(t, saz), samplesIn(t, convertedTo(t, "hcpe3", saz)))
	o := idaten(t, "convert", hcpe3, "--to", "psv")
	assert.Contains(t, o.stderr, "drops: visits")
	shown := decodeLines[sampleAnswer](t, idatenWithInput(t, o.ok(t), "records", "show", "-", "--format", "psv", "--count", "0", "--json").ok(t))
	require.Len(t, shown, 408)
	for i, row := range cases.Table("selfplay.tsv") {
		require.Equal(t, []any{row.Get("sfen"), row.Get("move"), row.Int("score"), row.Int("result")},
			[]any{shown[i].SFEN, shown[i].Move, int(shown[i].Score), int(*shown[i].Result)})
	}
	assert.Equal(t, idaten(t, "convert", hcpe3, "--to", "usi").ok(t), idaten(t, "convert", saz, "--to", "usi").ok(t))
}

// scoredGames has a win for Black, with scores from Black's view as in floodgate, and a game with no result.
const scoredGames = `V2.2
'black_rate:a:3600
'white_rate:b:3700
PI
+
+7776FU
'** 50
-3334FU
'** 100000
+2726FU
%TORYO
/
PI
+
+5756FU
`

func TestGamesGiveResultsAndScoresToRecordsAndArrays(t *testing.T) {
	csa := tempFile(t, "a.csa", scoredGames)
	arrays := encodeTo(t, csa, "--fill", "score,result")
	scores := valuesOf[int16](t, arrays, "score")
	assert.Equal(t, []int16{50, scores[1], 0, 0}, scores)
	assert.Less(t, scores[1], int16(-30000))
	assert.Equal(t, []int8{1, -1, 1, 0}, valuesOf[int8](t, arrays, "result"))
	assert.InDeltaSlice(t, []float32{0.51653, 0, 0.5, 0.5}, valuesOf[float32](t, arrays, "value"), 1e-5)
	for _, format := range []string{"hcpe", "psv", "hcpe3"} {
		got := encodeTo(t, convertedTo(t, format, csa, "--fill", "result", "--fill", "score"))
		delete(got, "policy.npy")
		sameArrays(t, arrays, got)
	}
	for _, args := range [][]string{{"encode", csa, "--out", t.TempDir()}, {"convert", csa, "--to", "hcpe"}} {
		notes := idaten(t, append(args, "--fill", "score,result")...).stderr + idaten(t, args...).stderr
		for _, want := range []string{"no score, written as 0: 2 of 4", "no result, written as draws: 1 of 4", "no score, left out: 2 of 4", "no result, left out: 1 of 4"} {
			assert.Contains(t, notes, want)
		}
	}

	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(csa), "README.txt"), []byte("Some games.\n"), 0o600))
	strong := encodeTo(t, filepath.Dir(csa), "--min-rating", "3500")
	assert.Equal(t, []int8{1, -1}, valuesOf[int8](t, strong, "result"))
	sameArrays(t, strong, encodeTo(t, convertedTo(t, "psv", csa, "--ending", "resignation")))
	idaten(t, "encode", caseFile(t, "selfplay.hcpe3"), "--max-moves", "5", "--out", t.TempDir()).fails(t, statusFailure, "passes the filters")
}

func TestFiltersSayThatTheyCannotChooseAmongRecords(t *testing.T) {
	file := caseFile(t, "records.hcpe")
	for _, args := range [][]string{{"encode", "--packed", "--out", t.TempDir()}, {"convert", "--to", "psv"}} {
		idaten(t, append(args, file, "--min-rating", "3000")...).fails(t, statusOK, "all of its records are taken")
	}
}

func TestSelfPlayKeepsItsOutcomeAsAGame(t *testing.T) {
	for _, line := range []string{
		"position startpos moves 7g7f resign",
		"position startpos moves 7g7f 3c3d win",
		"position startpos moves" + strings.Repeat(" 5i5h 5a5b 5h5i 5b5a", 3) + " rep_draw",
	} {
		usi := tempFile(t, "a.usi", line)
		assert.Equal(t, idaten(t, "convert", usi, "--to", "csa").ok(t), strings.ReplaceAll(
			idaten(t, "convert", convertedTo(t, "hcpe3", usi, "--fill", "score"), "--to", "csa").ok(t), "'** 0\n", ""))
	}
}

func TestConvertReportsBadRecordsAndGoesOn(t *testing.T) {
	bad := tempFile(t, "bad.hcpe", damagedRecords("hcpe", 34, 0x80, 0x14))
	kingless, misnamed := tempFile(t, "a.usi", "4k4/9/9/9/9/9/9/9/9 b G 1 moves G*5c"), tempFile(t, "a.psv", string(firstRecords("hcpe", 20)))
	o := idaten(t, "convert", bad, kingless, "--to", "psv", "--fill", "score,result")
	for _, want := range []string{"bad.hcpe: record 3: 5f1a is illegal", "a.usi: line 1: a packed position needs both kings", "2 of 21"} {
		o.fails(t, statusFailure, want)
	}
	assert.Len(t, o.stdout, 19*40)
	idaten(t, "convert", bad, misnamed, "--to", "psv").fails(t, statusFailure, "holds hcpe records")
	o = idaten(t, "convert", misnamed, kingless, bad, "--to", "usi")
	o.fails(t, statusFailure, "2 of 22")
	assert.Equal(t, 20, strings.Count(o.stdout, "\n"))
}

func TestARunWithNoSampleLeftNamesFillAndKeepsItsOutput(t *testing.T) {
	won, unfinished := tempFile(t, "a.usi", "startpos moves 7g7f resign"), tempFile(t, "a.usi", "startpos moves 7g7f")
	scored := tempFile(t, "a.csa", "PI\n+\n+7776FU\n'** 50\n")
	for _, format := range []string{"hcpe", "psv", "hcpe3"} {
		out := tempFile(t, "old."+format, "old")
		for want, args := range map[string][]string{
			"--fill score writes 0 where":            {won, unfinished},
			"--fill result writes a draw where":      {scored},
			"--fill score,result writes 0 or a draw": {unfinished},
			"nothing to write":                       {won, "--fill", "score", "--min-rating", "3500"},
			"missing.usi":                            {won, "missing.usi", "--fill", "score"},
		} {
			idaten(t, append([]string{"convert", "--to", format, "--out", out}, args...)...).fails(t, statusFailure, want)
			require.Equal(t, map[string][]byte{"old." + format: []byte("old")}, arraysIn(t, filepath.Dir(out)))
		}
	}
	idaten(t, "encode", won, scored, "--out", t.TempDir()).fails(t, statusFailure, "--fill score,result")
	idaten(t, "convert", won, "--to", "hcpe", "--fill", "value").fails(t, statusUsage, "must be score, result")
	idaten(t, "convert", won, "--to", "csa", "--fill", "score").fails(t, statusUsage, "--fill is for hcpe")
}
