package mate

import (
	"sync"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// Within returns the first move and the length of the shortest mate of at most
// the given plies, or NoMove and 0 if there is none. The side to move is the
// attacker. It misses none, needs no table and only reads pos. It allocates
// nothing, as its scratch position comes from a pool.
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
	if plies < 3 || illegal(pos) {
		return shogi.NoMove, 0
	}
	s := shortSearches.Get().(*shortSearch)
	first, length = s.run(pos, plies)
	shortSearches.Put(s)
	return first, length
}

// shortSearch is a depth-first search of every check and every defence.
type shortSearch struct {
	// scratch takes only the game's board, so that a long game costs nothing.
	// Its keys thus differ from the game's by keyOffset.
	scratch   position.Position
	keyOffset uint64
	list      movegen.List
	game      *position.Position
	// played has a bit for the key of each of the game's positions, once listed is set.
	played [32]uint64
	listed bool
	// cutShort is whether some line has failed for lack of plies.
	cutShort bool
	// pawnRule counts the times that the rule against pawn-drop mates mattered.
	pawnRule int
}

var shortSearches = sync.Pool{New: func() any { return new(shortSearch) }}

// run is [Within] for a position that has no mate in one.
func (s *shortSearch) run(pos *position.Position, plies int) (first shogi.Move, length int) {
	*board.Of(&s.scratch) = *board.Of(pos)
	s.game, s.keyOffset, s.listed = pos, s.scratch.BoardKey()^pos.BoardKey(), false
	// Once no line has been cut short, a longer search would be the same one.
	for length, s.cutShort = 1, true; first == shogi.NoMove && length+2 <= plies && s.cutShort; {
		length, s.cutShort = length+2, false
		first = s.attack(length)
	}
	if s.game = nil; first == shogi.NoMove {
		return shogi.NoMove, 0
	}
	return first, length
}

// maxMoves is more than the checks, or the answers to a check, of any position.
// There are at most 54 checking drops, 49 interposing ones, and five pieces that
// can discover a check.
const maxMoves = 256

// attack returns a check that mates within plies, which is at least 3, or NoMove.
func (s *shortSearch) attack(plies int) shogi.Move {
	var room [maxMoves]shogi.Move
	b := board.Of(&s.scratch)
	movegen.Generate(&s.scratch, movegen.LegalChecks, &s.list)
	checks := room[:copy(room[:], s.list.Moves())]
	if pawnDropBarred(b, checks) {
		s.pawnRule++
	}
	if plies > 3 { // nearer the end, trying a check costs little more than weighing it
		sortChecks(b, checks)
	}
	for _, m := range checks {
		before := s.pawnRule
		if s.mates(m, plies) {
			return m
		}
		if s.pawnRule != before {
			if m = checkingNonPromotion(&s.scratch, m); m != shogi.NoMove && s.mates(m, plies) {
				return m
			}
		}
	}
	return shogi.NoMove
}

// sortChecks puts first the checks that are likeliest to mate.
func sortChecks(b *board.Board, checks []shogi.Move) {
	var r surroundings
	r.look(b)
	r.findGuards(b)
	var costs [maxMoves]int16
	for i, m := range checks {
		cost := r.weighCheck(b, m)
		for ; i > 0 && costs[uint8(i-1)] > cost; i-- {
			checks[i], costs[uint8(i)] = checks[i-1], costs[uint8(i-1)]
		}
		checks[i], costs[uint8(i)] = m, cost
	}
}

// mates reports whether every answer to check is mated within plies, check included.
func (s *shortSearch) mates(check shogi.Move, plies int) bool {
	s.scratch.Do(check)
	mated := s.defencesLose(uint(check&127), plies-2) && !s.repeats()
	s.scratch.Undo()
	return mated
}

// defencesLose reports whether a mate within plies follows every answer to the
// check that has just landed on a square.
func (s *shortSearch) defencesLose(checker uint, plies int) bool {
	b := board.Of(&s.scratch)
	king, tried := b.King(b.Turn), shogi.NoMove
	// Most checks fail to the king's taking them, which saves listing the other answers.
	if board.T.StepAttacks[uint8(king+1)][shogi.King].Has(checker) && !b.Unsafe(checker) {
		if tried = shogi.NewMove(king, shogi.Square(checker)); !s.loses(tried, plies) {
			return false
		}
	}
	var room [maxMoves]shogi.Move
	movegen.Generate(&s.scratch, movegen.LegalAll, &s.list)
	for _, m := range room[:copy(room[:], s.list.Moves())] {
		if m != tried && !s.loses(m, plies) {
			if pawnDropChecks(b, m) {
				s.pawnRule++
			}
			return false
		}
	}
	return true
}

// loses reports whether a mate within plies follows the defence m.
func (s *shortSearch) loses(m shogi.Move, plies int) bool {
	s.scratch.Do(m)
	_, mated := movegen.MateInOne(&s.scratch)
	s.cutShort = s.cutShort || plies == 1 && !mated
	for length := 3; !mated && length <= plies; length += 2 {
		mated = s.attack(length) != shogi.NoMove
	}
	mated = mated && !s.repeats()
	s.scratch.Undo()
	return mated
}

// repeats reports whether the present position is the fourth occurrence of one of the
// game. A line's own positions need no look, since the shortest mate has no detour.
func (s *shortSearch) repeats() bool {
	if s.game.Ply() == 0 {
		return false
	}
	if !s.listed {
		s.listed, s.played = true, [len(s.played)]uint64{}
		for ply := range s.game.Ply() {
			past := s.game.BoardKeyAt(ply)
			s.played[past>>59] |= 1 << (past & 63)
		}
	}
	key := s.scratch.BoardKey() ^ s.keyOffset
	if s.played[key>>59]>>(key&63)&1 == 0 {
		return false
	}
	times := 0
	for ply := s.game.Ply() - 1; ply >= 0 && s.game.ChangeAt(ply).Move != shogi.NullMove; ply-- {
		// With the board and the mover's hand the same, so is the other hand.
		times += bit(s.game.BoardKeyAt(ply) == key && s.game.ChangeAt(ply).Hand == s.scratch.Hand(s.scratch.Turn()))
		if times == barringOccurrences {
			s.pawnRule++ // an unpromoted piece would make another position
			return true
		}
	}
	return false
}
