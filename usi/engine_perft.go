package usi

import (
	"context"
	"fmt"

	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

const maxPerftDepth = 64

// divide prints the number of lines of the given depth after each move. It
// returns the last line of the answer: their sum, or why there is none.
func divide(ctx context.Context, pos *position.Position, depth int, out *printer) any {
	if pos == nil {
		return Info{Text: "perft stopped: the last position was rejected"}
	}
	if depth < 1 || depth > maxPerftDepth {
		return Info{Text: fmt.Sprint("perft stopped: the depth must be from 1 to ", maxPerftDepth)}
	}
	pos = pos.Clone()
	lists := make([]movegen.List, depth-1)
	var total uint64
	for m := range movegen.Moves(pos, movegen.LegalAll) {
		pos.Do(m)
		n := countLines(ctx, pos, lists)
		pos.Undo()
		if ctx.Err() != nil {
			return Info{Text: "perft stopped"}
		}
		out.println(fmt.Sprintf("%v: %d", m, n))
		total += n
	}
	return fmt.Sprint("Nodes searched: ", total)
}

// countLines goes one ply deep for each list.
func countLines(ctx context.Context, pos *position.Position, lists []movegen.List) (n uint64) {
	switch {
	case len(lists) == 0:
		return 1
	case len(lists) == 1:
		return uint64(movegen.Count(pos, movegen.LegalAll))
	case ctx.Err() != nil:
		return 0
	}
	movegen.Generate(pos, movegen.LegalAll, &lists[0])
	for _, m := range lists[0].Moves() {
		pos.Do(m)
		n += countLines(ctx, pos, lists[1:])
		pos.Undo()
	}
	return n
}
