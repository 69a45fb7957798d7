package shogi

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// moveFacts is all that a move says about itself.
type moveFacts struct {
	from, to          Square
	dropType          PieceType
	drop, promotion   bool
	kind              MoveType
	mirrored, flipped Move
	text              string
}

func factsOf(m Move) moveFacts {
	return moveFacts{
		m.From(), m.To(), m.DropType(), m.IsDrop(), m.IsPromotion(), m.Type(), m.MirrorFile(), m.FlipSide(), m.String(),
	}
}

// ordinaryMoves builds every well-formed move from its parts.
func ordinaryMoves() map[Move]moveFacts {
	moves := map[Move]moveFacts{}
	for to := range Square(NumSquares) {
		for pt := Pawn; pt <= Gold; pt++ {
			moves[NewDrop(pt, to)] = moveFacts{
				from: NoSquare, to: to, dropType: pt, drop: true, kind: Drop, text: pt.String() + "*" + to.String(),
				mirrored: NewDrop(pt, to.MirrorFile()), flipped: NewDrop(pt, to.FlipSide()),
			}
		}
		for from := range Square(NumSquares) {
			if from == to {
				continue
			}
			moves[NewMove(from, to)] = moveFacts{
				from: from, to: to, kind: Normal, text: from.String() + to.String(),
				mirrored: NewMove(from.MirrorFile(), to.MirrorFile()), flipped: NewMove(from.FlipSide(), to.FlipSide()),
			}
			moves[NewPromotion(from, to)] = moveFacts{
				from: from, to: to, promotion: true, kind: Promotion, text: from.String() + to.String() + "+",
				mirrored: NewPromotion(from.MirrorFile(), to.MirrorFile()), flipped: NewPromotion(from.FlipSide(), to.FlipSide()),
			}
		}
	}
	return moves
}

var specialMoves = map[Move]string{0: "none", 129: "null", 258: "resign", 387: "win", 516: "end"}

func TestMoveNumbers(t *testing.T) {
	assert.Equal(t, Move(60<<7|59), must(ParseMove("7g7f")))
	assert.Equal(t, Move(1<<15|70<<7|10), must(ParseMove("8h2b+")))
	assert.Equal(t, Move(1<<14|1<<7|40), must(ParseMove("P*5e")))
	assert.Equal(t, "[none null resign win end]", fmt.Sprint([]Move{NoMove, NullMove, ResignMove, WinMove, EndMove}))
}

func TestEveryMoveValue(t *testing.T) {
	ordinary := ordinaryMoves()
	require.Len(t, ordinary, 81*(7+2*80))
	for n := range 1 << 16 {
		m := Move(n)
		want, valid := ordinary[m]
		word, special := specialMoves[m]
		got := factsOf(m)
		checked, err := MoveFromInt(n)

		ok := m.IsValid() == valid && m.IsSpecial() == special && (err == nil) == (valid || special)
		switch {
		case valid:
			ok = ok && got == want
		case special:
			ok = ok && got == moveFacts{from: NoSquare, to: got.to, mirrored: m, flipped: m, text: word}
		default:
			ok = ok && got.mirrored == m && got.flipped == m && got.text == fmt.Sprintf("Move(%d)", n)
		}
		if !ok || err == nil && (checked != m || must(ParseMove(got.text)) != m) {
			t.Fatalf("move %d (valid %t, special %t): got %+v and error %v, want %+v", n, valid, special, got, err, want)
		}
	}
}

func TestBadMoves(t *testing.T) {
	checkRefused(t, ParseMove, "", "+", "7g", "7g7", "7g7g", "1b1b", "7g7f++", "7g7f=", "7g7j", "0a1a", " 7g7f",
		"K*5e", "p*5e", "P*5e+", "+P*5e", "P*0a", "X*5e", "win+", "Resign")
	for _, n := range []int{-1, 1 << 16, 1<<16 | 60<<7 | 59} {
		_, err := MoveFromInt(n)
		assert.Error(t, err, n)
	}
	for _, m := range []Move{NewMove(NoSquare, 0), NewPromotion(0, NoSquare), NewDrop(King, 0), NewDrop(NoPieceType, 0)} {
		assert.False(t, m.IsValid(), m)
	}
}
