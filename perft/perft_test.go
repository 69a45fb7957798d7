package perft

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/position"
)

func TestStart(t *testing.T) {
	for _, opts := range []Options{{Threads: 1}, {Threads: 3, Divide: true}, {Stats: true}} {
		for depth, want := range []uint64{1, 30, 900, 25470, 719731} {
			got, err := Run(t.Context(), position.Start(), depth, opts)
			require.NoError(t, err)
			require.Equal(t, want, got.Nodes)
		}
	}
}
