package board

import "github.com/idaten-go/shogi"

// siege is the most that their pieces can do to our king after a move of another
// piece of ours: what they would do if our pieces were off the board.
type siege struct {
	king uint
	// reach is the bits of the king's window that they would attack.
	reach uint64
	// lines is where their rays pass on the way to the window or the king, and
	// screens their own pieces that stop other such rays.
	lines, screens Set
}

// siege needs us to have a king.
func (r *Replies) siege() siege {
	view, s := r.b.View(r.us), siege{king: uint(r.b.King(r.us))}
	for w := r.b.Near(r.us).Walk(); w.More(); w = w.Next() {
		from := w.Square()
		threat := view.Threat(r.b.Squares[from&127], from)
		s.reach |= uint64(threat.Steps)
		if threat.Shade == 0 {
			continue
		}
		if outside := threat.Outside(from); !outside.And(r.theirs).Any() {
			s.reach |= uint64(T.Shade[threat.Shade])
			s.lines = s.lines.Or(outside)
			if threat.Aligned != 0 {
				s.lines = s.lines.Or(Between(s.king, from))
			}
		} else {
			s.screens = s.screens.Or(outside.And(r.theirs))
		}
	}
	return s
}

// mayDiscover reports whether their move m may let a ray through to our king or its window.
func (s *siege) mayDiscover(m shogi.Move) bool { return origin(m).And(s.screens.Or(s.lines)).Any() }

// takers is our pieces, but for the king, that step to sq.
func (r *Replies) takers(sq uint) Set {
	s, back := r.b.sets(r.us), reverseSteps(r.us, sq+1)
	return s[shogi.Pawn].And(back[shogi.Pawn]).Or(s[shogi.Knight].And(back[shogi.Knight])).Or(s[shogi.Silver].And(back[shogi.Silver])).
		Or(r.b.Golds(r.us).And(back[shogi.Gold])).Or(s[shogi.Horse].Or(s[shogi.Dragon]).And(back[shogi.King]))
}
