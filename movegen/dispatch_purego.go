//go:build purego || !(amd64 || arm64)

package movegen

import (
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

func listMoves(pos *position.Position, known *board.Survey, mode Mode, request board.Request, list *List) {
	if request == 0 {
		listOthers(pos, known, mode, list)
		return
	}
	b := board.Of(pos)
	list.n = settle(b, listMovesGeneric(b, request, known, list.room()))
}

func listMoves32(pos *position.Position, known *board.Survey, mode Mode, request board.Request, list *List32) {
	if request == 0 {
		listOthers32(pos, known, mode, list)
		return
	}
	b := board.Of(pos)
	list.n = settle(b, listMoves32Generic(b, request, known, list.room()))
}

func countMoves(b *board.Board, request board.Request) uint64 { return countMovesGeneric(b, request) }
