package replies

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// worstCase is the most that their pieces can do to our king after a move of another
// piece of ours: what they would do if our pieces were off the board.
type worstCase struct {
	king uint
	// reach is the bits of the king's window that they would attack.
	reach uint64
	// lines is the squares that their rays pass on the way to the window or the king.
	lines board.Set
	// screens is their own pieces that stop a ray on its way to the window.
	screens board.Set
}

// worstCase works out the [worstCase] of our king, which must be on the board.
func (r *Counter) worstCase() worstCase {
	view, s := r.b.View(r.us), worstCase{king: uint(r.b.King(r.us))}
	for w := r.b.Near(r.us).Walk(); w.More(); w = w.Next() {
		from := w.Square()
		threat := view.Threat(r.b.Squares[from&127], from)
		s.reach |= uint64(threat.Steps)
		if threat.Rays == 0 {
			continue
		}
		if outside := threat.Outside(from); !outside.And(r.theirs).Any() {
			s.reach |= uint64(board.T.RayAttacks[threat.Rays])
			s.lines = s.lines.Or(outside)
			if threat.Aligned != 0 {
				s.lines = s.lines.Or(board.Between(s.king, from))
			}
		} else {
			s.screens = s.screens.Or(outside.And(r.theirs))
		}
	}
	return s
}

// mayDiscover reports whether their move m may let a ray through to our king or its window.
func (s *worstCase) mayDiscover(m shogi.Move) bool {
	return board.Origin(m).And(s.screens.Or(s.lines)).Any()
}

// takers is our pieces, but for the king, that step to sq.
func (r *Counter) takers(sq uint) board.Set {
	s, back := r.b.ByType(r.us), board.ReverseSteps(r.us, sq+1)
	return s[shogi.Pawn].And(back[shogi.Pawn]).Or(s[shogi.Knight].And(back[shogi.Knight])).Or(s[shogi.Silver].And(back[shogi.Silver])).
		Or(r.b.Golds(r.us).And(back[shogi.Gold])).Or(s[shogi.Horse].Or(s[shogi.Dragon]).And(back[shogi.King]))
}
