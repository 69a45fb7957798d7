package bench

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// own is a back end's result of a million nodes.
func own(workload, backend string, seconds ...float64) Result {
	return Result{Workload: workload, Backend: backend, Items: 1e6, Unit: "node", Fingerprint: "f1", Seconds: seconds}
}

// other is a peer's result of a million nodes.
func other(workload, peer string, seconds ...float64) Result {
	return Result{Workload: workload, Peer: peer, Items: 1e6, Unit: "node", Seconds: seconds}
}

func reportOf(name string, results ...Result) *Report {
	return &Report{
		Name: name, Version: 1, MoveOrder: 1, Build: "v1.0.0",
		Go: "go1.26", OS: "linux", Arch: "amd64", Processor: "Chip", Results: results,
	}
}

// raceReport has a back end that is 1, 2, 4 and 32 times as fast as the better
// of two peers, of which the worse miscounts.
func raceReport() *Report {
	r := reportOf("race")
	for i, t := range trees() {
		name := "list/" + t.name
		slow := other(name, "slow", 8, 8, 8)
		slow.Items++
		seconds := 1 / []float64{1, 2, 4, 32}[i]
		r.Results = append(r.Results, own(name, "avx2", seconds, seconds, seconds), slow, other(name, "fast", 0.5, 1, 2))
	}
	return r
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, write(&b))
	return b.String()
}

func compared(t *testing.T, opts CompareOptions, reports ...*Report) *Comparison {
	t.Helper()
	c, err := Compare(reports, opts)
	require.NoError(t, err)
	return c
}

func (r *Report) lookUp(workload, runner string) (Result, bool) {
	return newIndex(r).lookUp(workload, runner)
}
