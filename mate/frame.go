package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// frame is a node of the present path, with what the search knows of its children.
// The mover is the side that is to move there.
type frame struct {
	node  *node
	mover role
	// depth is the number of plies from the root.
	depth int

	// children is those that are being searched. A child leaves once it is settled: proved or disproved.
	children []node
	// lost is the node's result if the mover loses every child: it sums up those lost so far.
	lost value
	// loop is the part of the path whose positions the attacker's lost children fail by repeating.
	loop loop
	// delayed is the interposing drops that are no children yet, the next one last.
	delayed []shogi.Move
	// tryingDelayed says that one such drop is among the children, so the next must wait.
	tryingDelayed bool
	// hasOlderChild says that some child's numbers were found nearer the root, perhaps from
	// this very node's. They could raise each other for ever, so the search raises its thresholds.
	hasOlderChild bool
	// largest is the greatest of the children's numbers for the mover's opponent.
	largest uint32
	// others is the sum of the rest of those numbers.
	others uint64

	// checker is the square of the piece that checks, if the defender is the mover.
	checker shogi.Square
	// between is the squares on which that check can be blocked.
	between board.Set

	// The rest serves the first guess at a new child's numbers.

	// moves is how many moves the mover has, delayed drops aside.
	moves int
	// king identifies the defending king's square, as in [board.Board.Kings].
	king uint8
	// described says that surroundings and commonGuess are of this node.
	described bool
	// commonGuess is the part of the guess that is the same for every check.
	commonGuess guess
	surroundings
}

// updateNumbers works out the node's proof and disproof numbers from its children's.
// The mover has to win one child, so its number is their least. Its opponent has to
// win them all, so that number is a kind of sum: see maxCounted. updateNumbers
// returns the child that is easiest for the mover, and the number of the next easiest.
func (f *frame) updateNumbers() (best int, second uint32) {
	us, them := f.mover&1, f.mover&1^1
	least, largest, sum := uint32(infinite), uint32(0), uint64(0)
	second = infinite
	for i := range f.children {
		ours, theirs := f.children[i].numbers[us], f.children[i].numbers[them]
		if ours < least {
			best = i
		}
		least, second = min(least, ours), min(second, max(least, ours))
		largest, sum = max(largest, theirs), sum+uint64(theirs)
	}
	f.largest, f.others = largest, sum-uint64(largest)
	total := uint64(largest+counted(f.others)) + uint64(len(f.children)-1)*perSibling + uint64(len(f.delayed))*perDelayed
	f.node.numbers[us], f.node.numbers[them] = least, uint32(min(total, infinite-1))
	return best, second
}

// In textbook df-pn the opponent's number is the plain sum. But lines that meet again
// would then be counted once for each way there, which grows exponentially with depth.
// So only the largest term counts in full. With children of 10, 6 and 4 units (a unit is the
// number of an unknown node) the node has 10 + (6+4)/2 + 2*0.5 = 16.
const (
	// maxCounted is the most that half the sum of the other terms may add.
	maxCounted = 64 * unit
	// perSibling is added for each child but one, so that more moves still mean more work.
	perSibling = unit / 2
	// perDelayed is added for each delayed drop, which mostly costs only a look in the table.
	perDelayed = unit / 16
)

// counted is what the terms other than the largest add, given their sum.
func counted(others uint64) uint32 { return uint32(min(others/2, maxCounted)) }

// childThreshold undoes that sum: it is the child's number, for the mover's opponent,
// at which the node's would reach threshold.
func (f *frame) childThreshold(child *node, threshold uint32) uint32 {
	them := f.mover&1 ^ 1
	present, room := child.numbers[them], threshold-f.node.numbers[them]
	// What the child gains counts by half until it is the largest, and in full from then on.
	if used := counted(f.others+uint64(f.largest-present)) - counted(f.others); used < room {
		return min(f.largest+room-used, infinite)
	}
	return present + 2*room
}

// removeSettled takes the settled child i out of the frame, and reports whether the node is still open.
func (s *Solver) removeSettled(f *frame, i int) bool {
	child := f.children[i]
	s.moveHistory.note(f, child.move, child.numbers[f.mover&1] == 0)
	f.children = append(f.children[:i], f.children[i+1:]...)
	return s.countSettled(f, &child) && s.addDelayed(f)
}

// countSettled takes the result of a child that is not among f.children. If the mover
// wins it, that settles the node, and otherwise it joins f.lost. countSettled reports
// whether the node is still open.
func (s *Solver) countSettled(f *frame, child *node) bool {
	b, v := s.board(), child.value
	// First the child's result is restated for the node, one move earlier.
	plies := addPlies(v.plies, 1)
	switch {
	case child.kind&takesBack != 0: // a futile interposition and its capture add nothing to the mate's length
		plies = addPlies(v.plies, -1)
		if v.proved() {
			v.flags |= tookBack
		}
	case f.mover == attacker:
		v.hand = handBefore(b, child.move, fewest(v.hand, s.inHands()+handChange(b, child.move)))
	}
	v.plies = plies
	if v.numbers[f.mover&1] == 0 {
		if f.mover == defender && pawnDropChecks(b, child.move) {
			v.flags |= pawnRule
		}
		s.winning = child.move
		s.conclude(f, v, child.loop.above(f.depth))
		return false
	}
	lost := &f.lost
	lost.flags |= v.flags
	if f.mover == defender {
		// The proof needs every piece, and every ply, that any defence calls for.
		lost.hand, lost.plies = most(lost.hand, v.hand), max(lost.plies, v.plies)
		f.tryingDelayed = f.tryingDelayed && child.kind&delayedDrop == 0
		return true
	}
	// The disproof holds only for the hands, and the lengths, for which every check fails.
	lost.hand, lost.plies = fewest(lost.hand, v.hand), min(lost.plies, v.plies)
	f.loop = f.loop.join(child.loop.above(f.depth))
	if v.flags&pawnRule != 0 { // see promotion.go
		if m := checkingNonPromotion(&s.scratch, child.move); m != shogi.NoMove {
			return s.consider(f, m, child.kind)
		}
	}
	return true
}

// addDelayed makes the next delayed drop a child, unless one is being tried, and
// concludes a node that has run out of moves. It reports whether the node is still open.
func (s *Solver) addDelayed(f *frame) bool {
	for len(f.delayed) > 0 && !f.tryingDelayed {
		m := f.delayed[len(f.delayed)-1]
		f.delayed, f.tryingDelayed = f.delayed[:len(f.delayed)-1], true
		if !s.consider(f, m, delayedDrop|s.defenceKind(f, m)) {
			return false
		}
	}
	if len(f.children) == 0 {
		s.conclude(f, f.lost, f.loop)
		return false
	}
	return true
}

// conclude settles the frame's node with the result v, which depends on the part l of the path.
func (s *Solver) conclude(f *frame, v value, l loop) {
	n := f.node
	v.hand = fewest(v.hand, s.inHands())
	// A proof usually serves richer hands too, but with one of them this board may be a fourth repetition.
	if v.proved() && s.path.barred > 0 && s.path.boardIsBarred(n.key) {
		v.flags |= sameHand
	}
	if v.flags&sameHand != 0 {
		v.hand = n.attackerHand
	}
	n.value, n.loop = v, l
}

// inHands is the pieces that the two sides hold between them.
func (s *Solver) inHands() shogi.Hand { return s.board().Hands[0] + s.board().Hands[1] }
