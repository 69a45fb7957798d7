package bitboard_test

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

func ExampleRookAttacksEach() {
	squares := []shogi.Square{shogi.NewSquare(4, 4), shogi.NewSquare(4, 4), shogi.NoSquare}
	occupied := []bitboard.Bitboard{{}, bitboard.All(), {}}
	attacks := make([]bitboard.Bitboard, len(squares))
	bitboard.RookAttacksEach(attacks, squares, occupied)
	fmt.Println(attacks[0].Count(), attacks[1].Count(), attacks[2].Count())
	// Output: 16 4 0
}
