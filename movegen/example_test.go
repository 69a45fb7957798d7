package movegen_test

import (
	"fmt"
	"log"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func ExampleGenerate() {
	pos, replies := position.Start(), 0
	var list movegen.List
	movegen.Generate(pos, movegen.LegalAll, &list)
	for _, m := range list.Moves() {
		pos.Do(m)
		replies += movegen.Count(pos, movegen.LegalAll)
		pos.Undo()
	}
	fmt.Println(list.Len(), replies)
	// Output: 30 900
}

func ExampleMoves() {
	pos, err := position.Parse("startpos moves 7g7f 3c3d")
	if err != nil {
		log.Fatal(err)
	}
	for m := range movegen.Moves(pos, movegen.Checks) {
		fmt.Println(m)
	}
	// Output: 8h3c+
}

func ExampleMode_To() {
	fmt.Println(movegen.Count(position.Start(), movegen.Legal.To(shogi.NewSquare(4, 7))))
	// Output: 4
}

func ExampleListOf_Filter() {
	pos, err := position.Parse("4r3k/9/9/9/9/9/3p5/4G4/4K4 b - 1")
	if err != nil {
		log.Fatal(err)
	}
	var list movegen.List
	movegen.Generate(pos, movegen.Captures, &list)
	fmt.Println(list.Moves())
	info := pos.CheckInfo()
	list.Filter(info.Legal) // the gold is pinned
	fmt.Println(list.Moves())
	// Output:
	// [5h6g]
	// []
}

func ExampleMateInOne() {
	pos, err := position.Parse("4k4/9/4P4/9/9/9/9/9/9 b G 1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(movegen.MateInOne(pos))
	// Output: G*5b true
}

func ExampleQueue() {
	pos, err := position.Parse("4k4/9/9/3p1r3/4S4/9/9/9/4K4 b - 1")
	if err != nil {
		log.Fatal(err)
	}
	values := position.PieceValues{shogi.Pawn: 100, shogi.Rook: 1000}
	var queue movegen.Queue
	for m := range movegen.Moves32(pos, movegen.Captures) {
		queue.Push(m, int(values[pos.Piece(m.To()).Type()]))
	}
	for queue.Len() > 0 {
		m, score := queue.Pop()
		fmt.Println(m.Move(), score)
	}
	// Output:
	// 5e4d 1000
	// 5e6d 100
}
