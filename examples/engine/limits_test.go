package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
)

func TestBudget(t *testing.T) {
	for args, want := range map[string]time.Duration{
		"btime 1000 wtime 60000":                2000 * time.Millisecond,
		"btime 0 wtime 60000 binc 9 winc 500":   2500 * time.Millisecond,
		"btime 0 wtime 0 byoyomi 1000":          800 * time.Millisecond,
		"btime 0 wtime 100 binc 5000 winc 5000": 50 * time.Millisecond,
		"btime 0 wtime 0":                       time.Millisecond,
	} {
		o, err := parseOrder(strings.Fields(args), shogi.White)
		require.NoError(t, err)
		assert.Equal(t, want, o.hard, args)
		assert.LessOrEqual(t, o.soft, o.hard, args)
	}
}
