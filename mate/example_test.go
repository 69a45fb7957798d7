package mate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/position"
)

func ExampleWithin() {
	pos, err := position.Parse("7pk/7n1/6r1g/7NL/9/9/9/9/9 b Pr2b3g4s2n3l16p 1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mate.Within(pos, 5))
	// Output: P*1b 3
}

func ExampleSolver() {
	pos, err := position.Parse("7nl/5B1k1/6Ppp/5+R3/9/9/9/9/9 b S 1")
	if err != nil {
		log.Fatal(err)
	}
	solver, err := mate.NewSolver(16)
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), pos, mate.Options{Tsume: true, Nodes: 100_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, len(result.Moves), result.Moves[0])
	// Output: mate 5 4b3a+
}
