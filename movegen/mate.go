package movegen

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// IsMated reports whether the mover has no legal move, in check or not. It
// stops at the first stage that has one.
func IsMated(pos *position.Position) bool { return isMated(board.Of(pos)) }

func isMated(b *board.Board) bool {
	// The king is the cheapest to ask, and in check the likeliest to move.
	const legal = board.LegalMoves&^board.AllStages | board.Unpromoted
	for _, stage := range [...]board.Request{board.KingStage, board.PieceStage, board.DropStage} {
		if settle(b, countMoves(b, legal|stage)) != 0 {
			return false
		}
	}
	return true
}

// MateInOne returns a legal move that checks and leaves no reply, if there is
// one. It misses none, and the mover may be in check.
func MateInOne(pos *position.Position) (shogi.Move, bool) {
	m := board.Of(pos).MateInOne(board.AnyOrigin)
	return m, m != shogi.NoMove
}

// MateInOneWith is [MateInOne] for the position of info, whose checks and pins it reuses.
func MateInOneWith(info *position.CheckInfo) (shogi.Move, bool) {
	s := board.SurveyOf(info)
	m := s.Board.MateInOne(s.Risky)
	return m, m != shogi.NoMove
}
