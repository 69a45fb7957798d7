package usi_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// A whole engine, which moves at random. A real one serves os.Stdin.
func Example() {
	engine := usi.Engine{
		Name: "Random",
		Search: func(_ context.Context, _ *position.Position, r *usi.Request) usi.BestMove {
			return usi.BestMove{Move: r.Moves[rand.IntN(len(r.Moves))]}
		},
	}
	commands := strings.NewReader(`isready
position sfen 8k/6R2/9/9/9/9/9/9/K8 w - 1
go btime 0 wtime 0 byoyomi 1000
`)
	if err := engine.Serve(context.Background(), commands, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// readyok
	// bestmove 1a2a
}

func ExampleEngine_options() {
	hashMiB, style := 16, "solid"
	engine := usi.Engine{
		Name:   "Plain",
		Author: "Idaten",
		Options: []usi.Option{
			usi.SpinOption("USI_Hash", &hashMiB, 1, 1024),
			usi.ComboOption("Style", &style, "solid", "risky"),
		},
		Search: func(_ context.Context, _ *position.Position, r *usi.Request) usi.BestMove {
			r.Report(usi.Info{Text: fmt.Sprint(hashMiB, " MiB, ", style)})
			return usi.BestMove{Move: shogi.ResignMove}
		},
	}
	commands := strings.NewReader("usi\nsetoption name Style value risky\ngo depth 1\n")
	if err := engine.Serve(context.Background(), commands, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// id name Plain
	// id author Idaten
	// option name USI_Hash type spin default 16 min 1 max 1024
	// option name Style type combo default solid var solid var risky
	// option name USI_Ponder type check default false
	// option name MoveOverhead type spin default 200 min 0 max 60000
	// usiok
	// info string 16 MiB, risky
	// bestmove resign
}

func ExampleStart() {
	ctx := context.Background()
	engine, err := usi.Start(ctx, usi.Config{Command: "./engine", Settings: []usi.Setting{{Name: "MultiPV", Value: "3"}}})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer engine.Close()
	best, err := engine.Search(ctx, position.Start(), usi.Limits{MoveTime: time.Second}, func(info usi.Info) {
		fmt.Println(info.MultiPV, info.Score, info.PV)
	})
	fmt.Println(best.Move, err)
}

func ExamplePositionCommand() {
	pos, _ := position.Parse("moves 7g7f 3c3d")
	fmt.Println(usi.PositionCommand(pos))
	// Output: position startpos moves 7g7f 3c3d
}

func ExampleParseInfo() {
	info, _ := usi.ParseInfo("info depth 9 score mate -4 nodes 1200 pv 5a4b G*4c")
	fmt.Println(info.Depth, info.Score.Kind == usi.Mated, info.Score.Value, info.PV)
	// Output: 9 true 4 [5a4b G*4c]
}

func ExampleClock_Budget() {
	clock := usi.Clock{Increment: [2]time.Duration{2 * time.Second, 2 * time.Second}}
	fmt.Printf("%+v\n", clock.Budget(shogi.Black, 200*time.Millisecond))
	// Output: {Soft:1s Hard:1.8s}
}
