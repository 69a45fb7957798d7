package perft

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// key is a Zobrist hash of a position and a remaining depth.
type key struct {
	check uint64
	place uint64 // the high bits choose a bucket, and the low ones join the check
}

func (k key) xor(o key) key { return key{k.check ^ o.check, k.place ^ o.place} }

// keySet has a random key for each fact about a node. It shares nothing with
// Position.Key, so two seeds give two independent runs.
type keySet struct {
	squares [32][128]key  // by piece and square; zero for NoPiece
	hands   [2][8][32]key // the first, second, ... piece of a type in a hand
	depths  [MaxDepth + 1]key
	white   key
	// digits sets the entries of a node's statistics apart from each other and from its count.
	digits [maxDigits]key
}

func (s *keySet) fill(seed uint64) {
	var bytes [32]byte
	binary.LittleEndian.PutUint64(bytes[:], seed)
	rng := rand.NewChaCha8(bytes)
	draw := func(keys []key) {
		for i := range keys {
			keys[i] = key{rng.Uint64(), rng.Uint64()}
		}
	}
	for piece := range s.squares {
		draw(s.squares[piece][:shogi.NumSquares])
	}
	for c := range s.hands {
		for t := range s.hands[c] {
			draw(s.hands[c][t][:])
		}
	}
	clear(s.squares[shogi.NoPiece][:])
	draw(s.depths[:])
	draw(s.digits[:])
	s.digits[0].place = 0 // the node's own bucket, which its parent has fetched
	s.white = key{rng.Uint64(), rng.Uint64()}
}

// of works a key out from scratch.
func (s *keySet) of(pos *position.Position, depth int) key {
	k := s.depths[depth]
	if pos.Turn() == shogi.White {
		k = k.xor(s.white)
	}
	for sq := range pos.Occupied().Squares() {
		k = k.xor(s.squares[pos.Piece(sq)][sq])
	}
	for c := range s.hands {
		for t := shogi.Pawn; t <= shogi.Gold; t++ {
			for i := range pos.Hand(shogi.Color(c)).Held(t) {
				k = k.xor(s.hands[c][t][i])
			}
		}
	}
	return k
}

// children appends to keys the key after each of moves, which are legal in pos.
// The key of pos at this depth is k.
func (s *keySet) children(keys []key, pos *position.Position, depth int, k key, moves []shogi.Move) []key {
	b := board.Of(pos)
	hand, handKeys := b.Hands[b.Turn&1], &s.hands[b.Turn&1]
	k = k.xor(s.white).xor(s.depths[depth]).xor(s.depths[depth-1])
	for _, m := range moves {
		c := b.Change(m)
		child := k.xor(s.squares[c.Lifted&31][c.From()]).xor(s.squares[c.Captured&31][c.To()]).xor(s.squares[c.Landed&31][c.To()])
		if change := c.HandChange(); change != 0 {
			child = child.xor(handKey(handKeys, hand, hand+change))
		}
		keys = append(keys, child)
	}
	return keys
}

// handKey is the key of the one piece by which two hands differ.
func handKey(keys *[8][32]key, a, b shogi.Hand) key {
	more := max(a, b)
	// The fields start at bit 0 for the pawn, and at bit 4*type from the lance on.
	shift := bits.TrailingZeros32(uint32(more - min(a, b)))
	t := max(shift/4, int(shogi.Pawn)) & 7
	return keys[t][((more&board.HandMask[t])>>shift-1)&31]
}
