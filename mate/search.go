package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// node is a position of the search, as its parent sees it.
type node struct {
	// key is of the board and the turn. The hands are left out, so that a lookup
	// meets richer and poorer ones, and the attacker's tells the defender's.
	key uint64
	value
	loop loop
	// holds is the attacker's hand.
	holds shogi.Hand
	// move is the one that leads here.
	move shogi.Move
	// limit is the plies that are left for the mate.
	limit int16
	kind  kind
	// fresh says that the node has not been searched, as far as the table knows.
	fresh bool
}

// kind tells apart the moves that need more than to be made.
type kind uint8

const (
	ordinary kind = iota
	// delayed is a defence whose failure brings in the next one.
	delayed kind = 1 << (iota - 1)
	// interposed is an interposition that may be futile.
	interposed
	// takesBack captures one, hands the piece back and uses up no plies.
	takesBack
)

// tableKey sets an interposition apart from the same position reached otherwise,
// since the attacker has one more way to answer it.
func (n *node) tableKey() uint64 {
	if n.kind&interposed != 0 {
		return n.key ^ uint64(n.move&127+1)*mixer
	}
	return n.key
}

// maxDepth is the longest line that is followed. The longest known problem has 1,525 plies.
const maxDepth = 6000

// search works on n, the present position, until it is settled, a cost reaches
// its bound or the search is stopped. It leaves the outcome in n and in the table.
func (s *Solver) search(n *node, mover role, bound [2]uint32) {
	start, depth := s.nodes, s.path.depth()
	if s.spend() {
		return
	}
	if depth >= s.deepest {
		s.tooDeep = true
		n.value, n.loop = disproof(n.holds, unlimited), loop{1, int16(depth)}
		return
	}
	if depth == len(s.frames) {
		s.frames = append(s.frames, new(frame))
	}
	f := s.frames[depth]
	f.node, f.mover, f.depth = n, mover, depth
	s.path.push(n.key, n.holds)
	if s.expand(f) {
		s.deepen(f, bound)
	}
	s.path.pop()
	n.fresh = false
	s.store(n, depth, s.nodes-start)
}

// deepen searches the most promising child of f, again and again.
func (s *Solver) deepen(f *frame, bound [2]uint32) {
	n, us, them := f.node, f.mover&1, f.mover&1^1
	// A child that was first met nearer the root may owe its cost to this very
	// node. Such costs can chase each other up for ever, so the bounds give way
	// until the search has reached something new.
	if n.fresh {
		s.insist = false
	} else if f.hasOlderChild {
		s.insist = true
	}
	for {
		best, second := f.weigh()
		limit := bound
		if s.insist {
			limit[us], limit[them] = max(bound[us], n.cost[us]+1), max(bound[them], n.cost[them]+1)
		}
		if n.cost[us] >= limit[us] || n.cost[them] >= limit[them] || s.stopped {
			return
		}
		child := &f.children[best]
		// The child may get three eighths dearer than its rival, which saves going back and forth.
		limit[us] = min(limit[us], second+second/8*3+unit/4)
		if limit[them] < infinite {
			limit[them] = f.childBound(child, limit[them])
		}
		s.enter(child)
		s.search(child, them, limit)
		s.leave(child)
		if !child.open() {
			s.insist = false
			if !s.retire(f, best) {
				return
			}
		}
	}
}

// enter makes the move to n, a child of the present node.
func (s *Solver) enter(n *node) {
	if s.scratch.Do(n.move); n.kind&takesBack != 0 {
		s.handOver(board.HandUnit[s.scratch.Captured()&15])
	}
}

// leave takes back the move to n, the present node.
func (s *Solver) leave(n *node) {
	if n.kind&takesBack != 0 {
		s.handOver(-board.HandUnit[s.scratch.Captured()&15])
	}
	s.scratch.Undo()
}

// handOver passes pieces to the side to move from the other.
func (s *Solver) handOver(pieces shogi.Hand) {
	b := s.board()
	b.Hands[b.Turn&1^1] -= pieces
	b.Hands[b.Turn&1] += pieces
}

// store writes what is known of n, at the given depth, to the table.
func (s *Solver) store(n *node, depth int, work uint64) {
	key := n.tableKey()
	if !n.open() && n.loop.first == 0 {
		s.table.settle(key, n.value, work)
		return
	}
	e := s.table.openEntry(key, n.holds, n.limit)
	e.addWork(work)
	e.depth = min(e.depth, int16(depth))
	if n.open() {
		e.cost = n.cost
		return
	}
	// The disproof goes under a key that only the same path can find.
	e.flags, e.loop = looped, n.loop
	s.table.settle(key^s.path.routeTo(n.loop.last), n.value, work).loop = n.loop
}

// recall fills in n, a child of f, from the table. It leaves a cost of 0 where
// the table says nothing, and reports whether n is settled.
func (s *Solver) recall(f *frame, n *node) bool {
	t, key, depth := &s.table, n.tableKey(), int16(f.depth+1)
	for i := t.first(key); i != 0; {
		e := &t.entries[i]
		i = e.next
		switch {
		case e.key != key:
		case !e.open():
			if e.answers(n.holds, n.limit) {
				n.value = e.value
				return true
			}
		case e.plies != n.limit:
		case e.hand == n.holds:
			if e.flags&looped != 0 && (s.recallLoop(n, min(e.loop.last, depth)) || s.recallLoop(n, depth)) {
				return true
			}
			n.fresh = false
			n.cost = [2]uint32{max(n.cost[attacker], e.cost[attacker]), max(n.cost[defender], e.cost[defender])}
			f.hasOlderChild = f.hasOlderChild || e.depth < depth
		case e.depth > depth:
		case e.hand.Covers(n.holds):
			// A proof is no easier with less in hand, nor a disproof against more.
			if e.cost[attacker] > n.cost[attacker] {
				n.cost[attacker] = e.cost[attacker]
				f.hasOlderChild = f.hasOlderChild || e.depth < depth
			}
		case n.holds.Covers(e.hand):
			if e.cost[defender] > n.cost[defender] {
				n.cost[defender] = e.cost[defender]
				f.hasOlderChild = f.hasOlderChild || e.depth < depth
			}
		}
	}
	return false
}

// recallLoop looks for a disproof of n that leans on the first nodes of the present path.
func (s *Solver) recallLoop(n *node, nodes int16) bool {
	e := s.table.settled(n.tableKey()^s.path.routeTo(nodes), n.holds, n.limit)
	if e == nil {
		return false
	}
	n.value, n.loop = e.value, e.loop
	n.hand = n.holds
	return true
}
