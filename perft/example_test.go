package perft_test

import (
	"context"
	"fmt"
	"log"

	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

func ExampleRun() {
	result, err := perft.Run(context.Background(), position.Start(), 3, perft.Options{Stats: true, Divide: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Nodes, "sequences,", result.Captures, "ending in a capture")
	fmt.Println(len(result.Divide), "first moves, from", result.Divide[0].Move)
	// Output:
	// 25470 sequences, 59 ending in a capture
	// 30 first moves, from 1g1f
}

func ExampleNewTable() {
	table, err := perft.NewTable(16, 0)
	if err != nil {
		log.Fatal(err)
	}
	result, err := perft.Run(context.Background(), position.Start(), 5, perft.Options{Table: table})
	fmt.Println(result.Nodes, err)
	// Output: 19861490 <nil>
}

func ExampleMerge() {
	var sources []perft.Source
	for i := range 3 {
		shard := perft.Shard{Index: i, Count: 3}
		result, err := perft.Run(context.Background(), position.Start(), 4, perft.Options{Shard: shard})
		if err != nil {
			log.Fatal(err)
		}
		sources = append(sources, perft.Source{Name: shard.String(), Result: result})
	}
	total, _ := perft.Merge(sources)
	fmt.Println(total.Nodes)
	_, err := perft.Merge(sources[:1])
	fmt.Println(err)
	// Output:
	// 719731
	// missing shards of 3: 1-2
}
