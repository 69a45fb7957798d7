package position_test

import (
	"fmt"
	"log"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

func ExampleParse() {
	pos, err := position.Parse("position startpos moves 7g7f 3c3d 8h2b+")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pos.SFEN())

	_, err = position.Parse("startpos moves 7g7f 7f7e")
	fmt.Println(err)
	// Output:
	// lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4
	// move 2 (7f7e) is illegal: the mover has no piece on the origin
}

func ExampleStartHandicap() {
	pos, err := position.StartHandicap(position.HandicapTwoPieces)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pos)
	// Output: lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1
}

func ExamplePosition_MirrorFile() {
	fmt.Println(position.Start().MirrorFile())
	// Output: lnsgkgsnl/1b5r1/ppppppppp/9/9/9/PPPPPPPPP/1R5B1/LNSGKGSNL b - 1
}

func ExamplePosition_FlipSide() {
	pos, err := position.Parse("7k1/9/7P1/9/9/9/9/9/9 b G 1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pos.FlipSide())
	// Output: 9/9/9/9/9/9/1p7/9/1K7 w g 1
}

func ExamplePosition_CanDeclare() {
	pos, err := position.Parse("K8/+R+B7/+P+P+P+P+P+P+P+P1/9/9/9/9/9/8k b RB 1") // 28 points
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pos.CanDeclare(position.Points27), pos.CanDeclare(position.Points24))
	// Output: true false
}

func ExamplePosition_ExchangeAtLeast() {
	pos, err := position.Parse("startpos moves 7g7f 3c3d")
	if err != nil {
		log.Fatal(err)
	}
	values := position.PieceValues{shogi.Pawn: 100, shogi.Silver: 500, shogi.Bishop: 800, shogi.Rook: 1000}
	trade := shogi.NewPromotion(shogi.NewSquare(7, 7), shogi.NewSquare(1, 1)) // bishop takes bishop
	fmt.Println(trade, pos.ExchangeAtLeast(trade, 0, &values), pos.ExchangeAtLeast(trade, 1, &values))
	// Output: 8h2b+ true false
}

func ExamplePosition_RepetitionWithin() {
	pos, err := position.Parse("startpos moves 5i4h 5a6b 4h5i 6b5a")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pos.Repetition(), pos.RepetitionWithin(16))
	// Output: rep_none rep_draw
}
