package movegen

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// Generate empties list and fills it with the moves of pos that mode selects.
func Generate(pos *position.Position, mode Mode, list *List) {
	listMoves(pos, nil, mode, requests[min(mode, otherMode)], list)
}

// Generate32 is [Generate] with each move's piece.
func Generate32(pos *position.Position, mode Mode, list *List32) {
	listMoves32(pos, nil, mode, requests[min(mode, otherMode)], list)
}

// listOthers and listOthers32 list a mode that is not in requests. Doing so in
// listMoves would make every call save its arguments.
func listOthers(pos *position.Position, known *board.Survey, mode Mode, list *List) {
	list.n = 0
	if request := mode.otherRequest(pos); request != 0 {
		listMoves(pos, known, mode, request, list)
	}
}

func listOthers32(pos *position.Position, known *board.Survey, mode Mode, list *List32) {
	list.n = 0
	if request := mode.otherRequest(pos); request != 0 {
		listMoves32(pos, known, mode, request, list)
	}
}

// Count is the number of moves that [Generate] would list.
func Count(pos *position.Position, mode Mode) int {
	b, request := board.Of(pos), mode.request(pos)
	if request&uncounted != 0 {
		return countByListing(pos, mode)
	}
	return settle(b, countMoves(b, request))
}

// uncounted is the requests that no kernel counts. Checks and evasions are so few
// that writing them costs little beside finding them.
const uncounted = board.Checks | board.InCheck

// countByListing is kept apart so that other counts need no room for a list.
//
//go:noinline
func countByListing(pos *position.Position, mode Mode) int {
	var list List
	Generate(pos, mode, &list)
	return list.n
}

type (
	buffer   = [board.Capacity]shogi.Move
	buffer32 = [board.Capacity]shogi.Move32
)

// settle turns a kernel's result into the number of moves.
func settle(b *board.Board, result uint64) int {
	if result >= board.LastIsPawnCheck {
		return settlePawnCheck(b, result)
	}
	return int(result)
}

// settlePawnCheck is kept apart so that settle is small enough to inline.
//
//go:noinline
func settlePawnCheck(b *board.Board, result uint64) int {
	n := int(result - board.LastIsPawnCheck)
	if b.PawnDropMates() {
		n--
	}
	return n
}
