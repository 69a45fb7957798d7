//go:build !purego

package movegen

import (
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
)

// runKernels lists in both widths and counts, on the current back end and the given tables.
func runKernels(b *board.Board, tables *board.Tables, request board.Request, known *board.Survey, narrow *buffer, wide *buffer32) [3]uint64 {
	switch r := uint64(request); bitboard.CurrentBackend() {
	case bitboard.NEON:
		return [3]uint64{listMovesNEON(b, tables, r, known, narrow), listMoves32NEON(b, tables, r, known, wide), countMovesNEON(b, tables, r)}
	default:
		return runInGo(b, request, known, narrow, wide)
	}
}
