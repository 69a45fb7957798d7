package nnue_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
)

// A search of one ply. It tells the evaluator nothing of its moves.
func Example() {
	path, remove := exampleFile() // in place of a downloaded nn.bin
	defer remove()
	network, err := nnue.Open(path, nnue.Options{Scale: 16})
	if err != nil {
		fmt.Println(err)
		return
	}
	evaluator, pos := network.NewEvaluator(), position.Start()
	best := -nnue.MaxScore
	var list movegen.List
	movegen.Generate(pos, movegen.Legal, &list)
	for _, m := range list.Moves() {
		pos.Do(m)
		best = max(best, -evaluator.Evaluate(pos))
		pos.Undo()
	}
	fmt.Println(network.Shape(), evaluator.Raw(pos), best)
	// Output: kp_256x2-32-32 -12 259
}

// exampleFile writes a network of random weights.
func exampleFile() (path string, remove func()) {
	dir, err := os.MkdirTemp("", "nnue")
	path = filepath.Join(dir, "nn.bin")
	if err == nil {
		err = os.WriteFile(path, seednet.New(seednet.Usual[0], 1).Bytes(), 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
	return path, func() { _ = os.RemoveAll(dir) }
}
