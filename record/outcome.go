package record

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

// ResultOf returns how a game ended for the player. It is not known for a game
// without a winner or a draw, such as one that was interrupted.
func ResultOf(outcome game.Outcome, player shogi.Color) (result Result, known bool) {
	switch outcome.Winner {
	case game.WonBy(player):
		return Win, true
	case game.WonBy(player.Opponent()):
		return Loss, true
	}
	return Draw, outcome.Winner == game.Draw
}

// FlagsOf returns the flag that an [HCPE3Game] has for an ending, if any. An impasse
// counts as the limit on moves, as in dlshogi's own converter.
func FlagsOf(e game.Ending) Flags {
	switch e {
	case game.Repetition, game.PerpetualCheck:
		return Repetition
	case game.Declaration:
		return Declaration
	case game.MoveLimit, game.Impasse:
		return MoveLimit
	default:
		return 0
	}
}
