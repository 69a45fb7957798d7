package board

import "github.com/idaten-go/shogi"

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
