package replies

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Sorter is [Counter] for perft's statistics: it also counts the promotions,
// captures, checks and mates among the replies. For each position call Prepare,
// then Watch if MayCheck, and then Sort.
type Sorter struct {
	r      Counter
	checks theirChecks
	mates  theirMates
	sorted Sorted
	// lists is the room for the lists of sorted, and for the moves that share their checks.
	lists struct{ otherChecks, rest, sharing [board.Capacity]shogi.Move }
}

// Sorted is the replies to some moves, by kind.
type Sorted struct {
	Replies, Promotions, Captures, Checks, Mates uint64
	// OtherChecks is the moves whose replies are in the sums, but not their
	// checks and mates. Rest is the moves that are in no sum.
	OtherChecks, Rest []shogi.Move
}

// Prepare readies s for the moves of b, or reports that all have to be made.
func (s *Sorter) Prepare(b *board.Board) bool {
	r := &s.r
	if !r.prepare(b, true) {
		return false
	}
	s.checks.start(r)
	s.weighCaptures()

	// The weights know nothing of pins, nor of their king's captures.
	unweighed := r.enemyKing.view.Adjacent
	for w := r.enemyKing.pinned.Walk(); w.More(); w = w.Next() {
		unweighed = unweighed.Or(board.T.StepAttacks[w.Square()+1][b.Squares[w.Square()&127]&31])
	}
	r.mark(unweighed.Or(s.checks.sensitive), oneByOne)
	return true
}

// weighCaptures completes the weights. Their moves to a square are captures
// while a piece of ours is there, so filling it gains captures as it loses slides.
func (s *Sorter) weighCaptures() {
	r := &s.r
	pawn := shogi.NewPiece(r.them, shogi.Pawn)
	r.weighCapturesOn(r.pushes(), waysOf(pawn, 0)) // a pawn's ways are the same from any square
	for w := r.theirs.AndNot(r.b.Of(r.them, shogi.King)).AndNot(r.b.Of(r.them, shogi.Pawn)).Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := r.b.Squares[from&127]
		targets, ways := board.T.StepAttacks[from+1][piece&31], waysOf(piece, from)
		if slideDirections[piece&31] != 0 {
			targets = board.Attacks(piece, from, r.occupied)
		}
		r.weighCapturesOn(targets, ways)
	}
}

func (r *Counter) weighCapturesOn(targets board.Set, ways *[128]tally) {
	for word := targets.Lo &^ r.theirs.Lo; word != 0; word &= word - 1 {
		sq := bits.TrailingZeros64(word) & 63
		r.weights[sq] -= ways[sq].captures()
	}
	for word := (targets.Hi &^ r.theirs.Hi) >> board.HiShared; word != 0; word &= word - 1 {
		sq := bits.TrailingZeros64(word)&63 + board.HiStart + board.HiShared
		r.weights[sq] -= ways[sq].captures()
	}
}

// MayCheck reports false only if they would have no check after a pass.
func (s *Sorter) MayCheck() bool { return s.checks.mayReach(&s.r, s.r.b.King(s.r.us), s.r.occupied) }

// Watch takes note of their legal checks after a pass.
func (s *Sorter) Watch(checks []shogi.Move) {
	if len(checks) == 0 {
		return
	}
	r := &s.r
	worst := r.worstCase()
	unsure := s.checks.weigh(&worst, checks).Or(s.mates.watch(r, &worst, checks))
	s.checks.sensitive = s.checks.sensitive.Or(unsure)
	r.mark(unsure, oneByOne)
}

// Sort counts the replies to legal moves. The result is valid until the next call.
func (s *Sorter) Sort(moves []shogi.Move) *Sorted {
	r, sum := &s.r, &s.sorted
	*sum = Sorted{OtherChecks: s.lists.otherChecks[:0], Rest: s.lists.rest[:0]}
	r.putOffs = 0
	sharing := s.sumQuiet(moves)
	for _, m := range r.others[:r.putOffs] {
		n, ok := r.after(m)
		if !ok {
			sum.Rest = append(sum.Rest, m)
			continue
		}
		sum.add(n)
		if s.checks.areShared(r, m) {
			sharing = append(sharing, m)
		} else if s.checks.mayFollow(r, m) {
			sum.OtherChecks = append(sum.OtherChecks, m)
		}
	}
	if s.checks.passed != 0 {
		sum.Checks, sum.Mates = s.checks.sum(sharing), s.mates.sum(r.b, sharing)
	}
	return sum
}

func (s *Sorted) add(n tally) {
	s.Replies += uint64(n.Moves())
	s.Promotions += uint64(n.Promotions())
	s.Captures += uint64(n.Captures())
}

// sumQuiet adds the moves that [Counter.sumBoardMoves] argues for, and such drops,
// and puts the others off. It returns those that it added: they all share their checks.
func (s *Sorter) sumQuiet(moves []shogi.Move) []shogi.Move {
	r, n := &s.r, 0
	pieces, nearing := &r.b.Squares, r.nearing[:]
	for _, m := range moves {
		from, to := uint(m>>board.FromShift&127), uint(m&127)
		t := uint(pieces[from])
		if m&board.DropFlag != 0 {
			from, t = board.Nowhere, from
		}
		if r.marks[from]&r.marks[to] != 0 || r.marks[from]|r.marks[to] > anyRay || pieces[to] != shogi.NoPiece || uint(nearing[to])&(1<<(t&7)) != 0 {
			r.putOff(m)
			continue
		}
		s.sorted.add(r.passed + r.weights[from] - r.weights[to])
		s.lists.sharing[n] = m
		n++
	}
	return s.lists.sharing[:n]
}
