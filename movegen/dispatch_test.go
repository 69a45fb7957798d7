package movegen

import (
	"testing"

	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
)

func TestEachBackendRunsItsOwnKernels(t *testing.T) {
	backendtest.Reaches(t, "listMoves", func() { listMoves(nil, board.LegalMoves, new(buffer)) })
	backendtest.Reaches(t, "listMoves32", func() { listMoves32(nil, board.LegalMoves, new(buffer32)) })
	backendtest.Reaches(t, "countMoves", func() { countMoves(nil, board.LegalMoves) })
}
