package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Users store keys, so nothing here may change the values; a test pins them.
const (
	keyStride = 0x9e3779b97f4a7c15 // SplitMix64's step, which parts the inputs of mix
	whiteKey  = 0xd1b54a32d192ed03 // in the key when White is to move
)

// A square has, side by side, all that a move needs of one square.
type square struct {
	keys [32]uint64 // by piece, and zero for NoPiece
	set  board.Set
}

// squares has room for any eight bits of a move.
var squares [256]square

func init() {
	for sq := range uint64(shogi.NumSquares) {
		squares[sq].set = board.T.Square[sq]
		for piece := uint64(1); piece < 32; piece++ {
			squares[sq].keys[piece] = mix((sq*32 + piece) * keyStride)
		}
	}
}

// mix is the finaliser of SplitMix64: a bijection that keeps zero.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func handsKey(hands [2]shogi.Hand) uint64 { return mix(uint64(hands[0]) | uint64(hands[1])<<32) }

// Key is a hash of the board, the hands and the turn. It is the same on every
// machine and back end, and in every release.
func (p *Position) Key() uint64 { return p.key ^ handsKey(p.board.Hands) }

// BoardKey is like [Position.Key] but leaves out the hands.
func (p *Position) BoardKey() uint64 { return p.key }

// KeyAfter is what [Position.Key] will be after Do(m), for prefetching a
// table's entry. It is unspecified for a move that Do refuses.
func (p *Position) KeyAfter(m shogi.Move) uint64 {
	if m == shogi.NullMove {
		return p.Key() ^ whiteKey
	}
	hands := p.board.Hands
	hands[p.Turn()&1] = p.HandAfter(m)
	return p.BoardKeyAfter(m) ^ handsKey(hands)
}

// BoardKeyAfter is what [Position.BoardKey] will be after the candidate m. With
// [Position.HandAfter] it finds the entry of a table by superior hand.
func (p *Position) BoardKeyAfter(m shogi.Move) uint64 {
	c := p.board.Change(m)
	return p.key ^ whiteKey ^ squares[uint8(m>>board.FromShift)].keys[c.Lifted] ^ squares[m&127].keys[c.Landed] ^ squares[m&127].keys[c.Captured]
}

// HandAfter is the mover's hand after the candidate m. No move changes the
// other side's.
func (p *Position) HandAfter(m shogi.Move) shogi.Hand {
	return p.board.Hands[p.board.Turn&1] + board.Change{Move: m, Captured: p.board.Squares[m&127]}.HandChange()
}

// boardKey computes from scratch what Do keeps up to date.
func boardKey(b *board.Board) uint64 {
	key := uint64(b.Turn) * whiteKey
	for w := b.Occupied().Walk(); w.More(); w = w.Next() {
		sq := w.Square() & 127
		key ^= squares[sq].keys[b.Squares[sq]&31]
	}
	return key
}
