package policy

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// indexOf is m's label or compact label as a number.
func indexOf(m shogi.Move, turn shogi.Color, compact bool) (int, error) {
	l, ok := labelOf(m, turn)
	switch {
	case !ok:
		return 0, whyNoLabel(m, turn)
	case !compact:
		return int(l), nil
	case toCompact[l] < 0:
		return 0, fmt.Errorf("%v has no compact label: it is never legal for %v", m, turn)
	default:
		return int(toCompact[l]), nil
	}
}

// isCompact tells the two label spaces apart by their size.
func isCompact(what string, size int) (bool, error) {
	if size != NumLabels && size != NumCompactLabels {
		return false, fmt.Errorf("%s of %d values: want %d, or %d for compact labels", what, size, NumLabels, NumCompactLabels)
	}
	return size == NumCompactLabels, nil
}

// AppendLabels appends the label of each move to dst, whose type says which kind
// of label. If a move has none, it returns dst at its old length and an error.
func AppendLabels[L Label | CompactLabel, M movegen.AnyMove](dst []L, moves []M, turn shogi.Color) ([]L, error) {
	_, compact := any(L(0)).(CompactLabel)
	labels := dst
	for _, m := range moves {
		i, err := indexOf(shogi.Move(m), turn, compact)
		if err != nil {
			return dst, err
		}
		labels = append(labels, L(i))
	}
	return labels, nil
}

// LegalMask sets mask to 1 at the label of every legal move, the non-promotions
// included, and to 0 elsewhere. Its length says which kind of label, and must
// be [NumLabels] or [NumCompactLabels].
func LegalMask[T uint8 | float32](mask []T, pos *position.Position) error {
	compact, err := isCompact("a mask", len(mask))
	if err != nil {
		return err
	}
	var list movegen.List
	movegen.Generate(pos, movegen.LegalAll, &list)
	clear(mask)
	labels := &moveLabels()[pos.Turn()&1]
	for _, m := range list.Moves() {
		if compact {
			mask[toCompact[labels[m]]] = 1 // every legal move has both kinds of label
		} else {
			mask[labels[m]] = 1
		}
	}
	return nil
}

// moveLabels is the label of each move that has one, by the mover. Working the
// labels out would take twice as long as finding the moves.
var moveLabels = sync.OnceValue(func() *[2][1 << 16]Label {
	var table [2][1 << 16]Label
	for turn := range table {
		for m := range table[turn] {
			table[turn][m], _ = labelOf(shogi.Move(m), shogi.Color(turn))
		}
	}
	return &table
})

// AppendSoftmax appends to dst a probability for each move, in their order: the
// softmax of their logits divided by temperature. Usually the moves are a
// position's legal ones and the temperature is 1. The length of logits says
// which kind of label, and must be [NumLabels] or [NumCompactLabels].
//
// A logit of -Inf gives the probability 0. It is an error if all the moves have
// that, if one has NaN, +Inf or no label, or if the temperature is not positive
// and finite; dst then keeps its old length. Other logits are not read.
func AppendSoftmax[M movegen.AnyMove](dst, logits []float32, moves []M, turn shogi.Color, temperature float32) ([]float32, error) {
	compact, err := isCompact("logits", len(logits))
	if err != nil {
		return dst, err
	}
	if !(temperature > 0 && temperature <= math.MaxFloat32) {
		return dst, fmt.Errorf("the temperature is %v, not a positive number", temperature)
	}
	all, largest := dst, float32(math.Inf(-1))
	for _, m := range moves {
		i, err := indexOf(shogi.Move(m), turn, compact)
		if err != nil {
			return dst, err
		}
		if !(logits[i] <= math.MaxFloat32) {
			return dst, fmt.Errorf("the logit of %v is %v", shogi.Move(m), logits[i])
		}
		all, largest = append(all, logits[i]), max(largest, logits[i])
	}
	if len(moves) > 0 && largest < -math.MaxFloat32 {
		return dst, errors.New("the logit of every move is -Inf")
	}
	// Subtracting the largest keeps the exponentials from overflowing.
	weights, sum := all[len(dst):], 0.0
	for i, logit := range weights {
		weight := math.Exp((float64(logit) - float64(largest)) / float64(temperature))
		weights[i], sum = float32(weight), sum+weight
	}
	for i, weight := range weights {
		weights[i] = float32(float64(weight) / sum)
	}
	return all, nil
}

// Move returns the legal move of pos that has the label l, if there is one.
func (l Label) Move(pos *position.Position) (shogi.Move, bool) {
	if m := l.onlyCandidate(pos); pos.IsLegal(m) {
		return m, true
	}
	return shogi.NoMove, false
}

// Move returns the legal move of pos that has the compact label c, if there is one.
func (c CompactLabel) Move(pos *position.Position) (shogi.Move, bool) { return c.Label().Move(pos) }

// onlyCandidate is the one move with this label that could be legal, or NoMove.
func (l Label) onlyCandidate(pos *position.Position) shogi.Move {
	if l >= NumLabels {
		return shogi.NoMove
	}
	turn, class := pos.Turn(), l.Class()
	to := seenBy(turn, l.To())
	if class >= firstDrop {
		return shogi.NewDrop(shogi.Pawn+shogi.PieceType(class-firstDrop), to)
	}
	// Only the first piece behind the destination can come this way.
	direction := class % numDirections
	for sq := stepBack(l.To(), direction); sq != shogi.NoSquare; sq = stepBack(sq, direction) {
		from := seenBy(turn, sq)
		if direction < firstKnight && pos.Piece(from) == shogi.NoPiece {
			continue
		}
		if class >= numDirections {
			return shogi.NewPromotion(from, to)
		}
		return shogi.NewMove(from, to)
	}
	return shogi.NoMove
}
