package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idaten-go/shogi"
)

// Outcome is how a game ended and who won it. The zero value is that of a game
// that goes on, or of a record that does not say.
type Outcome struct {
	Ending Ending
	Winner Winner
}

// IsOver reports whether the ending or the winner is known.
func (o Outcome) IsOver() bool { return o != Outcome{} }

// Ending is the way in which a game ended.
type Ending uint8

// The endings. Each prints as the word beside it.
const (
	UnknownEnding  Ending = iota // unknown
	Resignation                  // resignation
	Mate                         // mate: the mover has no legal move
	Repetition                   // repetition: a position's fourth occurrence
	PerpetualCheck               // perpetual-check: the same, lost by the player who kept checking
	Declaration                  // declaration: by a player whose king has entered
	Try                          // try: a king reached the square where the other starts
	Impasse                      // impasse: neither entered king can be mated
	MoveLimit                    // move-limit
	Timeout                      // timeout
	Foul                         // foul: an illegal move, or any other breach of the rules
	Interrupted                  // interrupted
)

var endingNames = [...]string{
	"unknown", "resignation", "mate", "repetition", "perpetual-check", "declaration",
	"try", "impasse", "move-limit", "timeout", "foul", "interrupted",
}

// ParseEnding reads what [Ending.String] returns.
func ParseEnding(s string) (Ending, error) {
	i := slices.Index(endingNames[:], s)
	if i < 0 {
		return 0, fmt.Errorf("invalid ending %.32q: want one of %s", s, strings.Join(endingNames[:], ", "))
	}
	return Ending(i), nil
}

// String returns a word such as "resignation" or "perpetual-check".
func (e Ending) String() string {
	if int(e) >= len(endingNames) {
		return fmt.Sprintf("Ending(%d)", uint8(e))
	}
	return endingNames[e]
}

// Winner is the player who won a game, if either did.
type Winner uint8

// The winners. Each prints as the word beside it.
const (
	UnknownWinner Winner = iota // unknown
	BlackWins                   // black
	WhiteWins                   // white
	Draw                        // draw
)

// WonBy returns BlackWins or WhiteWins.
func WonBy(c shogi.Color) Winner { return BlackWins + Winner(c&1) }

// String returns "black", "white", "draw" or "unknown".
func (w Winner) String() string {
	if w > Draw {
		return fmt.Sprintf("Winner(%d)", uint8(w))
	}
	return [...]string{"unknown", "black", "white", "draw"}[w]
}
