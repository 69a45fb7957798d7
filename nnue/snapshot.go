package nnue

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// An item is a piece in its place, whoever views it: the piece times 128, plus its
// square or, for the nth of its type in a hand, 96 + n.
type item uint16

const (
	outOfPlay item = 0
	numItems       = 32 << 7
	maxHeld        = 18
)

func onBoard(piece shogi.Piece, sq uint) item { return item(piece)<<7 | item(sq) }

// inHand is the piece that c holds in addition to others of its type.
func inHand(c shogi.Color, t shogi.PieceType, others int) item {
	return onBoard(shogi.Piece(c)<<4|shogi.Piece(t), 96+uint(others))
}

// A snapshot is where all the pieces are. Comparing two tells which rows differ
// between their accumulators, however one position came of the other.
type snapshot struct {
	squares [squareWords * 8]byte
	hands   [2]shogi.Hand
	kings   [2]uint8 // see numKings
}

const squareWords = (shogi.NumSquares + 7) / 8

// take records pos as it was at a ply of its history.
func (s *snapshot) take(pos *position.Position, ply int, at *node) {
	s.squares = *(*[len(s.squares)]byte)(unsafe.Pointer(&board.Of(pos).Squares))
	s.hands, s.kings = at.hands, at.kings
	for i := pos.Ply() - 1; i >= ply; i-- {
		c := pos.ChangeAt(i)
		if c.Landed != shogi.NoPiece {
			s.squares[c.Move.To()] = byte(c.Captured)
		}
		if c.Lifted != shogi.NoPiece {
			s.squares[c.Move.From()] = byte(c.Lifted)
		}
	}
}

func kingItem(c shogi.Color, king uint8) item {
	return onBoard(shogi.NewPiece(c, shogi.King), uint(kingSquare(c, king)))
}

// A difference is the items that came and those that went between two snapshots.
// There are as many of one as of the other, since pieces out of play count too.
type difference struct {
	came, went [64]item // room for every piece and both kings
	n          int
}

// counted is 1 for the pieces that find lists from their squares.
var counted = func() (table [256]uint8) {
	for piece := range shogi.Piece(32) {
		if piece.IsValid() && piece.Type() != shogi.King {
			table[piece] = 1
		}
	}
	return table
}()

// find compares two snapshots.
func (d *difference) find(before, after *snapshot) {
	const last = uint(len(d.came) - 1)
	var came, went uint
	low, high := changedSquares(before, after)
	for low|high != 0 {
		var sq uint
		if low != 0 {
			sq, low = uint(bits.TrailingZeros64(low)), low&(low-1)
		} else {
			sq, high = 64+uint(bits.TrailingZeros64(high)), high&(high-1)
		}
		// An empty square is written too, and then overwritten, which saves a branch.
		is, was := after.squares[sq], before.squares[sq]
		d.came[came&last], d.went[went&last] = onBoard(shogi.Piece(is), sq), onBoard(shogi.Piece(was), sq)
		came, went = came+uint(counted[is]), went+uint(counted[was])
	}
	for c := range shogi.Color(2) {
		for is, was := after.hands[c], before.hands[c]; is != was; {
			t := heldAt[bits.TrailingZeros32(uint32(is^was))/4&7]
			if mask := board.HandMask[t&7]; is&mask > was&mask {
				d.came[came&last], came = inHand(c, t, was.Held(t)), came+1
				was += board.HandUnit[t&7]
			} else {
				d.went[went&last], went = inHand(c, t, is.Held(t)), went+1
				is += board.HandUnit[t&7]
			}
		}
		if after.kings[c] != before.kings[c] {
			d.came[came&last], d.went[went&last] = kingItem(c, after.kings[c]), kingItem(c, before.kings[c])
			came, went = came+1, went+1
		}
	}
	for ; came < went; came++ {
		d.came[came&last] = outOfPlay
	}
	for ; went < came; went++ {
		d.went[went&last] = outOfPlay
	}
	d.n = int(came)
}

// heldAt is the type that each four bits of a hand count.
var heldAt = [8]shogi.PieceType{shogi.Pawn, shogi.Pawn, shogi.Lance, shogi.Knight, shogi.Silver, shogi.Bishop, shogi.Rook, shogi.Gold}

// changedSquares has a bit for each square that differs: 64 in low, the rest in high.
func changedSquares(a, b *snapshot) (low, high uint64) {
	// eight does a word of squares. Pieces are under 128, so adding 127 sets a byte's
	// top bit unless it is zero. The multiplication gathers those bits in the top byte.
	eight := func(at int) uint64 {
		const everyByte, gather = 0x0101010101010101, 0x0002040810204081
		differs := binary.LittleEndian.Uint64(a.squares[at:]) ^ binary.LittleEndian.Uint64(b.squares[at:])
		return (differs + 0x7f*everyByte) & (0x80 * everyByte) * gather >> 56
	}
	low = eight(0) | eight(8)<<8 | eight(16)<<16 | eight(24)<<24 | eight(32)<<32 | eight(40)<<40 | eight(48)<<48 | eight(56)<<56
	return low, eight(64) | eight(72)<<8 | eight(80)<<16
}
