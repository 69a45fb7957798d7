package bench

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSpeed(t *testing.T) {
	assert.Equal(t, speed{median: 5e5, low: 5e5, high: 5e5}, own("w", "b", 2).speed())
	assert.Equal(t, speed{median: 25e4, low: 1e5, high: 1e6}, own("w", "b", 10, 3, 1, 5).speed())
	withOutliers := own("w", "b", 100, 4, 0.1, 5, 2)
	assert.Equal(t, speed{median: 25e4, low: 2e5, high: 5e5}, withOutliers.speed())
	assert.Equal(t, "±60%", withOutliers.spread())
	assert.Empty(t, own("w", "b", 2).spread())
}

func TestFigure(t *testing.T) {
	for v, want := range map[float64]string{12345.6: "12346", 123.4: "123", 12.34: "12.3", 1: "1.00", 0.01234: "0.0123"} {
		assert.Equal(t, want, figure(v))
	}
}

func TestTable(t *testing.T) {
	report := raceReport()
	table := written(t, report.WriteTable)
	assert.True(t, strings.HasPrefix(table, `Chip, linux/amd64, go1.26, rounds: 3

workload        run by  million/s  ns each  spread  unit
list/start      avx2    1.00       1000     ±0%     node
list/start      slow    0.125      8000     ±0%     node  counted 1000001 nodes, not 1000000
list/start      fast    1.00       1000     ±75%    node
`), table)
	assert.True(t, strings.HasSuffix(table, `
workload              fastest peer  avx2
list/start            fast          1.00x
list/matsuri          fast          2.00x
list/max-moves        fast          4.00x
list/game             fast          32.0x
list, geometric mean                4.00x
`), table)

	report.Results = report.Results[3:]
	assert.NotContains(t, written(t, report.WriteTable), "geometric", "a mean needs all four")
	report.Results = report.Results[:1]
	assert.NotContains(t, written(t, report.WriteTable), "peer")
}

func TestBenchmarks(t *testing.T) {
	report := reportOf("a", own("list/start", "avx2", 0.002, 0.0025), other("list/start", "v-2", 1))
	assert.Equal(t, `goos: linux
goarch: amd64
pkg: github.com/idaten-go/shogi/bench
cpu: Chip
BenchmarkList/start/by=avx2-1	1000000	2 ns/op
BenchmarkList/start/by=avx2-1	1000000	2.5 ns/op
BenchmarkList/start/by=v-2-1	1000000	1000 ns/op
`, written(t, report.WriteBenchmarks))
}
