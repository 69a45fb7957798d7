package game

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// Rules are those on which tournaments differ. The zero value is the 27-point
// rule with no limit on moves.
type Rules struct {
	// MaxMoves draws a game once so many moves have been played, or is 0 for no
	// limit. The moves are counted by the position's move number, so those
	// before its SFEN count too. A last move that mates still wins.
	MaxMoves int
	// Declaration ends a game by itself only if it is [position.TryRule]. Under
	// the others a player must speak up: see [Referee.Declare].
	Declaration position.DeclarationRule
}

// Referee says whether a game is over. The zero value is ready for use.
//
// It remembers the positions of the game that it last saw, so that a question
// after each move takes the same short time however long the game is. It must
// not be copied once used, nor shared between goroutines.
type Referee struct {
	Rules Rules
	seen  occurrences
}

// trySquares is where each king wins under the try rule: 5a and 5i.
var trySquares = [2]shogi.Square{shogi.Black: 36, shogi.White: 44}

// Outcome judges pos with its history: a try, a mate, the fourth occurrence of
// a position with or without perpetual check, and the move limit, in that order.
// The same board with a richer or poorer hand ends nothing. It returns the zero
// Outcome while the game goes on, and for a nil pos.
//
// Any position may follow any other. One whose last move was made from the
// board last judged, at the same ply, is taken for that game's next; for any
// other the referee first reads through the history.
func (r *Referee) Outcome(pos *position.Position) Outcome {
	if pos == nil {
		return Outcome{}
	}
	mayBeFourth := r.seen.follow(pos)
	us, them := pos.Turn(), pos.Turn().Opponent()
	if r.Rules.Declaration == position.TryRule && pos.King(them) == trySquares[them&1] &&
		(pos.Ply() == 0 || pos.LastMove().To() == pos.King(them)) {
		return Outcome{Try, WonBy(them)}
	}
	// The first two find a move in nearly every position. The board's InCheck does
	// more work than the position's, but has fewer branches to guess wrongly.
	if b := board.Of(pos); (b.InCheck() || !canStepAhead(b)) && !canKingStep(b) && movegen.IsMated(pos) {
		return Outcome{Mate, WonBy(them)}
	}
	if mayBeFourth {
		switch pos.Repetition() { // which is exact, and knows of checks and null moves
		case shogi.RepetitionDraw:
			return Outcome{Repetition, Draw}
		case shogi.RepetitionWin:
			return Outcome{PerpetualCheck, WonBy(us)}
		case shogi.RepetitionLose:
			return Outcome{PerpetualCheck, WonBy(them)}
		}
	}
	if r.Rules.MaxMoves > 0 && pos.MoveNumber() > r.Rules.MaxMoves {
		return Outcome{MoveLimit, Draw}
	}
	return Outcome{}
}

// Declare is the outcome if the mover declares now, as an engine does by
// "bestmove win". A declaration that falls short loses.
func (r *Referee) Declare(pos *position.Position) Outcome {
	if pos == nil {
		return Outcome{}
	}
	switch pos.Declaration(r.Rules.Declaration) {
	case position.DeclarationWins:
		if r.Rules.Declaration == position.TryRule {
			return Outcome{Try, WonBy(pos.Turn())}
		}
		return Outcome{Declaration, WonBy(pos.Turn())}
	case position.DeclarationDraws:
		return Outcome{Declaration, Draw}
	}
	return Outcome{Declaration, WonBy(pos.Turn().Opponent())}
}
