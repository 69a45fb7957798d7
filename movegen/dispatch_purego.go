//go:build purego || !(amd64 || arm64)

package movegen

import "github.com/idaten-go/shogi/internal/board"

func listMoves(b *board.Board, request board.Request, out *buffer) uint64 {
	return listMovesGeneric(b, request, out)
}

func listMoves32(b *board.Board, request board.Request, out *buffer32) uint64 {
	return listMoves32Generic(b, request, out)
}

func countMoves(b *board.Board, request board.Request) uint64 { return countMovesGeneric(b, request) }
