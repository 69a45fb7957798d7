package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// Users store keys, so nothing here may change the values; a test pins them.
const (
	keyStride = 0x9e3779b97f4a7c15
	whiteKey  = 0xd1b54a32d192ed03
)

// pieceKeys is indexed by square and piece, and is zero for NoPiece.
var pieceKeys [128][32]uint64

func init() {
	for sq := range uint64(shogi.NumSquares) {
		for piece := uint64(1); piece < 32; piece++ {
			pieceKeys[sq][piece] = mix((sq*32 + piece) * keyStride)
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
	b := &p.board
	key, hands, us := p.key^whiteKey, b.Hands, b.Turn&1
	if m == shogi.NullMove {
		return key ^ handsKey(hands)
	}
	from, to, piece := m>>board.FromShift&127, m&127, b.Moved(m)
	if m.IsDrop() {
		hands[us] -= board.HandUnit[piece&15]
	} else {
		captured := b.Squares[to]
		hands[us] += board.HandUnit[captured&15]
		key ^= pieceKeys[from][b.Squares[from]&31] ^ pieceKeys[to][captured&31]
	}
	return key ^ pieceKeys[to][piece&31] ^ handsKey(hands)
}

// boardKey computes from scratch what Do keeps up to date.
func boardKey(b *board.Board) uint64 {
	key := uint64(b.Turn) * whiteKey
	for w := b.Occupied().Walk(); w.More(); w = w.Next() {
		sq := w.Square() & 127
		key ^= pieceKeys[sq][b.Squares[sq]&31]
	}
	return key
}
