package mate

import (
	"errors"
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// Options say what to look for, and how long. The zero value looks for a mate
// until the context ends, and then spends a bounded effort on shortening it.
type Options struct {
	// Nodes is the most nodes to search, or 0 for no limit.
	Nodes uint64
	// Plies, unless it is 0, asks for the shortest mate of at most that length.
	// NoMate then means that there is none so short.
	Plies int
	// Any asks for the first mate that is proved, which is all that a search needs.
	// It cannot go with Shortest or Tsume.
	Any bool
	// Shortest asks for the shortest mate against the longest defence, whatever it costs.
	Shortest bool
	// Tsume asks for the shortest mate as a problem book counts it. The defender
	// gets every piece that is not in the position, as by [Problem], and futile
	// interpositions are left out, so the line may end with some still possible.
	//
	// An interposition is futile if the checking piece can take it and, with the
	// piece put in the defender's hand, then mates in no more plies than it takes
	// against the longest defence that is not futile.
	Tsume bool
	// DefenderFirst says that the side to move is the one to be mated. That goes
	// without saying if it is in check and its opponent has no king.
	DefenderFirst bool
	// Progress, if it is not nil, is told the nodes so far, some tens of times a
	// second, on the goroutine that called Solve.
	Progress func(nodes uint64)
}

// Verdict is a solver's answer.
type Verdict uint8

// The verdicts.
const (
	// Unknown means that time, nodes or memory ran out first.
	Unknown Verdict = iota
	Mate
	NoMate
)

// String is "unknown", "mate" or "no-mate".
func (v Verdict) String() string {
	if v > NoMate {
		return fmt.Sprintf("Verdict(%d)", uint8(v))
	}
	return [...]string{"unknown", "mate", "no-mate"}[v]
}

// Result is what a search found.
type Result struct {
	Verdict Verdict
	// Moves is a line that ends in mate if the verdict is Mate, and otherwise
	// empty. It belongs to the caller. If the defender moves first its length is
	// even, and 0 if the defender is mated already.
	Moves []shogi.Move
	// Shortest says that Moves is proved to be the shortest mate against the longest defence.
	Shortest bool
	// Plies is the length within which the mate is proved against every defence.
	// Unless Shortest is set, the defence in Moves may lose sooner.
	Plies int
	// Nodes is the number of times that a position's moves were looked at.
	Nodes uint64
}

// ErrNoKing is the error for a position whose defender has no king.
var ErrNoKing = errors.New("there is no king to mate: the defender has none")

// check reports why pos cannot be solved with these options, if that is so.
func (o Options) check(pos *position.Position) error {
	switch attacking, first := o.sides(pos); {
	case pos.King(attacking.Opponent()) == shogi.NoSquare && first == attacker && pos.King(attacking) != shogi.NoSquare:
		return fmt.Errorf("%w, and the side to move is not in check", ErrNoKing)
	case pos.King(attacking.Opponent()) == shogi.NoSquare:
		return ErrNoKing
	case illegal(pos):
		return errors.New("the side that is not to move is in check")
	case first == defender && !pos.InCheck():
		return errors.New("the defender is to move, but is not in check")
	case o.Plies < 0:
		return fmt.Errorf("a limit of %d plies is negative", o.Plies)
	case o.Any && (o.Shortest || o.Tsume):
		return errors.New("the option Any cannot go with Shortest or Tsume")
	}
	return nil
}

// illegal reports whether the last move has left its player's king in check.
func illegal(pos *position.Position) bool {
	return pos.Ply() > 0 && board.Of(pos).Checkers(pos.Turn().Opponent()).Any()
}

// sides is the attacker's colour, and which role is to move.
func (o Options) sides(pos *position.Position) (attacking shogi.Color, first role) {
	if them := pos.Turn().Opponent(); o.DefenderFirst || pos.King(them) == shogi.NoSquare && pos.InCheck() {
		return them, defender
	}
	return pos.Turn(), attacker
}

// limit is the greatest length that a mate may have. That is odd if the attacker
// moves first, and even if the defender does.
func (o Options) limit(first role) int16 {
	switch {
	case o.Plies == 0 || o.Plies >= maxDepth:
		return unlimited
	case first == attacker:
		return int16(o.Plies-1) | 1
	default:
		return int16(o.Plies) &^ 1
	}
}

// Problem returns pos as a problem book means it: the defender also holds every
// piece, kings aside, that is neither on the board nor in a hand. The result has
// no history.
func Problem(pos *position.Position) (*position.Position, error) {
	return Options{Tsume: true}.Problem(pos)
}

// Problem returns the position that a result's moves start from under these
// options. It has no history.
func (o Options) Problem(pos *position.Position) (*position.Position, error) {
	if pos == nil {
		return nil, errors.New("the position is nil")
	}
	setup := pos.Setup()
	if attacking, _ := o.sides(pos); o.Tsume {
		setup.Hands[attacking.Opponent()] += outOfPlay(board.Of(pos))
	}
	return position.New(&setup)
}

// outOfPlay is the pieces of a set that b has nowhere.
func outOfPlay(b *board.Board) (rest shogi.Hand) {
	for t := shogi.Pawn; t <= shogi.Gold; t++ {
		rest += shogi.Hand(board.InASet[t]) * board.HandUnit[t]
	}
	for _, piece := range b.Squares[:shogi.NumSquares] {
		rest -= board.HandUnit[piece&15]
	}
	return rest - b.Hands[0] - b.Hands[1]
}
