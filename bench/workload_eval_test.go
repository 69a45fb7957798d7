package bench

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/check/seednet"
)

// On every back end this would take minutes, which "idaten bench --run ^eval/" can spend.
func TestEvaluatedWalksGiveYaneuraOusSums(t *testing.T) {
	if testing.Short() || bitboard.CurrentBackend() == bitboard.Generic {
		t.Skip("it takes minutes without assembly")
	}
	for _, w := range evalWorkloads(corpus.Game(), nil) {
		job := w.prepare()
		require.NoError(t, job.pass(t.Context()))
		got, _ := job.summarize()
		assert.Equal(t, known[w.name], got, w.name)
	}
}

func writeNetwork(t *testing.T, seed uint64) *Network {
	t.Helper()
	path := filepath.Join(t.TempDir(), "nn.bin")
	require.NoError(t, os.WriteFile(path, seednet.New(seednet.Shape{Family: "kp", Width: 128, A: 8, B: 8}, seed).Bytes(), 0o600))
	network, err := OpenNetwork(path, "")
	require.NoError(t, err)
	return network
}

func TestWhichEvaluatedWalksRun(t *testing.T) {
	const small, large = "eval/kp_256x2-32-32", "eval/sfnn_1536-15-32"
	assert.Contains(t, new(Options).Workloads(), small)
	assert.NotContains(t, new(Options).Workloads(), large)
	assert.Contains(t, (&Options{Match: regexp.MustCompile("eval")}).Workloads(), large)

	own := (&Options{Network: writeNetwork(t, 1)}).Workloads()
	require.Len(t, own, 1)
	assert.Regexp(t, `^eval/kp_128x2-8-8@[0-9a-f]{8}$`, own[0])
	assert.NotEqual(t, own, (&Options{Network: writeNetwork(t, 2)}).Workloads(), "other weights are other work")
	assert.ErrorContains(t, (&Options{Network: new(Network)}).Check(), "OpenNetwork")
}

func TestBackEndsAgreeWithOwnNetwork(t *testing.T) {
	opts := ownOptions("", corpus.Start)
	opts.Network, opts.Backends = writeNetwork(t, 1), bitboard.Backends()
	report, err := Run(t.Context(), opts)
	require.NoError(t, err)
	require.Len(t, report.Results, len(opts.Backends))
	assert.NotZero(t, report.Results[0].Walk.Scores)
}

func TestAPeerMustGiveTheSameScores(t *testing.T) {
	entrantWith := func(name string, scores int64) *entrant {
		return &entrant{Result: Result{Workload: "eval/x", Peer: name, Walk: &WalkTotals{Scores: scores}}}
	}
	assert.EqualError(t, heat{entrantWith("a", -5), entrantWith("b", 5)}.checkWalks(), "eval/x on b: its scores add up to 5, not -5")

	peer, err := ParsePeer("other=file:eval:walk")
	require.NoError(t, err)
	assert.ErrorContains(t, (&Options{Peers: []Peer{peer}}).Check(), "needs a network's file")
}
