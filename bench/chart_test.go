package bench

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type chart struct {
	Texts []string `xml:"text"`
	Rects []struct {
		Class string  `xml:"class,attr"`
		Width float64 `xml:"width,attr"`
	} `xml:"rect"`
}

func chartOf(t *testing.T, c *Comparison) (parsed chart) {
	t.Helper()
	require.NoError(t, xml.Unmarshal([]byte(written(t, c.WriteChart)), &parsed))
	return parsed
}

func TestChartOfOneReportWithPeers(t *testing.T) {
	report := raceReport()
	report.Results = append(report.Results, own("bitboard/and", "avx2", 1))
	got := chartOf(t, compared(t, CompareOptions{}, report))
	assert.Subset(t, got.Texts, []string{"list/matsuri, million nodes a second", "avx2", "2.00 (2.00x)", "slow", "0.125 *"})
	require.Len(t, got.Rects, 1+4*3, "the page, and only the perft workloads")
	matsuri := got.Rects[4:7]
	assert.Equal(t, "own", matsuri[0].Class)
	assert.Equal(t, "peer", matsuri[2].Class)
	assert.InEpsilon(t, 16, matsuri[0].Width/matsuri[1].Width, 0.01)
	assert.InEpsilon(t, 2, matsuri[0].Width/matsuri[2].Width, 0.01)
}

func TestChartWithoutPerft(t *testing.T) {
	got := chartOf(t, compared(t, CompareOptions{}, reportOf("a", own("w", "avx2", 1)), reportOf("b", own("w", "neon", 1))))
	assert.Subset(t, got.Texts, []string{"w, million nodes a second", "a avx2", "b neon"})
}

func TestNamesStayTextInTheChart(t *testing.T) {
	assert.Contains(t, chartOf(t, everywhere(t, "<a>&\"\x00\uFFFF")).Texts, `<a>&"   <a>&"  `)
	for _, rect := range chartOf(t, everywhere(t, strings.Repeat("長", 500))).Rects {
		assert.GreaterOrEqual(t, rect.Width, 0.0)
	}
	assert.Equal(t, "ab…fg", shorten("abcdefg", 5))
}
