package replies

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// theirMates counts the mates among the replies. It serves only those of our moves
// after which they have the same checks as after a pass (a null move), less the
// ones that the move blocks. [theirChecks] says which moves these are.
//
// Making every check after every such move would be slow, and nearly always needless.
// If our king can step out of a check in two directions, one move of ours fills at
// most one of them, so that check never mates. watch drops all checks with such a
// defence. It keeps the few others as suspects, and sum tries each of those only
// after the moves that could change whether it mates.
type theirMates struct {
	// board is a copy of the position, on which moves are tried.
	board    board.Board
	suspects []suspect
}

// suspect is a check of theirs that may mate.
type suspect struct {
	check shogi.Move
	// mates is whether it mates after a pass.
	mates bool
	// needed is the squares that must stay empty for it to be a check at all.
	needed board.Set
	// decisive is the squares whose filling or emptying may change whether it mates.
	decisive board.Set
	// takers has, by square, a bit for each type of ours that would attack the checker
	// from there on an empty board. A move that lands such a piece may stop the mate.
	takers *[128]uint16
}

// watch finds the suspects among their checks after a pass.
//
// A check is no suspect if we have two defences of one kind, since one move of ours
// takes away at most one: two safe exits for our king, two pieces that take the checker by a
// step or jump and cannot become pinned, or two in hand to drop between (we may drop one).
// [Counter.pawnMateDoubts] shows why the first two kinds outlast our move.
//
// A check with just one such exit or taker is no suspect either, as long as our move
// leaves that square alone. watch returns those squares as defences, and the caller
// lists their checks anew after each move from or to one.
func (t *theirMates) watch(r *Counter, worst *worstCase, checks []shogi.Move) (defences board.Set) {
	b, view := r.b, r.b.View(r.us)
	exits := view.Window(b.Of(r.us, board.Side).Not()) &^ worst.reach
	// HandUnit lists the empty hand and every hand of one piece, so any other has two or more.
	twoInHand := !slices.Contains(board.HandUnit[:shogi.King], b.Hands[r.us&1]&board.Interposers)
	t.suspects = t.suspects[:0]
	for _, m := range checks {
		to := uint(m & 127)
		if worst.mayDiscover(m) {
			t.add(r, worst, m)
			continue
		}
		landed := b.Moved(m)&15 | shogi.Piece(r.them<<4)
		left := exits &^ view.Threat(landed, to).Uncovered() // the exits that the checker does not attack
		if twoExits := left&(left-1) != 0; twoExits || twoInHand && board.Between(worst.king, to).Any() {
			continue
		}
		switch takers := r.takers(to).AndNot(worst.lines); {
		case takers.Count() > 1:
		case left != 0:
			defences = defences.Or(board.T.Square[windowSquare(worst.king, left)])
		case takers.Any():
			defences = defences.Or(takers)
		default:
			t.add(r, worst, m)
		}
	}
	return defences
}

// add makes the check m a suspect.
//
// Take a single check that cannot be blocked. Only the king's step or the checker's
// capture answers it. The king's steps, and our pins, depend on its neighbours and on
// their lines to it. The captures depend on our pieces that aim at the checker, and
// on the squares in their way. So those squares are decisive. For any other check
// all squares are, and it is tried after every move.
func (t *theirMates) add(r *Counter, worst *worstCase, m shogi.Move) {
	if len(t.suspects) == 0 {
		t.board = *r.b
	}
	to := uint(m & 127)
	next := suspect{check: m, needed: needed(m, worst.king), decisive: board.Set{}.Not(), takers: &board.T.Search.Checks[r.them&1][to+1]}
	if !worst.mayDiscover(m) && !board.Between(worst.king, to).Any() {
		aimers := r.b.Aimers(r.us, to)
		next.decisive = board.T.StepAttacks[worst.king+1][shogi.King].Or(worst.lines).Or(board.T.Square[to]).Or(aimers)
		for w := aimers.Walk(); w.More(); w = w.Next() {
			next.decisive = next.decisive.Or(board.Between(to, w.Square()))
		}
		t.board.Turn = r.them
		next.mates = t.board.Mates(m)
		t.board.Turn = r.us
	}
	t.suspects = append(t.suspects, next)
}

// sum is the number of their mates after moves, all of which share their checks. A move
// that blocks a suspect rules it out, and one that touches nothing decisive leaves it
// as after a pass. Only for the other pairs are the move and the check made.
func (t *theirMates) sum(b *board.Board, moves []shogi.Move) (n uint64) {
	if len(t.suspects) == 0 {
		return 0
	}
	for _, m := range moves {
		to, landed, made := m&127, b.Moved(m)&15, false
		touched := board.Origin(m).Or(board.T.Square[to])
		for i := range t.suspects {
			s := &t.suspects[i]
			mates := s.mates
			if s.needed.Has(uint(to)) {
				continue
			}
			if touched.And(s.decisive).Any() || s.takers[to]>>landed&1 != 0 {
				if !made {
					b.After(m, &t.board)
					made = true
				}
				mates = t.board.Mates(s.check)
			}
			if mates {
				n++
			}
		}
	}
	return n
}
