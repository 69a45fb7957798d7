package main

import (
	"log"

	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// divide prints the number of lines of the given depth after each move, and their sum.
func divide(pos *position.Position, depth int, l *limit, out *log.Logger) {
	lists := make([]movegen.List, depth)
	var total uint64
	for m := range movegen.Moves(pos, movegen.LegalAll) {
		pos.Do(m)
		n := countLines(pos, lists[1:], l)
		pos.Undo()
		if l.reached {
			out.Println("info string perft stopped")
			return
		}
		out.Printf("%v: %d", m, n)
		total += n
	}
	out.Println("Nodes searched:", total)
}

// countLines goes one ply deep for each list.
func countLines(pos *position.Position, lists []movegen.List, l *limit) (n uint64) {
	switch {
	case len(lists) == 0:
		return 1
	case !l.visit():
		return 0
	case len(lists) == 1:
		return uint64(movegen.Count(pos, movegen.LegalAll))
	}
	movegen.Generate(pos, movegen.LegalAll, &lists[0])
	for _, m := range lists[0].Moves() {
		pos.Do(m)
		n += countLines(pos, lists[1:], l)
		pos.Undo()
	}
	return n
}
