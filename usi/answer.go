package usi

import (
	"fmt"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// BestMove is the answer to go.
type BestMove struct {
	Move   shogi.Move // a move, shogi.ResignMove, or shogi.WinMove to declare
	Ponder shogi.Move // the reply that the engine expects, or shogi.NoMove
}

// String returns the bestmove line.
func (b BestMove) String() string {
	if b.Ponder == shogi.NoMove {
		return fmt.Sprint("bestmove ", b.Move)
	}
	return fmt.Sprint("bestmove ", b.Move, " ponder ", b.Ponder)
}

// Declare returns the answer that wins at once with an entered king, if the rule
// allows one: "bestmove win", or under [position.TryRule] the king's move, since
// interfaces take a declaration there for a foul.
func Declare(pos *position.Position, rule position.DeclarationRule) (BestMove, bool) {
	if pos == nil || !pos.CanDeclare(rule) {
		return BestMove{}, false
	}
	if rule != position.TryRule {
		return BestMove{Move: shogi.WinMove}, true
	}
	us := pos.Turn()
	goal := shogi.NewSquare(4, 8*int(us)) // 5a for Black, 5i for White
	return BestMove{Move: shogi.NewMove(pos.King(us), goal)}, true
}

// parseBestMove reads the words after bestmove.
func parseBestMove(rest words) (best BestMove, ok bool) {
	switch word := rest.next(); word {
	case "resign", "none", "(none)": // the last two are Stockfish's, when mated
		return BestMove{Move: shogi.ResignMove}, true
	case "win":
		return BestMove{Move: shogi.WinMove}, true
	default:
		m, err := shogi.ParseMove(word)
		if err != nil || m.IsSpecial() {
			return BestMove{}, false
		}
		best.Move = m
	}
	if rest.next() == "ponder" {
		if replies := rest.moves(); len(replies) > 0 {
			best.Ponder = replies[0]
		}
	}
	return best, true
}

// MateResult is how a search for a mate ended.
type MateResult uint8

// The results.
const (
	MateUnknown        MateResult = iota // it was stopped, or ran out of time or memory
	MateFound                            // there is a mate
	NoMate                               // there is none
	MateNotImplemented                   // the engine has no solver
)

var mateWords = []string{MateUnknown: "timeout", MateFound: "mate", NoMate: "nomate", MateNotImplemented: "notimplemented"}

// String returns "timeout", "mate", "nomate" or "notimplemented".
func (r MateResult) String() string {
	if int(r) >= len(mateWords) {
		return fmt.Sprintf("MateResult(%d)", r)
	}
	return mateWords[r]
}

// Checkmate is the answer to go mate.
type Checkmate struct {
	Result MateResult
	Moves  []shogi.Move // the mating line, with MateFound
}

// String returns the checkmate line.
func (c Checkmate) String() string {
	if c.Result == MateFound {
		return "checkmate " + joinMoves(c.Moves)
	}
	return "checkmate " + c.Result.String()
}

// parseCheckmate reads the words after checkmate.
func parseCheckmate(rest words) (answer Checkmate, ok bool) {
	if moves := rest.moves(); len(moves) > 0 {
		return Checkmate{MateFound, moves}, len(rest) == 0
	}
	word := rest.next()
	if word == "none" { // YaneuraOu's solver, out of memory or nodes
		return Checkmate{}, true
	}
	i := slices.Index(mateWords, word)
	return Checkmate{Result: MateResult(max(i, 0))}, i >= 0 && MateResult(i) != MateFound
}

// Outcome is how a game ended for an engine.
type Outcome string

// The outcomes, as gameover writes them.
const (
	Win  Outcome = "win"
	Lose Outcome = "lose"
	Draw Outcome = "draw"
)
