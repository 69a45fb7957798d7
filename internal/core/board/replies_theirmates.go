package board

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// theirMates counts the mates among the replies to moves that share their checks
// (see [theirChecks]). Most checks have a defence that outlasts any such move. The
// others are threats, and a threat is tested again only after a move that bears on it.
type theirMates struct {
	// board is a copy of the position, on which moves are tried.
	board   Board
	threats []threat
}

// threat is a check that may mate.
type threat struct {
	check shogi.Move
	// mates is whether it does after a pass.
	mates bool
	// needed is the squares that must stay empty for it to be a check at all.
	needed Set
	// A move changes whether it mates only if it empties or fills a square of
	// touchy, or lands a piece that aims at the checker. aimers has a bit for each
	// type of ours that would, by square.
	touchy Set
	aimers *[128]uint16
}

// watch finds the threats among their checks after a pass.
//
// A lasting defence is one of those of [Replies.pawnMateDoubts], an exit for our king
// or a stepper that takes the only checker, or else two pieces in hand to drop
// between. Where a check has just one exit or taker, watch returns its square:
// no move that touches it may share the checks.
func (t *theirMates) watch(r *Replies, siege *siege, checks []shogi.Move) (defences Set) {
	b, view := r.b, r.b.View(r.us)
	exits := view.Window(b.Of(r.us, Side).Not()) &^ siege.reach
	twoInHand := !slices.Contains(HandUnit[:shogi.King], b.Hands[r.us&1]&Interposers) // which starts with zero
	t.threats = t.threats[:0]
	for _, m := range checks {
		to := uint(m & 127)
		if siege.mayDiscover(m) {
			t.add(r, siege, m)
			continue
		}
		landed := b.Moved(m)&15 | shogi.Piece(r.them<<4)
		left := exits &^ view.Threat(landed, to).uncovered()
		if left&(left-1) != 0 || twoInHand && Between(siege.king, to).Any() {
			continue
		}
		switch takers := r.takers(to).AndNot(siege.lines); {
		case takers.Count() > 1:
		case left != 0:
			defences = defences.Or(T.Square[windowSquare(siege.king, left)])
		case takers.Any():
			defences = defences.Or(takers)
		default:
			t.add(r, siege, m)
		}
	}
	return defences
}

// add makes m a threat.
//
// A lone checker that nothing can be put in front of is answered by the king or by
// its capture. The king's moves depend on its window and on their lines to it, and
// so do our pins. The captures depend on our pieces that aim at the checker, and on
// the squares in their way. For any other check, every square is touchy.
func (t *theirMates) add(r *Replies, siege *siege, m shogi.Move) {
	if len(t.threats) == 0 {
		t.board = *r.b
	}
	to := uint(m & 127)
	next := threat{check: m, needed: needed(m, siege.king), touchy: Set{}.Not(), aimers: &T.Search.Checks[r.them&1][to+1]}
	if !siege.mayDiscover(m) && !Between(siege.king, to).Any() {
		aimers := r.b.aimers(r.us, to)
		next.touchy = T.StepAttacks[siege.king+1][shogi.King].Or(siege.lines).Or(T.Square[to]).Or(aimers)
		for w := aimers.Walk(); w.More(); w = w.Next() {
			next.touchy = next.touchy.Or(Between(to, w.Square()))
		}
		t.board.Turn = r.them
		next.mates = t.board.Mates(m)
		t.board.Turn = r.us
	}
	t.threats = append(t.threats, next)
}

// sum is the number of mates after those moves of b that share their checks.
func (t *theirMates) sum(b *Board, moves []shogi.Move) (n uint64) {
	if len(t.threats) == 0 {
		return 0
	}
	for _, m := range moves {
		to, landed, made := m&127, b.Moved(m)&15, false
		touched := origin(m).Or(T.Square[to])
		for i := range t.threats {
			threat := &t.threats[i]
			mates := threat.mates
			if threat.needed.Has(uint(to)) {
				continue
			}
			if touched.And(threat.touchy).Any() || threat.aimers[to]>>landed&1 != 0 {
				if !made {
					b.After(m, &t.board)
					made = true
				}
				mates = t.board.Mates(threat.check)
			}
			if mates {
				n++
			}
		}
	}
	return n
}

// CountMates is how many of checks, which are legal, mate.
func (b *Board) CountMates(checks []shogi.Move) (n uint64) {
	if len(checks) == 0 || b.MateInOne(AnyOrigin) == shogi.NoMove {
		return 0
	}
	// A mate takes away every square that the king surely has now.
	free, _, _ := b.prospects()
	view := b.View(b.Turn ^ 1)
	for _, m := range checks {
		to := uint(m & 127)
		if free&^(view.Threat(b.Moved(m), to).uncovered()|view.Window(T.Square[to])) == 0 && b.Mates(m) {
			n++
		}
	}
	return n
}
