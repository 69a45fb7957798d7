package shogi_test

import (
	"fmt"
	"log"

	"github.com/idaten-go/shogi"
)

func ExampleColor() {
	c, err := shogi.ParseColor("b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c, c.Opponent())
	// Output: black white
}

func ExamplePieceType() {
	t, err := shogi.ParsePieceType("b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t == shogi.Bishop, t.CanPromote(), t.Promote() == shogi.Horse)
	fmt.Println(t.Promote(), t.Promote().Demote())
	// Output:
	// true true true
	// +B B
}

func ExamplePiece() {
	horse, err := shogi.ParsePiece("+b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(horse.Color(), horse.Type(), horse.BaseType())
	fmt.Println(horse.Demote() == shogi.NewPiece(shogi.White, shogi.Bishop))
	// Output:
	// white +B B
	// true
}

func ExampleSquare() {
	sq, err := shogi.ParseSquare("7g")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sq.File(), sq.Rank(), shogi.NewSquare(6, 6) == sq)
	fmt.Println(sq.MirrorFile(), sq.FlipSide())
	// Output:
	// 6 6 true
	// 3g 3c
}

func ExampleHand() {
	var hand shogi.Hand
	hand, _ = hand.Add(shogi.Pawn, 2)
	hand, _ = hand.Add(shogi.Rook, 1)
	pawns := hand.Held(shogi.Pawn)
	fmt.Println(hand, pawns, hand.IsEmpty())

	poorer, _ := hand.Sub(shogi.Pawn, 1)
	pawns = poorer.Held(shogi.Pawn)
	fmt.Println(pawns, hand.Covers(poorer))

	_, err := hand.Sub(shogi.Rook, 2)
	fmt.Println(err)
	// Output:
	// 0x01000002 2 false
	// 1 true
	// cannot take 2 R from a hand that has 1
}

func ExampleParseMove() {
	for _, text := range []string{"7g7f", "8h2b+", "P*5e"} {
		m, err := shogi.ParseMove(text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(m.Type(), m.From(), m.To(), m.FlipSide())
	}
	// Output:
	// normal 7g 7f 3c3d
	// promotion 8h 2b 2b8h+
	// drop none 5e P*5e
}
