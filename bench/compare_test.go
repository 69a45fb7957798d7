package bench

import (
	"errors"
	"fmt"
	"io"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestResultsMustAgree(t *testing.T) {
	a := reportOf("a", own("w", "avx2", 1), own("w", "generic", 1), own("extra", "avx2", 1))
	b := reportOf("b", own("w", "neon", 9))
	c := compared(t, CompareOptions{}, a, b)
	require.NoError(t, c.Err())
	assert.Equal(t, []string{"Report b has 1 of the 2 workloads."}, c.notes)

	b.Results[0].Items++
	require.ErrorContains(t, compared(t, CompareOptions{}, a, b).Err(), "item count of w is 1000001 on neon in b")

	b.Results[0].Fingerprint = "f2"
	require.EqualError(t, compared(t, CompareOptions{}, a, b).Err(), "The fingerprint of w is f2 on neon in b, but f1 on avx2 in a.")

	b.MoveOrder = 2
	c = compared(t, CompareOptions{}, a, b)
	require.NoError(t, c.Err())
	assert.Contains(t, written(t, c.WriteMarkdown), "their fingerprints are not compared")

	a.Results[1].Fingerprint = "f3"
	require.ErrorContains(t, compared(t, CompareOptions{}, a).Err(), "f3 on generic in a")
}

func TestReportsMustOverlap(t *testing.T) {
	c := compared(t, CompareOptions{}, reportOf("a", own("w", "avx2", 1)), reportOf("b", own("x", "avx2", 1)))
	assert.ErrorContains(t, c.Err(), "Report b shares no workload")
}

func TestRegression(t *testing.T) {
	limit := CompareOptions{MaxRegression: new(0.1)}
	before := reportOf("before", own("w", "avx2", 0.9, 0.95, 1), other("w", "peer", 1, 1, 1))
	after := func(seconds ...float64) *Report {
		return reportOf("after", own("w", "avx2", seconds...), other("w", "peer", 9, 9, 9))
	}
	assert.NoError(t, compared(t, limit, before, after(0.1, 0.1, 0.1)).Err(), "faster")
	assert.NoError(t, compared(t, limit, before, after(1.09, 1.09, 1.09)).Err(), "within the limit")
	assert.NoError(t, compared(t, limit, before, after(1, 1.9, 3)).Err(), "within the noise")
	assert.NoError(t, compared(t, CompareOptions{}, before, after(2, 2, 2)).Err(), "no limit")
	assert.ErrorContains(t, compared(t, limit, before, after(1, 1)).Err(), "under 3 rounds")

	slow := after(1.11, 1.9, 3)
	elsewhere := reportOf("elsewhere", own("w", "avx2", 9, 9, 9))
	elsewhere.Processor = "Other chip"
	assert.EqualError(t, compared(t, limit, elsewhere, before, slow).Err(),
		"The time of w on avx2 grew by 100.0% from before to after, and by 11.0% beyond the noise.")

	before.Processor, slow.Processor = "", ""
	c := compared(t, limit, before, elsewhere, slow)
	require.NoError(t, c.Err())
	assert.Equal(t, []string{"No two reports name the same processor, so no speed was held to the limit."}, c.notes)
}

func TestCompareRefuses(t *testing.T) {
	a := raceReport()
	for cause, reports := range map[string][]*Report{
		"0 reports":          nil,
		"65 reports":         make([]*Report, maxReports+1),
		`named "race"`:       {a, a},
		"not a bench report": {a, {}},
	} {
		_, err := Compare(reports, CompareOptions{})
		assert.ErrorContains(t, err, cause)
	}
	for _, limit := range []float64{-1, math.NaN()} {
		_, err := Compare([]*Report{a}, CompareOptions{MaxRegression: &limit})
		assert.ErrorContains(t, err, "must be 0 or more")
	}
}

func TestNilAndZeroValuesAreErrors(t *testing.T) {
	_, err := Compare([]*Report{raceReport(), nil}, CompareOptions{})
	require.EqualError(t, err, "report 2 is nil")
	_, err = ReadReport(nil)
	require.EqualError(t, err, "the reader is nil")

	writers := func(r *Report, c *Comparison) []func(io.Writer) error {
		return []func(io.Writer) error{r.WriteJSON, r.WriteTable, r.WriteBenchmarks, c.WriteMarkdown, c.WriteChart}
	}
	for _, write := range append(writers(nil, nil), writers(new(Report), new(Comparison))...) {
		assert.Error(t, write(io.Discard))
	}
	for _, write := range writers(raceReport(), compared(t, CompareOptions{}, raceReport())) {
		assert.EqualError(t, write(nil), "the writer is nil")
	}
	assert.Error(t, (*Comparison)(nil).Err())
	assert.Error(t, new(Comparison).Err(), "it must not pass for a good verdict")

	var none *Options
	assert.NoError(t, none.Check())
	assert.Equal(t, new(Options).Workloads(), none.Workloads())
}

// hugeReports returns n reports of the most results, which name gives names.
func hugeReports(n int, name func(i int) (workload, backend string)) (reports []*Report) {
	for k := range n {
		r := reportOf(fmt.Sprint("r", k))
		for i := range maxResults {
			workload, backend := name(i)
			r.Results = append(r.Results, own(workload, backend, 1, 1, 1))
		}
		reports = append(reports, r)
	}
	return reports
}

func TestASparseTableBecomesAList(t *testing.T) {
	reports := hugeReports(1, func(i int) (string, string) { return fmt.Sprint("w", i), fmt.Sprint("b", i) })
	markdown := written(t, compared(t, CompareOptions{}, reports...).WriteMarkdown)
	assert.Contains(t, markdown, "| w1999 | node | b1999 | 1.00 ±0% |")
	assert.Less(t, len(markdown), 50*maxResults)
}

func BenchmarkCompare(b *testing.B) {
	for shape, name := range map[string]func(int) (string, string){
		"workloads": func(i int) (string, string) { return fmt.Sprint("w", i), "avx2" },
		"backends":  func(i int) (string, string) { return "w", fmt.Sprint("b", i) },
	} {
		reports := hugeReports(maxReports, name)
		b.Run(shape, func(b *testing.B) {
			for b.Loop() {
				c, err := Compare(reports, CompareOptions{MaxRegression: new(0.05)})
				require.NoError(b, err)
				require.NoError(b, errors.Join(c.Err(), c.WriteMarkdown(io.Discard), c.WriteChart(io.Discard)))
			}
		})
	}
}
