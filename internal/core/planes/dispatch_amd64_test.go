//go:build !purego

package planes_test

import (
	"testing"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
)

func TestEachBackendStreamsByItsOwnKernel(t *testing.T) {
	sets := unsafe.Slice(&guard.Inaccessible[bitboard.Bitboard](t)[0], planes.StreamGroup)
	dst := guard.SliceAtStart[float32](t, len(sets)*shogi.NumSquares)
	backendtest.Reaches(t, "stream", func() { planes.Stream(dst, sets) })
}
