package mate

import (
	"iter"
	"math/rand/v2"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/position"
)

// pieceKeys is indexed by square and piece, and is zero for NoPiece. A node's
// key is that of its board and turn, relative to the root's: the hands are left
// out, since the attacker's tells the defender's.
var pieceKeys = func() (keys [128][32]uint64) {
	rng := rand.NewPCG(1, 2)
	for sq := range shogi.NumSquares {
		for piece := 1; piece < 32; piece++ {
			keys[sq][piece] = rng.Uint64()
		}
	}
	return keys
}()

// turnKey is any odd number with well-mixed bits.
const turnKey = 0x9e3779b97f4a7c15

// keyChange is what the move m on b does to the key.
func keyChange(b *board.Board, m shogi.Move) uint64 {
	from, to := m>>board.FromShift&127, m&127
	if m.IsDrop() {
		return turnKey ^ pieceKeys[to][(uint(b.Turn)<<4|uint(from))&31]
	}
	piece := uint(b.Squares[from])
	return turnKey ^ pieceKeys[from][piece&31] ^ pieceKeys[to][b.Squares[to]&31] ^ pieceKeys[to][(piece|uint(m)>>15*board.Promoted)&31]
}

// earlier yields the key and the attacker's hand of each position before the root
// pos, back to the last null move.
func earlier(pos *position.Position) iter.Seq2[uint64, shogi.Hand] {
	return func(yield func(uint64, shogi.Hand) bool) {
		key, hand := uint64(0), pos.Hand(pos.Turn())
		for ply := pos.Ply() - 1; ply >= 0; ply-- {
			c := pos.ChangeAt(ply)
			if c.Move == shogi.NullMove {
				return
			}
			from, to := c.Move>>board.FromShift&127, c.Move&127
			key ^= turnKey ^ pieceKeys[from][c.Lifted&31] ^ pieceKeys[to][c.Captured&31] ^ pieceKeys[to][c.Landed&31]
			if c.Landed.Color() == pos.Turn() {
				hand = c.Hand
			}
			if !yield(key, hand) {
				return
			}
		}
	}
}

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

// start empties the path, and then enters the game before pos.
func (p *path) start(pos *position.Position) {
	for len(p.visits) > 0 {
		p.pop()
	}
	for key, hand := range earlier(pos) {
		p.push(key, hand)
	}
	p.root = len(p.visits)
}

func (p *path) push(key uint64, hand shogi.Hand) {
	route, slot := key+uint64(hand), p.slot(key)
	if n := len(p.visits); n > 0 {
		route += p.visits[n-1].route
	}
	p.visits = append(p.visits, visit{key, (route ^ route>>32) * turnKey, hand, *slot})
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
