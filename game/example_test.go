package game_test

import (
	"fmt"
	"log"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func ExampleReferee() {
	pos, err := position.Parse("7k1/9/7P1/9/9/9/9/9/9 b G 1")
	if err != nil {
		log.Fatal(err)
	}
	referee := game.Referee{Rules: game.Rules{MaxMoves: 256}}
	fmt.Println(referee.Outcome(pos).IsOver())

	m, _ := movegen.MateInOne(pos)
	pos.Do(m)
	outcome := referee.Outcome(pos)
	fmt.Println(outcome.Ending, outcome.Winner)
	// Output:
	// false
	// mate black
}

func ExampleGame() {
	pos, err := position.Parse("startpos moves 7g7f 3c3d")
	if err != nil {
		log.Fatal(err)
	}
	g := game.New(pos)
	g.Last().Comments = []string{"The bishops face each other."}
	g.Last().End(game.Outcome{Ending: game.Resignation, Winner: game.WhiteWins})

	for ply, n := range g.MainLine() {
		fmt.Println(ply+1, n.Move, n.Comments)
	}
	fmt.Println(g.Outcome())
	// Output:
	// 1 7g7f []
	// 2 3c3d [The bishops face each other.]
	// {resignation white}
}
