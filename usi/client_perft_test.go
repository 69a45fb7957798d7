package usi

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadPerft(t *testing.T) {
	var p Perft
	for _, line := range []string{
		"7g7f: 30", "8h2b+ : 31", "P*5e 32", "info string 1a1b: 0",
		"K*5e: 1", "+P*5e: 2", "P@5e: 3", "0a10j: 4", // faulty moves must reach the caller
		"", "depth: 3", "Time: 12", "12: 5", "d3: 900", "info string NNUE evaluation enabled",
	} {
		last, err := p.read(line)
		require.NoError(t, err, line)
		require.False(t, last, line)
	}
	last, err := p.read("Nodes searched  : 18446744073709551615")
	require.NoError(t, err)
	assert.True(t, last)
	assert.Equal(t, Perft{Nodes: 1<<64 - 1, Divide: []MoveCount{
		{"7g7f", 30}, {"8h2b+", 31}, {"P*5e", 32}, {"1a1b", 0}, {"K*5e", 1}, {"+P*5e", 2}, {"P@5e", 3}, {"0a10j", 4},
	}}, p)
}

func TestReadPerftRefuses(t *testing.T) {
	for _, line := range []string{
		"bestmove resign", "info depth 1 score cp 12 pv 7g7f", "Unknown command: 'go perft 1'", "info string unknown argument \"perft\"",
	} {
		_, err := new(Perft).read(line)
		assert.ErrorIs(t, err, ErrNoPerft, line)
	}
	for _, line := range []string{"Nodes searched: 18446744073709551616", "7g7f: 18446744073709551616"} {
		_, err := new(Perft).read(line)
		assert.ErrorContains(t, err, "64 bits", line)
	}
	_, err := new(Perft).read("Nodes searched: 25,470")
	assert.ErrorContains(t, err, `"25,470"`)
	_, err = (&Perft{Divide: make([]MoveCount, maxDivide)}).read("7g7f: 1")
	assert.ErrorContains(t, err, "lists over")
}
