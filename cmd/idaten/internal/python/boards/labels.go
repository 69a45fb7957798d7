package boards

import (
	"errors"
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

// noLabel stands for no move.
const noLabel = -1

// playLabel makes the move of a label, which is compact if the options say so.
func (s *server) playLabel(pos *position.Position, number int) error {
	label, err := policy.LabelFromInt(number)
	if s.options.Compact {
		var compact policy.CompactLabel
		compact, err = policy.CompactLabelFromInt(number)
		label = compact.Label()
	}
	if err != nil {
		return &illegalMove{Move: fmt.Sprint("label ", number), Rule: err.Error()}
	}
	if m, ok := label.Move(pos); ok {
		pos.Do(m)
		return nil
	}
	if illegal, ok := errors.AsType[*position.IllegalMoveError](pos.Play(meantMove(pos, label))); ok && illegal.Move != shogi.NoMove {
		return &illegalMove{Move: fmt.Sprintf("%v (label %d)", illegal.Move, number), Rule: illegal.Reason}
	}
	return &illegalMove{Move: fmt.Sprint("label ", number), Rule: fmt.Sprintf("the mover has no piece that comes to %v from that direction", destination(pos, label))}
}

func destination(pos *position.Position, label policy.Label) shogi.Square {
	if pos.Turn() == shogi.White {
		return label.To().FlipSide()
	}
	return label.To()
}

// meantMove is the drop that has the label, or else such a move of the mover's nearest
// piece, or NoMove. It finds the move to blame for a label that is not legal.
func meantMove(pos *position.Position, label policy.Label) shogi.Move {
	to, meant := destination(pos, label), shogi.NoMove
	has := func(m shogi.Move) bool {
		l, err := policy.LabelOf(m, pos.Turn())
		return err == nil && l == label
	}
	for t := shogi.Pawn; t <= shogi.Gold; t++ {
		if has(shogi.NewDrop(t, to)) {
			return shogi.NewDrop(t, to)
		}
	}
	// Along one line, the squares' numbers are as far apart as the squares.
	distance := func(from shogi.Square) shogi.Square { return max(from-to, to-from) }
	for from := range pos.Side(pos.Turn()).Squares() {
		for _, m := range [...]shogi.Move{shogi.NewMove(from, to), shogi.NewPromotion(from, to)} {
			if has(m) && (meant == shogi.NoMove || distance(from) < distance(meant.From())) {
				meant = m
			}
		}
	}
	return meant
}
