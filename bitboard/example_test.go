package bitboard_test

import (
	"fmt"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

func ExampleBitboard() {
	var b bitboard.Bitboard
	b.Set(shogi.NewSquare(6, 6)) // 7g
	b.Set(shogi.NewSquare(2, 2)) // 3c
	fmt.Println(b.Count(), b.Has(shogi.NewSquare(6, 6)))

	for !b.IsEmpty() {
		sq, _ := b.PopLowest()
		fmt.Println(sq)
	}
	// Output:
	// 2 true
	// 3c
	// 7g
}

func ExampleAttacks() {
	horse := shogi.NewPiece(shogi.Black, shogi.Horse)
	fmt.Println(bitboard.Attacks(horse, shogi.NewSquare(7, 7), bitboard.Rank(2)))
	// Output:
	// . . . . . . . . .
	// . . . . . . . . .
	// . . . . . . * . .
	// . . . . . * . . .
	// . . . . * . . . .
	// . . . * . . . . .
	// * * * . . . . . .
	// * . * . . . . . .
	// * * * . . . . . .
}

func ExampleBetween() {
	between := bitboard.Between(shogi.NewSquare(0, 0), shogi.NewSquare(3, 3)) // 1a and 4d
	fmt.Println(slices.Collect(between.Squares()))
	// Output: [2b 3c]
}

func ExampleSetBackend() {
	previous := bitboard.CurrentBackend()
	fmt.Println(bitboard.SetBackend(bitboard.Generic), bitboard.CurrentBackend())
	fmt.Println(bitboard.SetBackend(previous))
	// Output:
	// <nil> generic
	// <nil>
}
