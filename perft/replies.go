package perft

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// countReplies is the number of legal replies to all of moves.
func countReplies(pos *position.Position, moves []shogi.Move) uint64 {
	n := 0
	for _, m := range moves {
		pos.Do(m)
		n += movegen.Count(pos, movegen.LegalAll)
		pos.Undo()
	}
	return uint64(n)
}
