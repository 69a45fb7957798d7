package movegen

import (
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// listMoves lists the moves of a request or, if that is 0, of a mode. known is the
// position's survey, or nil. It does all that [Generate] does, so that Generate
// is inlined and a list costs one Go frame.
func listMoves(pos *position.Position, known *board.Survey, mode Mode, request board.Request, list *List) {
	if request == 0 {
		listOthers(pos, known, mode, list)
		return
	}
	b := board.Of(pos)
	var result uint64
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		result = listMovesAVX2(b, &board.T, uint64(request), known, list.room())
	case bitboard.SSE2:
		result = listMovesSSE2(b, &board.T, uint64(request), known, list.room())
	case bitboard.NEON:
		result = listMovesNEON(b, &board.T, uint64(request), known, list.room())
	default:
		result = listMovesGeneric(b, request, known, list.room())
	}
	list.n = settle(b, result)
}

func listMoves32(pos *position.Position, known *board.Survey, mode Mode, request board.Request, list *List32) {
	if request == 0 {
		listOthers32(pos, known, mode, list)
		return
	}
	b := board.Of(pos)
	var result uint64
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		result = listMoves32AVX2(b, &board.T, uint64(request), known, list.room())
	case bitboard.SSE2:
		result = listMoves32SSE2(b, &board.T, uint64(request), known, list.room())
	case bitboard.NEON:
		result = listMoves32NEON(b, &board.T, uint64(request), known, list.room())
	default:
		result = listMoves32Generic(b, request, known, list.room())
	}
	list.n = settle(b, result)
}

func countMoves(b *board.Board, request board.Request) uint64 {
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		return countMovesAVX2(b, &board.T, uint64(request))
	case bitboard.SSE2:
		return countMovesSSE2(b, &board.T, uint64(request))
	case bitboard.NEON:
		return countMovesNEON(b, &board.T, uint64(request))
	default:
		return countMovesGeneric(b, request)
	}
}
