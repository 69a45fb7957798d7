package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// Sorter is [Replies] for perft's statistics: it also counts the promotions and
// captures among the replies, and knows when a move leaves their checks alone.
type Sorter struct {
	r Replies
	// sighted is the squares that bear on their checks, and defences those on
	// which Threats relies.
	sighted, defences Set
	// steps is where their steps end, diagonals where their bishops and horses
	// could go with our pieces off the board, and straights their other sliders.
	steps, diagonals, straights Set
	// quiet is scratch space for any list of moves.
	quiet [1024]shogi.Move
}

// Sharing is how much of the replies to a move is known without making it.
type Sharing uint8

const (
	// NothingShared leaves everything to be counted.
	NothingShared Sharing = iota
	// CountShared gives the replies, with their promotions and captures.
	CountShared
	// NoChecks also says that none of them is a check.
	NoChecks
	// ChecksShared says instead that the checks among them are those after a
	// pass, and that none mates but [Sorter.Threats].
	ChecksShared
)

// Prepare readies s for the moves of b, or reports that all have to be made.
func (s *Sorter) Prepare(b *Board) bool {
	r := &s.r
	if !r.prepare(b, true) {
		return false
	}
	s.steps, s.defences = r.pushes(), Set{}
	for w := r.theirs.AndNot(r.forward).Walk(); w.More(); w = w.Next() {
		s.steps = s.steps.Or(T.StepAttacks[w.Square()+1][b.Squares[w.Square()&127]&31])
	}
	s.findSighted()
	return true
}

// SumQuiet adds up the replies, promotions and captures for the moves whose
// squares none of their pieces reaches, so that no capture comes or goes. The
// argument of [Replies.sumBoardMoves] then covers all three. Those moves are
// quiet, and all are [ChecksShared]; the others are left to [Sorter.Sort].
func (s *Sorter) SumQuiet(moves []shogi.Move) (replies, promotions, captures int, quiet, others []shogi.Move) {
	r := &s.r
	r.putOffs = 0
	contested := s.steps.Or(s.sighted).Or(s.defences).Or(r.theirs).Or(r.b.Of(r.us, shogi.King))
	n, pieces := 0, &r.b.Squares
	for _, m := range moves {
		from, to := uint(m>>FromShift&127), uint(m&127)
		t := uint(pieces[from])
		if m&DropFlag != 0 {
			from, t = Nowhere, from
		}
		if r.marks[from]|r.marks[to] != 0 || T.Square[from].Or(T.Square[to]).And(contested).Any() || uint(r.nearing[to])&(1<<(t&7)) != 0 {
			r.putOff(m)
			continue
		}
		// No ray meets these squares, so only drops hang on them.
		replies += int(r.weights[from]) - int(r.weights[to])
		s.quiet[n%len(s.quiet)] = m
		n++
	}
	return replies + n*r.passed.Moves(), n * r.passed.Promotions(), n * r.passed.Captures(), s.quiet[:n], r.others[:r.putOffs]
}

// Sort counts the replies to the legal move m by kind.
//
// Their checks stay the same unless m captures, checks, changes a pin, moves the
// king that they aim at, or touches a sighted square.
func (s *Sorter) Sort(m shogi.Move) (ReplyCount, Sharing) {
	r := &s.r
	n, ok := r.after(m)
	if !ok {
		return 0, NothingShared
	}
	c, o, king := r.b.Change(m), &r.outcome, uint(r.b.Kings[r.us&1])
	switch {
	case c.Captured != shogi.NoPiece:
		return n, CountShared
	case c.Landed.Type() == shogi.King:
		king = c.To() + 1
	case o.checks == 0 && o.pinned == r.enemyKing.pinned && !o.occupied.Xor(r.occupied).And(s.sighted.Or(s.defences)).Any():
		return n, ChecksShared
	}
	if s.mayCheck(king, o.occupied) {
		return n, CountShared
	}
	return n, NoChecks
}

// MayCheck reports false only if they would have no check after a pass.
func (s *Sorter) MayCheck() bool { return s.mayCheck(uint(s.r.b.Kings[s.r.us&1]), s.r.occupied) }

// mayCheck is MayCheck after a move that captures nothing. entry is our king's square plus one, or 0.
func (s *Sorter) mayCheck(entry uint, occupied Set) bool {
	r := &s.r
	if entry == 0 {
		return false
	}
	view, king := &T.Kings[r.us&1][entry], entry-1
	if r.b.Hands[r.them&1] != 0 || s.steps.Or(s.diagonals).Or(s.straights).And(view.Adjacent).Or(s.steps.And(view.Jumps)).Any() {
		return true
	}
	if s.diagonals.And(view.PinningBishops).Any() && s.diagonals.And(BishopAttacks(king, occupied)).Any() ||
		s.straights.And(view.PinningRooks).Any() && s.straights.And(RookAttacks(king, occupied)).Any() {
		return true
	}
	for w := r.sliders.And(view.PinningBishops.Or(view.PinningRooks)).Walk(); w.More(); w = w.Next() {
		if !Between(king, w.Square()).And(occupied).Several() {
			return true // it may discover a check
		}
	}
	return false
}

// Threats keeps, of their checks after a pass, those that might mate after a
// move that is [ChecksShared]. Call it before the moves are sorted.
//
// The others have a defence that outlasts the move, as in [Replies.pawnMateDoubts]:
// an exit for our king, or a stepper that takes the only checker. Where there is
// just one, a move that fills it or moves it is not ChecksShared.
func (s *Sorter) Threats(checks []shogi.Move) []shogi.Move {
	r := &s.r
	view, king := r.b.View(r.us), uint(r.b.King(r.us))
	reach, lines, screens := r.reach(king)
	exits := view.Window(r.occupied.AndNot(r.theirs).Not()) &^ reach
	threats := checks[:0]
	for _, m := range checks {
		to, from := uint(m&127), origin(m)
		if from.And(screens.Or(lines)).Any() { // it may discover an attack
			threats = append(threats, m)
			continue
		}
		left := exits &^ view.Threat(r.b.Moved(m)&15|shogi.Piece(r.them<<4), to).uncovered()
		if left&(left-1) != 0 {
			continue
		}
		switch takers := r.takers(to).AndNot(lines); {
		case takers.Count() > 1:
		case left != 0:
			s.defences = s.defences.Or(T.Square[windowSquare(king, left)])
		case takers.Any():
			s.defences = s.defences.Or(takers)
		default:
			threats = append(threats, m)
		}
	}
	return threats
}

// findSighted finds the squares whose filling or emptying could give them a check
// or take one away. A stepper's direct check depends on no square, since it is
// the same move whether or not it captures. That leaves drops, slides and
// discovered checks.
func (s *Sorter) findSighted() {
	r, b := &s.r, s.r.b
	s.sighted, s.diagonals, s.straights = Set{}, Set{}, Set{}
	if b.Kings[r.us&1] == 0 {
		return
	}
	view, king := b.View(r.us), uint(b.King(r.us))
	for types := typesIn(b.Hands[r.them&1]); types != 0; types &= types - 1 {
		twin := shogi.NewPiece(r.us, shogi.PieceType(bits.TrailingZeros32(types)/4))
		s.sighted = s.sighted.Or(Attacks(twin, king, r.occupied))
	}

	// Any piece of ours may be the one that moves, so none stops a ray at first.
	// Next to the king, a slider may check by promoting.
	diagonals, straights := Attacks(shogi.Piece(shogi.Horse), king, r.theirs), Attacks(shogi.Piece(shogi.Dragon), king, r.theirs)
	for w := r.sliders.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := b.Squares[from&127]
		targets := Attacks(piece, from, r.theirs).AndNot(r.theirs)
		if piece.Type().Demote() == shogi.Bishop {
			s.diagonals, targets = s.diagonals.Or(targets), targets.And(diagonals)
		} else {
			s.straights, targets = s.straights.Or(targets), targets.And(straights)
		}
		for to := targets.Walk(); to.More(); to = to.Next() {
			path := Between(from, to.Square()).Or(Between(king, to.Square()))
			if blockers := path.And(r.occupied); !blockers.Any() {
				s.sighted = s.sighted.Or(path)
			} else if blockers.Count() == 1 {
				s.sighted = s.sighted.Or(blockers)
			}
		}
		if view.Threat(piece, from).Aligned != 0 {
			s.sighted = s.sighted.Or(r.discoveries(Between(king, from)))
		}
	}
}

// discoveries is the squares that bear on the checks that they may discover
// along line, which leads from a slider of theirs to our king.
func (r *Replies) discoveries(line Set) Set {
	shield := line.And(r.theirs)
	if !shield.Any() || shield.Several() || line.And(r.occupied).Count() > 2 {
		return Set{}
	}
	// Nearly every move of that piece checks, so all that changes its moves counts.
	sq := shield.Walk().Square()
	switch piece := r.b.Squares[sq&127]; {
	case piece.Type() == shogi.King:
		return Set{}.Not()
	case slideDirections[piece&31] != 0:
		return line.Or(Attacks(piece, sq, r.theirs))
	}
	return line
}
