package kifu_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
)

func ExampleReader() {
	file := strings.NewReader("N+Aoi(1600)\nPI\n+\n+7776FU,T3\n'** 40\n%TORYO\n/\nPI\n+\n+7775FU\n-3334FU\n")
	for g, err := range kifu.NewReader(file, kifu.CSA).All() {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(g.Players[0].Rating, g.Outcome())
		for _, n := range g.MainLine() {
			fmt.Println(n.Move, n.Time, n.Score)
		}
	}
	// Output:
	// 1600 {resignation black}
	// 7g7f 3s 40
	// line 10: move 1 (+7775FU): 7g7e is illegal: the piece cannot get there
}

func ExampleWriter() {
	pos, err := position.Parse("startpos moves 7g7f 3c3d 8h2b+ 3a2b")
	if err != nil {
		log.Fatal(err)
	}
	g := game.New(pos)
	g.Last().End(game.Outcome{Ending: game.Resignation, Winner: game.WhiteWins})
	if err := kifu.NewWriter(os.Stdout, kifu.KI2U).Write(g); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 手合割：平手
	// ▲７六歩    △３四歩    ▲２二角成  △同　銀
	// まで4手で後手の勝ち
}

func ExampleFormatMove() {
	pos := position.Start()
	m, err := kifu.ParseMove(pos, "58金右", kifu.KI2)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range []kifu.Format{kifu.USI, kifu.KIF, kifu.KI2, kifu.CSA} {
		fmt.Println(kifu.FormatMove(pos, m, f))
	}
	// Output:
	// 4i5h <nil>
	// ５八金(49) <nil>
	// ▲５八金右 <nil>
	// +4958KI <nil>
}
