package policy

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

// NumLabels is the number of values of a [Label].
const NumLabels = numClasses * shogi.NumSquares

// Label is a move as the mover sees it: class*81 + destination. No two legal
// moves of a position have the same label.
//
// [LabelFromInt] is the checked way in for a number. No method panics on a
// value out of range, or turns it into a valid label or move.
type Label uint16

const (
	numDirections = 10
	firstKnight   = 8
	firstDrop     = 2 * numDirections
	numClasses    = firstDrop + 7
)

// directions holds one step of each class of board move, as the mover sees it.
var directions = [numDirections]struct{ file, rank int }{
	{0, -1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, -2}, {-1, -2},
}

// mirroredDirections swaps left and right.
var mirroredDirections = [numDirections]int{0, 2, 1, 4, 3, 5, 7, 6, 9, 8}

// directionTo is, by origin and destination, the direction plus one, or 0.
var directionTo = func() (table [shogi.NumSquares][shogi.NumSquares]uint8) {
	for to := range shogi.Square(shogi.NumSquares) {
		for d := range numDirections {
			for from := stepBack(to, d); from != shogi.NoSquare; from = stepBack(from, d) {
				table[from][to] = uint8(d + 1)
				if d >= firstKnight {
					break
				}
			}
		}
	}
	return table
}()

// stepBack is the square from which one step in a direction leads to sq, or NoSquare.
func stepBack(sq shogi.Square, direction int) shogi.Square {
	return shogi.NewSquare(sq.File()-directions[direction].file, sq.Rank()-directions[direction].rank)
}

// seenBy turns a valid square for White. It is its own inverse.
func seenBy(turn shogi.Color, sq shogi.Square) shogi.Square {
	if turn == shogi.White {
		return shogi.NumSquares - 1 - sq
	}
	return sq
}

func newLabel(class int, to shogi.Square) Label { return Label(class*shogi.NumSquares + int(to)) }

// LabelFromInt returns the label numbered n, from 0 to 2186.
func LabelFromInt(n int) (Label, error) {
	if n < 0 || n >= NumLabels {
		return 0, fmt.Errorf("label %d is out of range (0 to %d)", n, NumLabels-1)
	}
	return Label(n), nil
}

// LabelOf returns the label of m when turn is to move. The move need not be
// legal, but it must be a drop, or go along a line or by a knight's forward
// jump. The piece of a Move32 plays no part.
func LabelOf[M movegen.AnyMove](m M, turn shogi.Color) (Label, error) {
	if l, ok := labelOf(shogi.Move(m), turn); ok {
		return l, nil
	}
	return 0, whyNoLabel(shogi.Move(m), turn)
}

func labelOf(m shogi.Move, turn shogi.Color) (Label, bool) {
	if !m.IsValid() || turn > shogi.White {
		return 0, false
	}
	to := seenBy(turn, m.To())
	if m.IsDrop() {
		return newLabel(firstDrop+int(m.DropType()-shogi.Pawn), to), true
	}
	direction := int(directionTo[seenBy(turn, m.From())][to]) - 1
	if m.IsPromotion() {
		return newLabel(numDirections+direction, to), direction >= 0
	}
	return newLabel(direction, to), direction >= 0
}

func whyNoLabel(m shogi.Move, turn shogi.Color) error {
	switch {
	case turn > shogi.White:
		return fmt.Errorf("the side to move is %d, not Black or White", turn)
	case m.IsSpecial():
		return fmt.Errorf("the special move %q has no label", m)
	case !m.IsValid():
		return fmt.Errorf("the value %d is not a move and has no label", uint16(m))
	default:
		return fmt.Errorf("%v has no label: no %v piece moves that way", m, turn)
	}
}

// Class is the kind of move. Up is away from the mover, and left is towards
// file 9 for Black.
//
//	0-7    up, up-left, up-right, left, right, down, down-left, down-right
//	8-9    knight left, knight right
//	10-19  the same ten with promotion
//	20-26  drops of P L N S B R G
func (l Label) Class() int { return int(l) / shogi.NumSquares }

// To is the destination as the mover sees it. For White, the square on the
// board is its [shogi.Square.FlipSide].
func (l Label) To() shogi.Square { return shogi.Square(l % shogi.NumSquares) }

// MirrorFile returns the label of the move with left and right swapped. It
// returns a value out of range unchanged.
func (l Label) MirrorFile() Label {
	if l >= NumLabels {
		return l
	}
	class := l.Class()
	if class < firstDrop {
		class += mirroredDirections[class%numDirections] - class%numDirections
	}
	return newLabel(class, l.To().MirrorFile())
}
