package replies

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Their legal replies are their king's moves, plus their other moves as if nothing
// were pinned, less what the pins forbid. The weights cover the middle term.
//
// The king's moves depend only on what we attack in its window. A move takes away
// the attacks of the piece that it lifts, and adds those of the piece that lands.
// Nothing blocks a step, so the rest changes only if the move opens or closes the
// way of one of our sliders. Such squares are marked affectsSliders, and after a
// move that touches one all our sliders are looked at again.

// enemyKing is what our pieces do to their king before our move. Its words are
// bits of the king's window.
type enemyKing struct {
	view   *board.KingView
	square uint
	// exits is where the king could step if we attacked nothing.
	exits uint64
	// free is those of the exits that we do not attack.
	free uint64
	// attacks is all our attacks, and steps those that nothing can block.
	attacks, steps coverage
	// guards is the attacks of the piece on each square.
	guards [128]uint16
	// pinned is their pinned pieces.
	pinned board.Set
	// sliders[:n] is those of ours that attack the window or pin, or may after one move.
	sliders [8]aimedSlider
	n       uint
}

// coverage is the bits of a window that at least one piece attacks, and at least two.
type coverage struct{ once, twice uint64 }

func (c *coverage) add(attacks uint64) {
	c.twice |= c.once & attacks
	c.once |= attacks
}

// without is what stays attacked when a piece with these attacks leaves.
func (c *coverage) without(attacks uint16) uint64 { return c.once&^uint64(attacks) | c.twice }

// aimedSlider is a slider of ours whose rays cross their king's window on an empty board.
type aimedSlider struct {
	sq     uint
	threat *board.Threat
}

// watchKing fills r.enemyKing, and counts their legal replies to a pass. It marks
// every square where a quiet move may change the king's moves or a pin, other
// than by the attacks of the piece that lands.
func (r *Counter) watchKing() tally {
	b, k := r.b, &r.enemyKing
	k.view, k.square = b.View(r.them), uint(b.King(r.them))
	k.exits, k.attacks, k.steps, k.pinned, k.n = k.view.Window(r.theirs.Not()), coverage{}, coverage{}, board.Set{}, 0
	clear(k.guards[:shogi.NumSquares])
	for w := b.Near(r.them).Walk(); w.More(); w = w.Next() {
		sq := w.Square() & 127
		threat := k.view.Threat(b.Squares[sq], sq)
		attacks := uint64(threat.Steps)
		k.steps.add(attacks)
		if threat.Rays != 0 {
			attacks |= r.watchSlider(sq, threat)
		}
		k.attacks.add(attacks)
		k.guards[sq] = uint16(attacks)
		if attacks&k.exits != 0 {
			r.marks[sq] |= guardsExit
		}
	}
	k.free = k.exits &^ k.attacks.once
	r.outcome.occupied, r.outcome.pinned = r.occupied, k.pinned
	n := r.unpinned + r.kingMoves(k.free)
	if !k.pinned.Any() {
		return n
	}
	// What a pin costs a slider depends on how far its rays go.
	for w := k.pinned.Walk(); w.More(); w = w.Next() {
		if piece := b.Squares[w.Square()&127]; slideDirections[piece&31] != 0 {
			r.mark(board.Attacks(piece, w.Square(), r.theirs), affectsSliders)
		}
	}
	return n - r.lostToPins(r.theirs)
}

// watchSlider is watchKing for a slider whose rays cross the window on an empty
// board. It returns what they attack there.
//
// One move empties one square at most, and that square was ours: a capture leaves
// its destination filled. So a slider behind two pieces, or behind one of theirs,
// reaches nothing after any move.
func (r *Counter) watchSlider(sq uint, threat *board.Threat) (attacks uint64) {
	k, outside := &r.enemyKing, threat.Outside(sq)
	blockers := outside.And(r.occupied)
	bears := !blockers.Several() && !blockers.And(r.theirs).Any()
	if bears {
		attacks = r.watchRays(threat, outside, blockers)
	}
	if threat.Aligned != 0 && r.watchPin(sq) || bears {
		k.sliders[k.n&7] = aimedSlider{sq, threat}
		k.n++
	}
	return attacks
}

// watchRays marks the squares whose change alone alters the exits that a slider
// attacks, and returns its attacks. outside is its way to the window, and blocker
// the piece of ours there, if any.
//
// Two unmarked changes together alter nothing either. Emptying a square can only
// add attacks and filling one only take some away, so the result of both lies
// between the results of each.
func (r *Counter) watchRays(threat *board.Threat, outside, blocker board.Set) uint64 {
	k := &r.enemyKing
	window := k.view.Window(r.occupied)
	attacks := threat.RayAttacks(window)
	switch {
	case blocker.Any():
		if attacks&k.exits != 0 {
			r.mark(blocker, affectsSliders)
		}
		return 0
	case attacks&k.exits != 0:
		for left := attacks & k.exits; left != 0; left &= left - 1 {
			lowest := left & -left
			if (threat.RayAttacks(window^lowest)^attacks)&k.exits != 0 {
				outside = outside.Or(board.T.Square[windowSquare(k.square, left)])
			}
		}
		r.mark(outside, affectsSliders)
	}
	return attacks
}

// watchPin takes note of what our slider on sq, in line with their king, pins. It
// marks the squares whose change makes or ends a pin or discovers a check, and
// reports whether there are any.
func (r *Counter) watchPin(sq uint) bool {
	between := board.Between(r.enemyKing.square, sq)
	shield := between.And(r.occupied)
	theirs := shield.And(r.theirs)
	ours := shield.Xor(theirs)
	switch {
	case ours.Several() || theirs.Several():
		return false
	case ours.Any():
		r.mark(ours, affectsSliders)
	default:
		r.enemyKing.pinned = r.enemyKing.pinned.Or(theirs)
		r.mark(between.Or(board.T.Square[sq&127]), affectsSliders)
	}
	return true
}

// windowSquare is the square of the lowest bit of a window around centre.
func windowSquare(centre uint, window uint64) uint {
	const firstToCentre = 10 // one file and one rank
	return (centre + uint(board.T.Rows[board.Window][window&511][0]) - firstToCentre) & 127
}

// kingMoves counts their king's moves to the bits of its window.
func (r *Counter) kingMoves(window uint64) tally {
	n := tally(board.T.Advance[0][window&511])
	if r.wantsCaptures {
		n += tally(board.T.Advance[0][window&r.enemyKing.view.Window(r.outcome.occupied)]) * oneCapture
	}
	return n
}

// guardAgain is what our pieces attack in the window after a move, but for the one
// that has moved. It finds their pins anew, and adds their checks to the outcome.
func (r *Counter) guardAgain(from, to uint) uint64 {
	k := &r.enemyKing
	danger := k.steps.once
	if from != board.Nowhere {
		danger = k.steps.without(k.view.Threat(r.b.Squares[from&127], from).Steps)
	}
	r.outcome.pinned = board.Set{}
	for _, slider := range k.sliders[:k.n] {
		if slider.sq != from {
			danger |= r.sliderAttacks(slider.threat, slider.sq, to)
		}
	}
	return danger
}

// sliderAttacks is what our slider on sq attacks in the window after a move that ends on
// to. It adds the slider's check or pin to the outcome.
func (r *Counter) sliderAttacks(threat *board.Threat, sq, to uint) uint64 {
	k, o := &r.enemyKing, &r.outcome
	if threat.Aligned != 0 {
		if shield := board.Between(k.square, sq).And(o.occupied); !shield.Any() {
			o.checks, o.checker = o.checks+1, sq
		} else if !shield.Several() {
			o.pinned = o.pinned.Or(shield.And(r.theirs).AndNot(board.T.Square[to&127]))
		}
	}
	if threat.Outside(sq).And(o.occupied).Any() {
		return 0
	}
	return threat.RayAttacks(k.view.Window(o.occupied))
}

// lostToPins counts the moves by which the outcome's pinned pieces would leave their lines.
func (r *Counter) lostToPins(theirs board.Set) (n tally) {
	o := &r.outcome
	for w := o.pinned.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := r.b.Squares[from&127]
		offLine := board.T.StepAttacks[from+1][piece&31]
		if slideDirections[piece&31] != 0 {
			offLine = board.Attacks(piece, from, o.occupied)
		}
		offLine = offLine.AndNot(theirs).AndNot(board.Through(r.enemyKing.square, from))
		n += sumOver(offLine, waysOf(piece, from))
		if r.wantsCaptures {
			n += sumOver(offLine.And(o.occupied), waysOf(piece, from)).captures()
		}
	}
	return n
}

// sumOver counts one piece's moves to squares. ways is its [waysOf].
func sumOver(squares board.Set, ways *[128]tally) (n tally) {
	for w := squares.Walk(); w.More(); w = w.Next() {
		n += ways[w.Square()&127]
	}
	return n
}
