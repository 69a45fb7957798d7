package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// Within returns the first move and the length of the shortest mate of at most
// the given plies, or NoMove and 0 if there is none. It misses none, needs no
// table, allocates nothing and only reads pos.
//
// Its time grows exponentially and it cannot be stopped, so beyond 7 plies or
// so use a [Solver] with [Options.Plies].
func Within(pos *position.Position, plies int) (first shogi.Move, length int) {
	if pos == nil || plies < 1 || pos.King(pos.Turn().Opponent()) == shogi.NoSquare {
		return shogi.NoMove, 0
	}
	if m, ok := movegen.MateInOne(pos); ok {
		return m, 1
	}
	s := shortSearch{game: pos}
	*board.Of(&s.scratch) = *board.Of(pos)
	for length = 3; length <= plies; length += 2 {
		if first = s.attack(0, length); first != shogi.NoMove {
			return first, length
		}
	}
	return shogi.NoMove, 0
}

// shortSearch is a depth-first search of every check and every defence.
type shortSearch struct {
	scratch position.Position // only its board is kept up
	list    movegen.List
	game    *position.Position
	// played has a bit for the key of each of the game's positions, once listed is set.
	played [32]uint64
	listed bool
	// pawnRule counts the times that the rule against pawn-drop mates mattered.
	pawnRule int
}

// maxMoves is more than the checks, or the answers to a check, of any position.
// There are at most 54 checking drops, 49 interposing ones, and five pieces that
// can discover a check.
const maxMoves = 256

// attack returns a check that mates within plies, which is at least 3, or NoMove.
func (s *shortSearch) attack(key uint64, plies int) shogi.Move {
	var room [maxMoves]shogi.Move
	b := board.Of(&s.scratch)
	movegen.Generate(&s.scratch, movegen.LegalChecks, &s.list)
	checks := room[:copy(room[:], s.list.Moves())]
	for _, m := range checks {
		before := s.pawnRule
		if s.mates(key, m, plies) {
			return m
		}
		if s.pawnRule != before {
			if m = checkingNonPromotion(b, m); m != shogi.NoMove && s.mates(key, m, plies) {
				return m
			}
		}
	}
	if pawnDropBarred(b, checks) {
		s.pawnRule++
	}
	return shogi.NoMove
}

// mates reports whether every answer to check is mated within plies, check included.
func (s *shortSearch) mates(key uint64, check shogi.Move, plies int) bool {
	var room [maxMoves]shogi.Move
	b := board.Of(&s.scratch)
	key ^= keyChange(b, check)
	captured := b.Make(check)
	movegen.Generate(&s.scratch, movegen.LegalAll, &s.list)
	mated := true
	for _, m := range room[:copy(room[:], s.list.Moves())] {
		if mated = s.loses(key, m, plies-2); !mated {
			if pawnDropChecks(b, m) {
				s.pawnRule++
			}
			break
		}
	}
	mated = mated && !s.repeats(key)
	b.Unmake(check, captured)
	return mated
}

// loses reports whether a mate within plies follows the defence m.
func (s *shortSearch) loses(key uint64, m shogi.Move, plies int) bool {
	b := board.Of(&s.scratch)
	key ^= keyChange(b, m)
	captured := b.Make(m)
	_, mated := movegen.MateInOne(&s.scratch)
	for length := 3; !mated && length <= plies; length += 2 {
		mated = s.attack(key, length) != shogi.NoMove
	}
	mated = mated && !s.repeats(key)
	b.Unmake(m, captured)
	return mated
}

// repeats reports whether the game has had the present position. A line's own
// positions need no such look, since the shortest mate has no detour.
func (s *shortSearch) repeats(key uint64) bool {
	if !s.listed {
		s.listed = true
		for past := range earlier(s.game) {
			s.played[past>>59] |= 1 << (past & 63)
		}
	}
	if s.played[key>>59]>>(key&63)&1 == 0 {
		return false
	}
	for past, hand := range earlier(s.game) {
		if past == key && hand == s.scratch.Hand(s.game.Turn()) {
			s.pawnRule++ // an unpromoted piece would make another position
			return true
		}
	}
	return false
}
