package bench

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func sampleText(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("testdata/report-v1.json")
	require.NoError(t, err)
	return string(text)
}

func TestVersion1StillReads(t *testing.T) {
	report, err := ReadReport(strings.NewReader(sampleText(t)))
	require.NoError(t, err)
	assert.JSONEq(t, sampleText(t), written(t, report.WriteJSON))

	// No order of moves changes this fingerprint, so it holds for good.
	stored, _ := report.lookUp("bitboard/rook", "generic")
	today, err := Run(t.Context(), Options{Match: regexp.MustCompile("bitboard/rook"), Rounds: 1})
	require.NoError(t, err)
	assert.Equal(t, stored.Fingerprint, today.Results[0].Fingerprint)
}

// The first release wrote report-5e67e06.json, as testdata/README.md tells.
func TestAReportOfTheFirstReleaseOpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/report-5e67e06.json")
	require.NoError(t, err)
	old, err := ReadReport(bytes.NewReader(text))
	require.NoError(t, err)
	assert.JSONEq(t, string(text), written(t, old.WriteJSON))
	assert.Subset(t, Workloads(), distinct(workloadOf, newIndex(old)), "a stored name must keep its meaning")
	assert.Contains(t, written(t, old.WriteTable), "list, geometric mean")

	today, err := Run(t.Context(), Options{Match: regexp.MustCompile("^bitboard/rook$|^play/max-moves$"), Rounds: 1})
	require.NoError(t, err)
	old.Name, today.Name = "old", "today"
	c := compared(t, CompareOptions{}, old, today)
	require.NoError(t, c.Err())
	assert.Contains(t, written(t, c.WriteMarkdown), "| old avx2 |")
	assert.NotEmpty(t, chartOf(t, c).Rects)
}

func TestAReportWithAWorkloadThatIsGoneOpensWhole(t *testing.T) {
	text, err := os.ReadFile("testdata/report-171b802.json")
	require.NoError(t, err)
	old, err := ReadReport(bytes.NewReader(text))
	require.NoError(t, err)
	assert.JSONEq(t, string(text), written(t, old.WriteJSON))
	require.NotContains(t, Workloads(), "plain-walk/no-mate")
	assert.Equal(t, 3, strings.Count(written(t, old.WriteTable), "\nplain-walk/no-mate "), "two speeds and their ratio")
}

func TestReportsAsWindowsSavesThem(t *testing.T) {
	want, err := ReadReport(strings.NewReader(sampleText(t)))
	require.NoError(t, err)
	crlf := strings.ReplaceAll(sampleText(t), "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	require.NoError(t, err)
	for _, text := range []string{"\uFEFF" + crlf, utf16} {
		got, err := ReadReport(strings.NewReader(text))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestBadReports(t *testing.T) {
	with := func(results string) string { return `{"version":1,"move_order":1,"results":[` + results + `]}` }
	const good = `{"workload":"w","peer":"p","items":1,"seconds":[1]}`
	change := func(old, by string) string { return with(strings.Replace(good, old, by, 1)) }
	for _, c := range [][2]string{
		{"", "line 1: unexpected end"},
		{"{\n\n  oops", "line 3: invalid character"},
		{with(good) + "\n" + with(good), "line 2: invalid character"},
		{`[]`, "not a bench report"},
		{`{"nodes":30}`, "not a bench report"},
		{`{"results":"changed","version":2}`, "has version 2, and this release reads up to 1"},
		{with(good + "," + good), `result 2, "w" on "p": it is there twice`},
		{with(strings.Repeat("{},", maxResults) + "{}"), "over 2000 results"},
		{`{"corpus":{"name":"a"},` + with(good)[1:], `"corpus" needs "positions" and "hash"`},
		{change(`"items":1`, `"items":0`), `needs "workload" and "items"`},
		{change(`"peer"`, `"backend"`), `no "fingerprint"`},
		{change(`"peer"`, `"backend":"b","peer"`), `either "backend" or "peer"`},
		{change("[1]", "[]"), `times in "seconds"`},
		{change("[1]", "[1,0]"), "0 seconds is no possible time"},
	} {
		_, err := ReadReport(strings.NewReader(c[0]))
		assert.ErrorContains(t, err, c[1])
	}
}

type endless struct{}

func (endless) Read(b []byte) (int, error) { return len(b), nil }

func TestAnEndlessReportIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 32 MiB")
	}
	_, err := ReadReport(endless{})
	assert.ErrorContains(t, err, "over 32 MiB")
}
