package dataset

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// mix scrambles a number as SplitMix64 does. No two give the same result.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// An identity is equal for things that are the same, and in practice for no others.
type identity [16]byte

func identityOf(data []byte) identity {
	sum := sha256.Sum256(data)
	return identity(sum[:])
}

// appendPosition appends what makes a position: not its move number, nor the
// order in which a file lists the pieces in hand.
func appendPosition(dst []byte, pos *position.Position) []byte {
	code, _ := record.HCPE.Pack(pos) // what was packed has both kings
	return append(dst, code[:]...)
}

// A likeness is the same for positions that a network sees alike: with the colours
// swapped, which gives the same planes, or mirrored, as training may do. It must
// never change, or a later split would put earlier test samples in training.
type likeness struct{ board, hands uint64 }

// pieceHashes has two numbers for a piece on a square: for the board as it is, and
// for its mirror image. A board's hash is the sum over its pieces.
var pieceHashes = sync.OnceValue(func() *[32][81][2]uint64 {
	var hashes [32][81][2]uint64
	for piece := range uint64(32) {
		for sq := range shogi.Square(81) {
			hashes[piece][sq] = [2]uint64{mix(piece<<8 | uint64(sq)), mix(piece<<8 | uint64(sq.MirrorFile()))}
		}
	}
	return &hashes
})

func likenessOf(pos *position.Position) likeness {
	us, hashes := pos.Turn(), pieceHashes()
	var plain, mirrored uint64
	for sq := range pos.Occupied().Squares() {
		piece := uint(pos.Piece(sq)) ^ uint(us)<<4 // as if Black were to move
		if us == shogi.White {
			sq = sq.FlipSide()
		}
		h := &hashes[piece][sq]
		plain, mirrored = plain+h[0], mirrored+h[1]
	}
	return likeness{min(plain, mirrored), uint64(pos.Hand(us))<<32 | uint64(pos.Hand(us.Opponent()))}
}

// hash scrambles a likeness together with another number.
func (l likeness) hash(seed uint64) uint64 { return mix(mix(l.board^seed) ^ l.hands) }

func (l likeness) identity() (id identity) {
	binary.BigEndian.PutUint64(id[:], l.hash(0)) // evenly spread, for the sorter
	binary.BigEndian.PutUint64(id[8:], l.hands)
	return id
}
