package selfcheck

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// published has the fingerprint of each version of the move order. Add to it,
// and never change an entry.
var published = map[int]Fingerprint{1: 0x274534dfd483d5fb}

func TestEveryBackendHasThePublishedFingerprint(t *testing.T) {
	before := bitboard.CurrentBackend()
	result, err := Run(t.Context())
	require.NoError(t, err)
	assert.NoError(t, result.Err())
	assert.Equal(t, before, bitboard.CurrentBackend())
	require.Len(t, result.Backends, len(bitboard.Backends()))
	for _, b := range result.Backends {
		assert.Equal(t, published[corpus.OrderVersion].String(), b.Fingerprint.String(),
			"%v: a new order of moves needs a new corpus.OrderVersion", b.Backend)
	}
}

func TestTheCorpusFeedsEveryMode(t *testing.T) {
	texts, err := positions()
	require.NoError(t, err)
	fed := map[movegen.Mode]int{}
	kingless := 0
	for _, text := range texts {
		pos, err := position.Parse(text)
		require.NoError(t, err)
		if pos.King(pos.Turn()) == shogi.NoSquare {
			kingless++
		}
		for _, mode := range movegen.Modes() {
			if fed[mode] < 50 && movegen.Count(pos, mode) > 0 {
				fed[mode]++
			}
		}
	}
	for _, mode := range movegen.Modes() {
		assert.Equal(t, 50, fed[mode], mode)
	}
	assert.Greater(t, kingless, 20)
}

func TestAFaultyBackendIsCaught(t *testing.T) {
	backends := bitboard.Backends()
	if len(backends) < 2 {
		t.Skip("there is only one back end")
	}
	defer use(bitboard.CurrentBackend())
	faulty := backends[0]
	swapsTwoMoves := probe{name: "the test", ask: func(pos *position.Position, d *digest) {
		var list movegen.List
		movegen.Generate(pos, movegen.LegalAll, &list)
		moves := list.Moves()
		if bitboard.CurrentBackend() == faulty && len(moves) > 100 {
			moves[7], moves[8] = moves[8], moves[7]
		}
		addMoves(d, moves)
	}}
	result, err := compare(t.Context(), backends, []string{corpus.Start, corpus.Matsuri, corpus.MaxMoves}, append(allProbes(), swapsTwoMoves))
	require.NoError(t, err)
	require.EqualError(t, result.Err(), faulty.String()+" differs from generic in the test, at "+corpus.Matsuri)
	for _, sound := range result.Backends[1:] {
		assert.Empty(t, sound.Position)
		assert.NotEqual(t, result.Backends[0].Fingerprint, sound.Fingerprint)
	}
}

func TestAFaultInEveryBackendIsCaught(t *testing.T) {
	defer use(bitboard.CurrentBackend())
	result, err := compare(t.Context(), bitboard.Backends(), []string{corpus.Start}, allProbes())
	require.NoError(t, err)
	assert.ErrorContains(t, result.Err(), "other machines get "+Expected.String())
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := compare(ctx, bitboard.Backends(), []string{corpus.Start}, allProbes())
	assert.ErrorIs(t, err, context.Canceled)
}
