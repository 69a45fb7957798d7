package movegen

import (
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// GenerateWith is [Generate] for the position of info, whose checks and pins it
// reuses. The moves and their order are the same.
func GenerateWith(info *position.CheckInfo, mode Mode, list *List) {
	listMoves(info.Position(), board.SurveyOf(info), mode, requests[min(mode, otherMode)], list)
}

// Generate32With is [GenerateWith] with each move's piece.
func Generate32With(info *position.CheckInfo, mode Mode, list *List32) {
	listMoves32(info.Position(), board.SurveyOf(info), mode, requests[min(mode, otherMode)], list)
}
