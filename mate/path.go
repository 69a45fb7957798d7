package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// mixer is an odd number with well-mixed bits, for hashing by multiplication.
const mixer = 0x9e3779b97f4a7c15

// path is the positions of the game, and then those from the root to the present node.
type path struct {
	visits []visit
	// root is the index of the root's visit.
	root int
	// latest leads from some bits of a key to its last visit, plus one.
	latest [1 << 12]int32
}

type visit struct {
	key uint64
	// route is a hash of the path from the root to here.
	route uint64
	hand  shogi.Hand
	// earlier is what latest held before.
	earlier int32
}

func (p *path) slot(key uint64) *int32 { return &p.latest[key>>32%uint64(len(p.latest))] }

// start empties the path, and then enters the game before pos by taking its moves
// back. A null move is where the game's history ends.
func (p *path) start(pos *position.Position) {
	for len(p.visits) > 0 {
		p.pop()
	}
	for us := pos.Turn(); pos.Ply() > 0 && pos.LastMove().Move() != shogi.NullMove; {
		pos.Undo()
		p.push(pos.BoardKey(), pos.Hand(us))
	}
	p.root = len(p.visits)
}

func (p *path) push(key uint64, hand shogi.Hand) {
	route, slot := key+uint64(hand), p.slot(key)
	if n := len(p.visits); n > 0 {
		route += p.visits[n-1].route
	}
	p.visits = append(p.visits, visit{key, (route ^ route>>32) * mixer, hand, *slot})
	*slot = int32(len(p.visits))
}

func (p *path) pop() {
	last := &p.visits[len(p.visits)-1]
	*p.slot(last.key) = last.earlier
	p.visits = p.visits[:len(p.visits)-1]
}

// depth is the number of nodes from the root on.
func (p *path) depth() int { return len(p.visits) - p.root }

// routeTo is a hash of the first n nodes from the root on.
func (p *path) routeTo(n int16) uint64 { return p.visits[p.root+int(n)-1].route }

// inGame reports whether the game had this board before the root.
func (p *path) inGame(key uint64) bool {
	for i := *p.slot(key); i != 0; i = p.visits[i-1].earlier {
		if int(i) <= p.root && p.visits[i-1].key == key {
			return true
		}
	}
	return false
}

// repeats reports whether n, a child of the present node, fails as a repetition,
// and if so gives it its disproof.
func (s *Solver) repeats(n *node) bool {
	p := &s.path
	for i := *p.slot(n.key); i != 0; i = p.visits[i-1].earlier {
		v, depth := &p.visits[i-1], int16(max(int(i)-p.root, 0))
		switch {
		case v.key != n.key:
			continue
		case v.hand == n.holds && depth == 0:
			s.metGame = true
			n.value = disproof(n.holds, unlimited)
			n.flags = sameHand | pawnRule
			return true
		case v.hand == n.holds || depth > 0 && s.cutPoorer && v.hand.Covers(n.holds):
			// What a poorer hand could do from here, the richer one could do sooner.
			n.value, n.loop = disproof(n.holds, unlimited), loop{depth, depth}
			n.flags = pawnRule
			return true
		}
	}
	return false
}
