//go:build !purego

package movegen

import (
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
)

// runKernels lists in both widths and counts, on the current back end and the given tables.
func runKernels(b *board.Board, tables *board.Tables, request board.Request, known *board.Survey, narrow *buffer, wide *buffer32) [3]uint64 {
	switch r := uint64(request); bitboard.CurrentBackend() {
	case bitboard.AVX2:
		return [3]uint64{listMovesAVX2(b, tables, r, known, narrow), listMoves32AVX2(b, tables, r, known, wide), countMovesAVX2(b, tables, r)}
	case bitboard.SSE2:
		return [3]uint64{listMovesSSE2(b, tables, r, known, narrow), listMoves32SSE2(b, tables, r, known, wide), countMovesSSE2(b, tables, r)}
	default:
		return runInGo(b, request, known, narrow, wide)
	}
}
