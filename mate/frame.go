package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// frame is a node on the path, with its children.
type frame struct {
	node  *node
	mover role
	depth int
	// children is the open ones that are being searched.
	children []node
	// failed and loop sum up the children that the mover has lost.
	failed value
	loop   loop
	// waiting is the defences that are put off, the next one last.
	waiting []shogi.Move
	// hasOlderChild says that some child's cost comes from nearer the root.
	hasOlderChild bool
	// largest is the greatest of the children's costs for the mover's opponent, and others the sum of the rest.
	largest uint32
	others  uint64
	// delaying says that one of the defences that were put off is among the children.
	delaying bool
	// checker and between are the check that a defender has to answer, and where it can be blocked.
	checker shogi.Square
	between board.Set
	// moves is the number of moves, those that wait aside, and king tells the defending king's square.
	moves int
	king  uint8
	// surveyed says that scene is of this node, and that common is the part of the guess that all checks share.
	surveyed bool
	common   guess
	scene
}

// weigh works out the node's costs from its children. It returns the child that
// is cheapest for the mover, and the cost of the next cheapest.
func (f *frame) weigh() (best int, second uint32) {
	us, them := f.mover&1, f.mover&1^1
	least, largest, sum := uint32(infinite), uint32(0), uint64(0)
	second = infinite
	for i := range f.children {
		ours, theirs := f.children[i].cost[us], f.children[i].cost[them]
		if ours < least {
			best = i
		}
		least, second = min(least, ours), min(second, max(least, ours))
		largest, sum = max(largest, theirs), sum+uint64(theirs)
	}
	f.largest, f.others = largest, sum-uint64(largest)
	total := uint64(largest+counted(f.others)) + uint64(len(f.children)-1)*siblingCost + uint64(len(f.waiting))*waitingCost
	f.node.cost[us], f.node.cost[them] = least, uint32(min(total, infinite-1))
	return best, second
}

// Beating every child would cost the sum of their costs, but lines that meet again
// would then be counted once for each way there, which grows exponentially with
// depth. So only the largest counts in full. The others add half of theirs up to
// a ceiling, and a little each.
const (
	maxCounted  = 64 * unit
	siblingCost = unit / 2
	waitingCost = unit / 16
)

// counted is what the children other than the largest add for their sum.
func counted(others uint64) uint32 { return uint32(min(others/2, maxCounted)) }

// childBound is how far the opponent's cost of child may grow before that of the node reaches bound.
func (f *frame) childBound(child *node, bound uint32) uint32 {
	them := f.mover&1 ^ 1
	cost, room := child.cost[them], bound-f.node.cost[them]
	// The child counts among the others until it has caught up with the largest.
	if used := counted(f.others+uint64(f.largest-cost)) - counted(f.others); used < room {
		return min(f.largest+room-used, infinite)
	}
	return cost + 2*room
}

// retire takes the settled child i out of the frame, and reports whether the node is still open.
func (s *Solver) retire(f *frame, i int) bool {
	child := f.children[i]
	s.history.note(f, child.move, child.cost[f.mover&1] == 0)
	f.children = append(f.children[:i], f.children[i+1:]...)
	return s.absorb(f, &child) && s.refill(f)
}

// absorb accounts for a settled child, which is no longer among f.children. It
// reports whether the node is still open.
func (s *Solver) absorb(f *frame, child *node) bool {
	b, v := s.board(), child.value
	plies := addPlies(v.plies, 1)
	switch {
	case child.kind&takesBack != 0:
		plies = addPlies(v.plies, -1)
		if v.proved() {
			v.flags |= tookBack
		}
	case f.mover == attacker:
		v.hand = handBefore(b, child.move, fewest(v.hand, s.inHands()+handChange(b, child.move)))
	}
	v.plies = plies
	if v.cost[f.mover&1] == 0 {
		if f.mover == defender && pawnDropChecks(b, child.move) {
			v.flags |= pawnRule
		}
		s.winning = child.move
		s.conclude(f, v, child.loop.above(f.depth))
		return false
	}
	failed := &f.failed
	failed.flags |= v.flags
	if f.mover == defender {
		failed.hand, failed.plies = most(failed.hand, v.hand), max(failed.plies, v.plies)
		f.delaying = f.delaying && child.kind&delayed == 0
		return true
	}
	failed.hand, failed.plies = fewest(failed.hand, v.hand), min(failed.plies, v.plies)
	f.loop = f.loop.join(child.loop.above(f.depth))
	if v.flags&pawnRule != 0 {
		if m := checkingNonPromotion(&s.scratch, child.move); m != shogi.NoMove {
			return s.consider(f, m, child.kind)
		}
	}
	return true
}

// refill brings in a waiting defence if it is due, and concludes a node that has
// run out of moves. It reports whether the node is still open.
func (s *Solver) refill(f *frame) bool {
	for len(f.waiting) > 0 && !f.delaying {
		m := f.waiting[len(f.waiting)-1]
		f.waiting, f.delaying = f.waiting[:len(f.waiting)-1], true
		if !s.consider(f, m, delayed|s.defenceKind(f, m)) {
			return false
		}
	}
	if len(f.children) == 0 {
		s.conclude(f, f.failed, f.loop)
		return false
	}
	return true
}

// conclude settles the frame's node.
func (s *Solver) conclude(f *frame, v value, l loop) {
	n := f.node
	v.hand = fewest(v.hand, s.inHands())
	if v.proved() && s.path.barred > 0 && s.path.boardIsBarred(n.key) {
		v.flags |= sameHand
	}
	if v.flags&sameHand != 0 {
		v.hand = n.holds
	}
	n.value, n.loop = v, l
}

// inHands is the pieces that the two sides hold between them.
func (s *Solver) inHands() shogi.Hand { return s.board().Hands[0] + s.board().Hands[1] }
