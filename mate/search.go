package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Depth-first proof-number search (df-pn) gives each position two numbers: how much
// work seems left to prove a mate, and to disprove it. At each node it goes down to the
// child that looks easiest for the side to move. It stays there until the child is
// settled, or until its numbers pass thresholds that say that a sibling, here or further
// up, has become easier. The table keeps the numbers meanwhile.

// node is a position of the search, as its parent sees it.
type node struct {
	// key is of the board and the turn. The hands are left out, so that a lookup
	// meets richer and poorer ones, and the attacker's tells the defender's.
	key uint64
	value
	loop         loop
	attackerHand shogi.Hand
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
	// delayedDrop is an interposing drop whose failure brings in the next one.
	delayedDrop kind = 1 << (iota - 1)
	// interposed is an interposition that may be futile.
	interposed
	// takesBack captures such an interposition, returns the piece to the defender and uses up no plies.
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

// search works on n, the present position, until it is settled, one of its numbers
// reaches its threshold or the search is stopped. It leaves the outcome in n and in the table.
func (s *Solver) search(n *node, mover role, threshold [2]uint32) {
	start, depth := s.nodes, s.path.depth()
	if s.spend() {
		return
	}
	if depth >= s.deepest {
		s.tooDeep = true
		n.value, n.loop = disproof(n.attackerHand, unlimited), loop{1, int16(depth)}
		return
	}
	if depth == len(s.frames) {
		s.frames = append(s.frames, new(frame))
	}
	f := s.frames[depth]
	f.node, f.mover, f.depth = n, mover, depth
	s.path.push(n.key, n.attackerHand)
	if s.expand(f) {
		s.deepen(f, threshold)
	}
	s.path.pop()
	n.fresh = false
	s.store(n, depth, s.nodes-start)
}

// deepen searches the most promising child of f, again and again.
func (s *Solver) deepen(f *frame, threshold [2]uint32) {
	n, us, them := f.node, f.mover&1, f.mover&1^1
	// A child that was first met nearer the root may owe its numbers to this very node.
	// Such numbers can chase each other up for ever without any new node being searched,
	// so the thresholds are raised until one is (Kishimoto's threshold control).
	if n.fresh {
		s.raising = false
	} else if f.hasOlderChild {
		s.raising = true
	}
	for {
		best, second := f.updateNumbers()
		limit := threshold
		if s.raising {
			limit[us], limit[them] = max(threshold[us], n.numbers[us]+1), max(threshold[them], n.numbers[them]+1)
		}
		if n.numbers[us] >= limit[us] || n.numbers[them] >= limit[them] || s.stopped {
			return
		}
		child := &f.children[best]
		// The child may get three eighths harder than the next best, which saves going back and forth.
		limit[us] = min(limit[us], second+second/8*3+unit/4)
		if limit[them] < infinite {
			limit[them] = f.childThreshold(child, limit[them])
		}
		s.enter(child)
		s.search(child, them, limit)
		s.leave(child)
		if !child.open() {
			s.raising = false
			if !s.removeSettled(f, best) {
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
	e := s.table.openEntry(key, n.attackerHand, n.limit)
	e.addWork(work)
	e.depth = min(e.depth, int16(depth))
	if n.open() {
		e.numbers = n.numbers
		return
	}
	// The disproof goes under a key that only the same path can find.
	e.flags, e.loop = looped, n.loop
	s.table.settle(key^s.path.routeTo(n.loop.last), n.value, work).loop = n.loop
}

// recall fills in n, a child of f, from the table. It leaves a number of 0 where
// the table says nothing, and reports whether n is settled.
func (s *Solver) recall(f *frame, n *node) bool {
	t, key, depth := &s.table, n.tableKey(), int16(f.depth+1)
	for i := t.first(key); i != 0; {
		e := &t.entries[i]
		i = e.next
		switch {
		case e.key != key:
		case !e.open():
			if e.answers(n.attackerHand, n.limit) {
				n.value = e.value
				return true
			}
		case e.plies != n.limit:
		case e.hand == n.attackerHand:
			if e.flags&looped != 0 && (s.recallLoop(n, min(e.loop.last, depth)) || s.recallLoop(n, depth)) {
				return true
			}
			n.fresh = false
			n.numbers = [2]uint32{max(n.numbers[attacker], e.numbers[attacker]), max(n.numbers[defender], e.numbers[defender])}
			f.hasOlderChild = f.hasOlderChild || e.depth < depth
		case e.depth > depth: // other hands, met further down, may be this node's own descendants
		case e.hand.Covers(n.attackerHand):
			// A proof is no easier with less in hand, nor a disproof against more.
			if e.numbers[attacker] > n.numbers[attacker] {
				n.numbers[attacker] = e.numbers[attacker]
				f.hasOlderChild = f.hasOlderChild || e.depth < depth
			}
		case n.attackerHand.Covers(e.hand):
			if e.numbers[defender] > n.numbers[defender] {
				n.numbers[defender] = e.numbers[defender]
				f.hasOlderChild = f.hasOlderChild || e.depth < depth
			}
		}
	}
	return false
}

// recallLoop looks for a disproof of n that depends on the first nodes of the present path.
func (s *Solver) recallLoop(n *node, nodes int16) bool {
	e := s.table.settled(n.tableKey()^s.path.routeTo(nodes), n.attackerHand, n.limit)
	if e == nil {
		return false
	}
	n.value, n.loop = e.value, e.loop
	n.hand = n.attackerHand
	return true
}
