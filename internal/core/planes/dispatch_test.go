package planes_test

import (
	"testing"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
)

func TestEachBackendRunsItsOwnKernels(t *testing.T) {
	sets := guard.Inaccessible[bitboard.Bitboard](t)
	backendtest.Reaches(t, "bytes", func() { planes.Bytes(make([]uint8, shogi.NumSquares), sets) })
	backendtest.Reaches(t, "floats", func() { planes.Floats(make([]float32, shogi.NumSquares), sets) })
}
