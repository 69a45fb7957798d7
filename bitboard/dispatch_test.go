package bitboard_test

import (
	"testing"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
)

func TestEachBackendRunsItsOwnKernels(t *testing.T) {
	sets, squares := guard.Inaccessible[bitboard.Bitboard](t), make([]shogi.Square, 1)
	// The inputs differ from the output, or the compiler could drop x = x AND x and never fault.
	empty := make([]bitboard.Bitboard, 1)
	backendtest.Reaches(t, "and", func() { bitboard.AndEach(sets, empty, empty) })
	backendtest.Reaches(t, "or", func() { bitboard.OrEach(sets, empty, empty) })
	backendtest.Reaches(t, "andNot", func() { bitboard.AndNotEach(sets, empty, empty) })
	backendtest.Reaches(t, "popLowest", func() { bitboard.PopLowestEach(squares, sets) })
	backendtest.Reaches(t, "blackLance", func() { bitboard.LanceAttacksEach(sets, shogi.Black, squares, sets) })
	backendtest.Reaches(t, "whiteLance", func() { bitboard.LanceAttacksEach(sets, shogi.White, squares, sets) })
	backendtest.Reaches(t, "bishop", func() { bitboard.BishopAttacksEach(sets, squares, sets) })
	backendtest.Reaches(t, "rook", func() { bitboard.RookAttacksEach(sets, squares, sets) })
}
