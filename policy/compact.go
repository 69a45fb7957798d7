package policy

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/movegen"
)

// NumCompactLabels is the number of values of a [CompactLabel].
const NumCompactLabels = 1496

// CompactLabel numbers, in ascending order, the labels that some legal move has.
//
// [CompactLabelFromInt] is the checked way in for a number. No method panics on
// a value out of range, or turns it into a valid label or move.
type CompactLabel uint16

var toCompact, toLabel = numberPossibleLabels()

func numberPossibleLabels() (compact [NumLabels]int16, full [NumCompactLabels]Label) {
	n := int16(0)
	for l, possible := range possibleLabels() {
		compact[l] = -1
		if possible {
			compact[l], full[n] = n, Label(l)
			n++
		}
	}
	return compact, full
}

// possibleLabels marks every move of a lone piece of Black's, on the board or in hand.
func possibleLabels() (possible [NumLabels]bool) {
	mark := func(m shogi.Move, allowed bool) {
		if l, ok := labelOf(m, shogi.Black); ok && allowed {
			possible[l] = true
		}
	}
	zone := bitboard.PromotionZone(shogi.Black)
	for t := shogi.Pawn; t <= shogi.Dragon; t++ {
		canMoveOn := func(sq shogi.Square) bool { return sq.Rank() >= board.DeadRanks[t] }
		for from := range shogi.Square(shogi.NumSquares) {
			mark(shogi.NewDrop(t, from), t <= shogi.Gold && canMoveOn(from))
			for to := range bitboard.Attacks(shogi.NewPiece(shogi.Black, t), from, bitboard.Bitboard{}).Squares() {
				mark(shogi.NewMove(from, to), canMoveOn(to))
				mark(shogi.NewPromotion(from, to), t.CanPromote() && (zone.Has(from) || zone.Has(to)))
			}
		}
	}
	return possible
}

// CompactLabelFromInt returns the compact label numbered n, from 0 to 1495.
func CompactLabelFromInt(n int) (CompactLabel, error) {
	if n < 0 || n >= NumCompactLabels {
		return 0, fmt.Errorf("compact label %d is out of range (0 to %d)", n, NumCompactLabels-1)
	}
	return CompactLabel(n), nil
}

// CompactLabelOf is [LabelOf] followed by [Label.Compact]. A move with no label
// is an error. For one whose label no legal move has, such as Black's P*5a, ok
// is false.
func CompactLabelOf[M movegen.AnyMove](m M, turn shogi.Color) (c CompactLabel, ok bool, err error) {
	l, err := LabelOf(m, turn)
	if err != nil {
		return 0, false, err
	}
	c, ok = l.Compact()
	return c, ok, nil
}

// IsStructurallyValid reports whether l is the label of a legal move in some
// position, which is when it has a compact label.
func (l Label) IsStructurallyValid() bool { return l < NumLabels && toCompact[l] >= 0 }

// Compact returns the compact form of l, if it has one.
func (l Label) Compact() (CompactLabel, bool) {
	if !l.IsStructurallyValid() {
		return 0, false
	}
	return CompactLabel(toCompact[l]), true
}

// Label returns the label that c numbers. If c is out of range, so is the result.
func (c CompactLabel) Label() Label {
	if c >= NumCompactLabels {
		return NumLabels
	}
	return toLabel[c]
}

// MirrorFile returns the compact label of the move with left and right swapped.
// It returns a value out of range unchanged.
func (c CompactLabel) MirrorFile() CompactLabel {
	if mirrored, ok := c.Label().MirrorFile().Compact(); ok {
		return mirrored
	}
	return c
}

// LabelToCompactTable returns a copy of the table behind [Label.Compact], with
// -1 for a label that has no compact form.
func LabelToCompactTable() [NumLabels]int16 { return toCompact }

// CompactToLabelTable returns a copy of the table behind [CompactLabel.Label].
func CompactToLabelTable() [NumCompactLabels]Label { return toLabel }
