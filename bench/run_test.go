package bench

import (
	"context"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bitboard"
)

func TestRun(t *testing.T) {
	before := bitboard.CurrentBackend()
	var rounds []int
	report, err := Run(t.Context(), Options{
		Match: regexp.MustCompile("^play/max-moves$"), Rounds: 2,
		Progress: func(round int) { rounds = append(rounds, round) },
	})
	require.NoError(t, err)
	require.NoError(t, report.check())
	assert.Equal(t, before, bitboard.CurrentBackend())
	assert.Equal(t, []int{1, 2}, rounds)
	require.Len(t, report.Results, len(bitboard.Backends()))
	for i, result := range report.Results {
		assert.Equal(t, bitboard.Backends()[i].String(), result.Backend)
		assert.EqualValues(t, 105677, result.Items)
		assert.Len(t, result.Seconds, 2)
	}
}

// spy is a workload that passes for the named one, and calls emit for outputs.
func spy(name string, outputs func(emit func(uint64))) workload {
	return workload{name: name, unit: "node", prepare: func() job {
		return job{items: 1, pass: quick(func() { time.Sleep(minSample) }), outputs: outputs}
	}}
}

func TestRoundsInterleaveAndRotate(t *testing.T) {
	type turn struct {
		count   uint64
		backend bitboard.Backend
	}
	var got, want []turn
	record := func(count uint64) func(func(uint64)) {
		return func(emit func(uint64)) {
			got = append(got, turn{count, bitboard.CurrentBackend()})
			emit(count)
		}
	}
	_, err := run(t.Context(), []workload{spy("play/start", record(719731)), spy("play/max-moves", record(105677))}, Options{Rounds: 2})
	require.NoError(t, err)
	backends := bitboard.Backends()
	for _, order := range [][]bitboard.Backend{backends, slices.Concat(backends[1:], backends[:1])} {
		for _, count := range []uint64{719731, 105677} {
			for _, backend := range order {
				want = append(want, turn{count, backend})
			}
		}
	}
	assert.Equal(t, want, got)
}

func TestAWrongResultInAnyRoundFails(t *testing.T) {
	count := uint64(719731)
	drifting := spy("play/start", func(emit func(uint64)) {
		emit(count)
		count++
	})
	_, err := run(t.Context(), []workload{drifting}, Options{Rounds: 2, Backends: []bitboard.Backend{bitboard.Generic}})
	require.ErrorContains(t, err, "play/start on generic: wrong result")
	assert.EqualValues(t, 719733, count)
}

func TestRunRefusesBadOptions(t *testing.T) {
	peer, err := ParsePeer("a=file:list:absent")
	require.NoError(t, err)
	for cause, opts := range map[string]Options{
		"no workload matches `nothing`": {Match: regexp.MustCompile("nothing")},
		"-1 rounds":                     {Rounds: -1},
		"1001 rounds":                   {Rounds: MaxRounds + 1},
		"is negative":                   {PeerTimeout: -1},
		"generic is given twice":        {Backends: []bitboard.Backend{bitboard.Generic, bitboard.Generic}},
		"cannot run":                    {Backends: []bitboard.Backend{bitboard.SSE2, bitboard.NEON}},
		"must come from ParsePeer":      {Peers: []Peer{{}}},
		"two peers that list":           {Peers: []Peer{peer, peer}},
		"no list/ workload":             {Peers: []Peer{peer}, Match: regexp.MustCompile("count")},
	} {
		_, err := Run(t.Context(), opts)
		assert.ErrorContains(t, err, cause)
	}
}

func TestRunStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Run(ctx, Options{Match: regexp.MustCompile("^list/start"), Progress: func(int) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestWantsRound(t *testing.T) {
	rounds := func(asked int, each time.Duration) (done int) {
		for wantsRound(asked, done, time.Duration(done)*each) {
			done++
		}
		return done
	}
	assert.Equal(t, 9, rounds(0, time.Second))
	assert.Equal(t, 4, rounds(0, 11*time.Second))
	assert.Equal(t, 3, rounds(0, time.Hour))
	assert.Equal(t, 1, rounds(1, time.Second))
	assert.Equal(t, 20, rounds(20, time.Hour))
}
