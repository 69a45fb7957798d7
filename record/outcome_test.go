package record_test

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/record"
)

func ExampleResultOf() {
	resigned := game.Outcome{Ending: game.Resignation, Winner: game.WhiteWins}
	fmt.Println(record.ResultOf(resigned, shogi.Black))
	fmt.Println(record.ResultOf(resigned, shogi.White))
	fmt.Println(record.ResultOf(game.Outcome{Ending: game.Repetition, Winner: game.Draw}, shogi.White))
	_, known := record.ResultOf(game.Outcome{Ending: game.Interrupted}, shogi.White)
	fmt.Println(known)
	// Output:
	// loss true
	// win true
	// draw true
	// false
}
