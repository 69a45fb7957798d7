package board

import "github.com/idaten-go/shogi"

// Their legal replies are their king's moves, plus their other moves as if nothing
// were pinned, less what the pins forbid. The weights cover the middle term.
//
// The king's moves depend only on what we attack in its window. Nothing blocks a
// step, so our steps change only by those of the piece that moves. Our slides and
// pins change only if a slider moves, or if a square on its way is emptied or
// filled. Those squares are marked uneven, and then all our sliders are looked
// at again. The piece that lands is always looked at.

// enemyKing is what our pieces do to their king before our move. Its words are
// bits of the king's window.
type enemyKing struct {
	view   *KingView
	square uint
	// exits is where the king could step if we attacked nothing, and free where it can.
	exits, free uint64
	// once and twice are what we attack that often by steps, which nothing blocks,
	// and guards is those steps of the piece on each square.
	once, twice uint64
	guards      [128]uint16
	// shaded is what we attack by slides, and pinned their pinned pieces.
	shaded uint64
	pinned Set
	// sliders is those n of ours that one move can bring to bear on the window, or to pin.
	sliders [8]aimedSlider
	n       uint
}

type aimedSlider struct {
	sq     uint
	threat *Threat
}

// watchKing fills r.enemyKing, and counts their legal replies to a pass. It marks
// every square where a quiet move may change the king's moves or a pin, other
// than by the attacks of the piece that lands.
func (r *Replies) watchKing() ReplyCount {
	b, k := r.b, &r.enemyKing
	k.view, k.square = b.View(r.them), uint(b.King(r.them))
	k.exits, k.once, k.twice, k.shaded, k.pinned, k.n = k.view.Window(r.theirs.Not()), 0, 0, 0, Set{}, 0
	clear(k.guards[:shogi.NumSquares])
	for w := b.Near(r.them).Walk(); w.More(); w = w.Next() {
		sq := w.Square() & 127
		threat := k.view.Threat(b.Squares[sq], sq)
		steps := uint64(threat.Steps)
		k.guards[sq] = threat.Steps
		k.twice |= k.once & steps
		k.once |= steps
		if steps&k.exits != 0 {
			r.marks[sq] |= guarding
		}
		if threat.Shade != 0 {
			r.watchSlider(sq, threat)
		}
	}
	r.outcome.occupied = r.occupied
	n := r.unpinned
	if k.n != 0 {
		k.shaded = r.shadeAgain(Nowhere, Nowhere)
		k.pinned = r.outcome.pinned
		n -= r.lostToPins(r.theirs)
	}
	// What a pin costs a slider depends on how far its rays go.
	for w := k.pinned.Walk(); w.More(); w = w.Next() {
		if piece := b.Squares[w.Square()&127]; slideDirections[piece&31] != 0 {
			r.mark(Attacks(piece, w.Square(), r.theirs), uneven)
		}
	}
	k.free = k.exits &^ (k.once | k.shaded)
	return n + r.kingMoves(k.free)
}

// watchSlider is watchKing for a slider whose rays cross the window on an empty
// board. One move takes at most one piece off a line, so a slider behind two
// pieces reaches nothing, and one behind three pins nothing.
func (r *Replies) watchSlider(sq uint, threat *Threat) {
	k, outside := &r.enemyKing, threat.Outside(sq)
	blockers := outside.And(r.occupied)
	bears := !blockers.Several()
	if crossed := uint64(T.Shade[threat.Shade]); bears && crossed&(k.exits|Centre) != 0 {
		if blockers.Any() {
			r.mark(blockers, uneven)
		} else {
			r.mark(outside.Or(T.Square[sq&127]).Or(windowSquares(k.view, k.square, crossed)), uneven)
		}
	}
	if threat.Aligned != 0 {
		between := Between(k.square, sq)
		if shield := between.And(r.occupied); !shield.Several() {
			r.mark(between.Or(T.Square[sq&127]), uneven)
		} else if shield.Count() == 2 && shield.And(r.theirs).Any() {
			r.mark(shield, uneven)
			bears = true
		}
	}
	if bears {
		k.sliders[k.n&7] = aimedSlider{sq, threat}
		k.n++
	}
}

// windowSquares is a king's neighbours among the bits of its window.
func windowSquares(view *KingView, king uint, window uint64) (set Set) {
	for window &= view.Window(Set{}.Not()); window != 0; window &= window - 1 {
		set = set.Or(T.Square[windowSquare(king, window)])
	}
	return set
}

// windowSquare is the square of the lowest bit of a window around centre.
func windowSquare(centre uint, window uint64) uint {
	const firstToCentre = 10 // one file and one rank
	return (centre + uint(T.Rows[Window][window&511][0]) - firstToCentre) & 127
}

// kingMoves counts their king's moves to the bits of its window.
func (r *Replies) kingMoves(window uint64) ReplyCount {
	n := ReplyCount(T.Advance[0][window&511])
	if r.wantsCaptures {
		n += ReplyCount(T.Advance[0][window&r.enemyKing.view.Window(r.outcome.occupied)]) * oneCapture
	}
	return n
}

// shadeAgain is what our sliders attack in the window after a move, but for the
// one that has moved. It finds their pins anew, and adds their checks to the outcome.
func (r *Replies) shadeAgain(from, to uint) (danger uint64) {
	r.outcome.pinned = Set{}
	for _, slider := range r.enemyKing.sliders[:r.enemyKing.n] {
		if slider.sq != from {
			danger |= r.shade(slider.threat, slider.sq, to)
		}
	}
	return danger
}

// shade is what our slider on sq attacks in the window after a move that ends on
// to. It adds the slider's check or pin to the outcome.
func (r *Replies) shade(threat *Threat, sq, to uint) uint64 {
	k, o := &r.enemyKing, &r.outcome
	if threat.Aligned != 0 {
		if shield := Between(k.square, sq).And(o.occupied); !shield.Any() {
			o.checks, o.checker = o.checks+1, sq
		} else if !shield.Several() {
			o.pinned = o.pinned.Or(shield.And(r.theirs).AndNot(T.Square[to&127]))
		}
	}
	if threat.Outside(sq).And(o.occupied).Any() {
		return 0
	}
	return uint64(T.Shade[uint64(threat.Shade)+k.view.Window(o.occupied)])
}

// lostToPins counts the moves by which the outcome's pinned pieces would leave their lines.
func (r *Replies) lostToPins(theirs Set) (n ReplyCount) {
	o := &r.outcome
	for w := o.pinned.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := r.b.Squares[from&127]
		offLine := T.StepAttacks[from+1][piece&31]
		if slideDirections[piece&31] != 0 {
			offLine = Attacks(piece, from, o.occupied)
		}
		offLine = offLine.AndNot(theirs).AndNot(Through(r.enemyKing.square, from))
		n += sumOver(offLine, waysOf(piece, from))
		if r.wantsCaptures {
			n += sumOver(offLine.And(o.occupied), waysOf(piece, from)).captures()
		}
	}
	return n
}

func sumOver(squares Set, ways *[128]ReplyCount) (n ReplyCount) {
	for w := squares.Walk(); w.More(); w = w.Next() {
		n += ways[w.Square()&127]
	}
	return n
}
