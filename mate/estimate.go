package mate

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

const (
	unit        = 16
	slack       = 4
	patience    = 1
	useBounds   = 1
	pnShare     = 16
	dnShare     = 16
	pnEach      = 0
	dnEach      = 0
	waitingCost = 16
)

// outlook is what a frame knows of the defender's king.
type outlook struct {
	checker  shogi.Square
	between  board.Set
	delaying bool
	surveyed bool
	free     uint64
	window   uint64
}

// estimate guesses the costs of the node after m.
func (s *Solver) estimate(f *frame, m shogi.Move) [2]uint32 {
	b, to := s.board(), uint(m&127)
	us, occupied := b.Turn&1, b.Occupied()
	if f.mover == defender {
		switch {
		case b.Squares[to] != shogi.NoPiece:
			return [2]uint32{2 * unit, unit}
		case m.From() == b.King(us):
			return [2]uint32{unit, unit}
		}
		return [2]uint32{unit, 2 * unit}
	}
	view := b.View(us ^ 1)
	if !f.surveyed {
		var safety board.Safety
		b.KingSafety(us^1, occupied, &safety)
		f.surveyed, f.free, f.window = true, view.Window(b.Of(us^1, board.Side).Not())&^safety.Danger, view.Window(occupied)
	}
	threat := view.Threat(b.Moved(m), to)
	covered := uint64(threat.Steps | board.T.Shade[uint64(threat.Shade)+f.window])
	pn := uint32(bits.OnesCount64(f.free&^covered) + b.Attackers(us^1, to, occupied).Count())
	return [2]uint32{unit + pn*unit/2, unit}
}
