package dataset

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// repeats finds the moves of a game from which dlshogi takes no sample. It is not
// Position.RepetitionWithin, as dlshogi judges a perpetual check in its own way.
type repeats struct {
	past []pastPosition
	// checks is how many times in a row each player has checked.
	checks [2]int
}

type pastPosition struct {
	board uint64
	hand  shogi.Hand // the mover's
}

// repeatsWithin is how many plies dlshogi looks back.
const repeatsWithin = 16

func (r *repeats) start(pos *position.Position) {
	r.past, r.checks = append(r.past[:0], pastPosition{pos.BoardKey(), pos.Hand(pos.Turn())}), [2]int{}
}

// add takes the position after a move, and reports whether it has the board of a
// recent one with the same hand, or a richer or a poorer one. The same hand does
// not count if a player has checked for as many moves as the cycle gave it, the
// present move aside.
func (r *repeats) add(pos *position.Position) (repeated bool) {
	now := pastPosition{pos.BoardKey(), pos.Hand(pos.Turn())}
	for back := 4; back <= min(repeatsWithin, len(r.past)); back += 2 {
		if then := r.past[len(r.past)-back]; then.board == now.board && (now.hand.Covers(then.hand) || then.hand.Covers(now.hand)) {
			repeated = then.hand != now.hand || max(r.checks[0], r.checks[1]) < back/2
			break
		}
	}
	r.past = append(r.past, now)
	if mover := pos.Turn().Opponent(); pos.InCheck() {
		r.checks[mover]++
	} else {
		r.checks[mover] = 0
	}
	return repeated
}
