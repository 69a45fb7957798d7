package bench_test

import (
	"context"
	"fmt"
	"log"
	"regexp"

	"github.com/idaten-go/shogi/bench"
	"github.com/idaten-go/shogi/bitboard"
)

func ExampleRun() {
	report, err := bench.Run(context.Background(), bench.Options{
		Match:    regexp.MustCompile("^generate/evasions$"),
		Backends: []bitboard.Backend{bitboard.Generic},
		Rounds:   3,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range report.Results {
		fmt.Printf("%s on %s: %d %ss, timed %d times\n", r.Workload, r.Backend, r.Items, r.Unit, len(r.Seconds))
	}
	// Output: generate/evasions on generic: 148 positions, timed 3 times
}
