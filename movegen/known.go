package movegen

import (
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/position"
)

// GenerateWith is [Generate] for the position of info, whose checks and pins it
// reuses. The moves and their order are the same.
func GenerateWith(info *position.CheckInfo, mode Mode, list *List) {
	s := board.SurveyOf(info)
	list.n = settle(s.Board, listMoves(s.Board, narrowed(s, mode.request(info.Position())), &list.moves))
}

// Generate32With is [GenerateWith] with each move's piece.
func Generate32With(info *position.CheckInfo, mode Mode, list *List32) {
	s := board.SurveyOf(info)
	list.n = settle(s.Board, listMoves32(s.Board, narrowed(s, mode.request(info.Position())), &list.moves))
}

// narrowed takes out of a request what the survey has settled.
func narrowed(s *board.Survey, request board.Request) board.Request {
	if request&board.InCheck != 0 && !s.InCheck {
		return 0
	}
	return request
}
