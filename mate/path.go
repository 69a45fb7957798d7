package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// mixer is an odd number with well-mixed bits, for hashing by multiplication.
const mixer = 0x9e3779b97f4a7c15

// path is the positions to which a line may not return. First come those that the
// game has had three times, which are called barred, since a fourth occurrence would
// end it. Then come the nodes from the root to the present one.
type path struct {
	visits []visit
	// barred is the number of barred positions, and so the index of the root's visit.
	barred int
	// latest is a hash table: for some bits of a key, the index of its last visit plus one.
	latest [1 << 12]int32
}

type visit struct {
	key uint64
	// route is a hash of the path up to here.
	route uint64
	// hand is the attacker's.
	hand shogi.Hand
	// earlier is what latest held before this visit.
	earlier int32
}

// barringOccurrences is how often a position may occur without ending the game.
const barringOccurrences = 3

func (p *path) slot(key uint64) *int32 { return &p.latest[key>>32%uint64(len(p.latest))] }

// start leaves in the path only the barred positions of pos's game, which it finds
// by taking the moves back. A null move is where the game's history ends.
func (p *path) start(pos *position.Position, attacking shogi.Color) {
	p.clear()
	var barred []visit
	for pos.Ply() > 0 && pos.LastMove().Move() != shogi.NullMove {
		pos.Undo()
		key, hand, times := pos.BoardKey(), pos.Hand(attacking), 0
		p.push(key, hand)
		for i := *p.slot(key); i != 0 && times <= barringOccurrences; i = p.visits[i-1].earlier {
			times += bit(p.visits[i-1].key == key && p.visits[i-1].hand == hand)
		}
		if times == barringOccurrences {
			barred = append(barred, visit{key: key, hand: hand})
		}
	}
	p.clear()
	for _, v := range barred {
		p.push(v.key, v.hand)
	}
	p.barred = len(barred)
}

func (p *path) clear() {
	for len(p.visits) > 0 {
		p.pop()
	}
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
func (p *path) depth() int { return len(p.visits) - p.barred }

// routeTo is a hash of the first n nodes from the root on.
func (p *path) routeTo(n int16) uint64 { return p.visits[p.barred+int(n)-1].route }

// boardIsBarred reports whether some barred position has this board, whatever its hands.
func (p *path) boardIsBarred(key uint64) bool {
	for i := *p.slot(key); i != 0; i = p.visits[i-1].earlier {
		if int(i) <= p.barred && p.visits[i-1].key == key {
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
		v, depth := &p.visits[i-1], int16(max(int(i)-p.barred, 0))
		// What a poorer hand could do from here, the richer one could do sooner,
		// unless it would run into a barred position.
		if v.key != n.key || v.hand != n.attackerHand && (p.barred > 0 || !v.hand.Covers(n.attackerHand)) {
			continue
		}
		// A barred position has depth 0, and so depends on no part of the path.
		n.value, n.loop = disproof(n.attackerHand, unlimited), loop{depth, depth}
		n.flags = pawnRule // a piece left unpromoted would make another position
		if p.barred > 0 {
			n.flags |= sameHand // and so would another hand
		}
		return true
	}
	return false
}
