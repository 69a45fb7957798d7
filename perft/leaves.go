package perft

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/perft/internal/replies"
	"github.com/idaten-go/shogi/position"
)

// Leaves says what happens at the last ply. The total is the same for all.
type Leaves uint8

const (
	// Count takes any exact shortcut.
	Count Leaves = iota
	// List writes every move through [movegen.Generate], as an engine would.
	List
	// Play also makes and unmakes each one.
	Play
)

var leavesNames = [...]string{Count: "count", List: "list", Play: "play"}

// String is "count", "list" or "play".
func (l Leaves) String() string {
	if int(l) >= len(leavesNames) {
		return fmt.Sprintf("Leaves(%d)", uint8(l))
	}
	return leavesNames[l]
}

// ParseLeaves reads what [Leaves.String] writes.
func ParseLeaves(s string) (Leaves, error) {
	for l, name := range leavesNames {
		if s == name {
			return Leaves(l), nil
		}
	}
	return 0, fmt.Errorf("invalid leaves %.32q: want count, list or play", s)
}

// tailDepth is the most plies that a tail counts in one call: under a
// millisecond of work, except with Play.
const tailDepth = 2

// tail counts the last plies, where nearly all the time goes. Each thread has its own.
type tail struct {
	leaves Leaves
	// lists is indexed by the plies that follow the listed moves. The busiest, for
	// the last ply, thus lies early in a walker, which starts on a page of memory.
	// So even its longest lists make none of the slow stores that cross a page.
	lists   [tailDepth]movegen.List
	replies replies.Counter
}

// nodes is the perft of pos at a depth of at most tailDepth.
func (t *tail) nodes(pos *position.Position, depth int) uint64 {
	switch {
	case depth == 0:
		return 1
	case t.leaves == Play:
		return t.play(pos, depth)
	case depth == 1 && t.leaves == Count:
		return uint64(movegen.Count(pos, movegen.LegalAll))
	}
	moves := &t.lists[depth-1]
	movegen.Generate(pos, movegen.LegalAll, moves)
	switch {
	case depth == 1:
		return uint64(moves.Len())
	case t.leaves == Count:
		return t.count(pos, moves.Moves())
	}
	n, last := 0, &t.lists[0]
	for _, m := range moves.Moves() {
		pos.Do(m)
		movegen.Generate(pos, movegen.LegalAll, last)
		n += last.Len()
		pos.Undo()
	}
	return uint64(n)
}

// count is the number of replies to moves, which are the legal moves of pos.
func (t *tail) count(pos *position.Position, moves []shogi.Move) uint64 {
	n, rest := t.replies.Count(board.Of(pos), moves)
	for _, m := range rest {
		pos.Do(m)
		n += movegen.Count(pos, movegen.LegalAll)
		pos.Undo()
	}
	return uint64(n)
}

func (t *tail) play(pos *position.Position, depth int) (n uint64) {
	moves := &t.lists[depth-1]
	movegen.Generate(pos, movegen.LegalAll, moves)
	for _, m := range moves.Moves() {
		pos.Do(m)
		if depth == 1 {
			n++
		} else {
			n += t.play(pos, depth-1)
		}
		pos.Undo()
	}
	return n
}
