package book_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/idaten-go/shogi/book"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

func Example() {
	b, err := book.Open(context.Background(), "testdata/small-sorted.db")
	if err != nil {
		log.Fatal(err)
	}
	moves, err := b.Lookup(position.Start())
	if m, ok := book.ByScore(moves, 30, nil); ok {
		fmt.Println(m.Move, m.Score)
	}
	fmt.Println(err, b.Close())
	// Output:
	// 2g2f 40
	// <nil> <nil>
}

func ExampleBuilder() {
	builder := book.Builder{Plies: 1}
	for _, text := range []string{"moves 7g7f 3c3d", "moves 2g2f 8c8d", "moves 7g7f 3c3d 2g2f"} {
		pos, _ := position.Parse(text)
		if err := builder.Add(game.New(pos)); err != nil {
			log.Fatal(err)
		}
	}
	if err := builder.Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #YANEURAOU-DB2016 1.00
	// sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
	// 7g7f 3c3d none none 2
	// 2g2f 8c8d none none 1
}
