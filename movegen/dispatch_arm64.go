//go:build !purego

package movegen

import (
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/board"
)

func listMoves(b *board.Board, request board.Request, out *buffer) uint64 {
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		return listMovesNEON(b, &board.T, uint64(request), out)
	default:
		return listMovesGeneric(b, request, out)
	}
}

func listMoves32(b *board.Board, request board.Request, out *buffer32) uint64 {
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		return listMoves32NEON(b, &board.T, uint64(request), out)
	default:
		return listMoves32Generic(b, request, out)
	}
}

func countMoves(b *board.Board, request board.Request) uint64 {
	switch bitboard.CurrentBackend() {
	case bitboard.NEON:
		return countMovesNEON(b, &board.T, uint64(request))
	default:
		return countMovesGeneric(b, request)
	}
}
