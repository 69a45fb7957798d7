package bitboard

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"

	"github.com/idaten-go/shogi"
)

// Bitboard is a set of squares. The zero value is empty, and == compares sets.
//
// It has two 64-bit lanes. The low lane holds files 1 to 7, square s in bit s.
// The high lane holds files 8 and 9, square s in bit s-63. No file straddles
// the lanes, and the other bits are always zero.
type Bitboard struct{ lo, hi uint64 }

const (
	loSquares = 63 // squares in the low lane
	hiSquares = shogi.NumSquares - loSquares

	loLane uint64 = 1<<loSquares - 1
	hiLane uint64 = 1<<hiSquares - 1

	firstFile uint64 = 1<<9 - 1           // the bits of a lane's first file
	firstRank        = loLane / firstFile // the bit of rank a in each file of a lane
)

// All returns the set of all 81 squares.
func All() Bitboard { return Bitboard{loLane, hiLane} }

// FromSquare returns the set of sq alone, or the empty set if sq is invalid.
func FromSquare(sq shogi.Square) Bitboard {
	// The shift for the other lane is too large, and gives zero.
	return Bitboard{1 << uint8(sq) & loLane, 1 << (uint8(sq) - loSquares) & hiLane}
}

// FromLanes returns the set with the given lanes. It refuses a bit that stands
// for no square.
func FromLanes(lo, hi uint64) (Bitboard, error) {
	if lo > loLane || hi > hiLane {
		return Bitboard{}, fmt.Errorf("invalid lanes %#x and %#x: the low lane has %d bits and the high lane %d",
			lo, hi, loSquares, hiSquares)
	}
	return Bitboard{lo, hi}, nil
}

// FromLanesMasked returns the set with the given lanes, dropping any bit that stands for
// no square.
func FromLanesMasked(lo, hi uint64) Bitboard { return Bitboard{lo & loLane, hi & hiLane} }

// Lanes returns the low and the high lane.
func (b Bitboard) Lanes() (lo, hi uint64) { return b.lo, b.hi }

// Packed returns the 81-bit number in which bit s is square s, as its low and
// high 64 bits.
func (b Bitboard) Packed() (low, high uint64) { return b.lo | b.hi<<loSquares, b.hi >> 1 }

// Set adds sq to b. It ignores an invalid square.
func (b *Bitboard) Set(sq shogi.Square) { *b = b.Or(FromSquare(sq)) }

// Clear removes sq from b. It ignores an invalid square.
func (b *Bitboard) Clear(sq shogi.Square) { *b = b.AndNot(FromSquare(sq)) }

// Has reports whether sq is in b.
func (b Bitboard) Has(sq shogi.Square) bool {
	return (b.lo>>uint8(sq)|b.hi>>(uint8(sq)-loSquares))&1 != 0
}

// Count returns the number of squares in b.
func (b Bitboard) Count() int { return bits.OnesCount64(b.lo) + bits.OnesCount64(b.hi) }

// IsEmpty reports whether b has no square.
func (b Bitboard) IsEmpty() bool { return b.lo|b.hi == 0 }

// And returns the squares that are in both b and other.
func (b Bitboard) And(other Bitboard) Bitboard { return Bitboard{b.lo & other.lo, b.hi & other.hi} }

// Or returns the squares that are in b, other or both.
func (b Bitboard) Or(other Bitboard) Bitboard { return Bitboard{b.lo | other.lo, b.hi | other.hi} }

// Xor returns the squares that are in b or other but not both.
func (b Bitboard) Xor(other Bitboard) Bitboard { return Bitboard{b.lo ^ other.lo, b.hi ^ other.hi} }

// AndNot returns the squares of b that are not in other.
func (b Bitboard) AndNot(other Bitboard) Bitboard {
	return Bitboard{b.lo &^ other.lo, b.hi &^ other.hi}
}

// Not returns the squares that are not in b.
func (b Bitboard) Not() Bitboard { return Bitboard{b.lo ^ loLane, b.hi ^ hiLane} }

// Lowest returns the lowest-numbered square of b, or [shogi.NoSquare] and false
// if b is empty.
func (b Bitboard) Lowest() (shogi.Square, bool) {
	if b.lo != 0 {
		return shogi.Square(bits.TrailingZeros64(b.lo)), true
	}
	if b.hi != 0 {
		return shogi.Square(loSquares + bits.TrailingZeros64(b.hi)), true
	}
	return shogi.NoSquare, false
}

// PopLowest removes the lowest-numbered square from b and returns it, or
// [shogi.NoSquare] and false if b is empty.
func (b *Bitboard) PopLowest() (shogi.Square, bool) {
	if lo := b.lo; lo != 0 {
		b.lo = lo & (lo - 1)
		return shogi.Square(bits.TrailingZeros64(lo)), true
	}
	if hi := b.hi; hi != 0 {
		b.hi = hi & (hi - 1)
		return shogi.Square(loSquares + bits.TrailingZeros64(hi)), true
	}
	return shogi.NoSquare, false
}

// Squares returns the squares of b in ascending order.
func (b Bitboard) Squares() iter.Seq[shogi.Square] {
	// With a single call of yield, the compiler inlines the caller's loop body.
	return func(yield func(shogi.Square) bool) {
		for lane, next, base := b.lo, b.hi, 0; lane|next != 0; lane &= lane - 1 {
			if lane == 0 {
				lane, next, base = next, 0, loSquares
			}
			if !yield(shogi.Square(base + bits.TrailingZeros64(lane))) {
				return
			}
		}
	}
}

// MirrorFile swaps left and right, so 7g becomes 3g.
func (b Bitboard) MirrorFile() Bitboard {
	// Files 1 and 2 change lanes with files 9 and 8. Files 3 to 7 turn about file 5.
	const file3, file4, file5 = firstFile << 18, firstFile << 27, firstFile << 36
	middle := b.lo&file5 | b.lo&file4<<18 | b.lo>>18&file4 | b.lo&file3<<36 | b.lo>>36&file3
	return Bitboard{middle | b.hi&firstFile<<9 | b.hi>>9, b.lo&firstFile<<9 | b.lo>>9&firstFile}
}

// FlipSide turns the board by 180 degrees, so 7g becomes 3c.
func (b Bitboard) FlipSide() Bitboard {
	// Reversal takes square s of the low lane to bit 63-s, 17 short of 80-s.
	lo, hi := bits.Reverse64(b.lo), bits.Reverse32(uint32(b.hi))
	return Bitboard{lo<<17&loLane | uint64(hi>>(32-hiSquares)), lo >> (64 - hiSquares)}
}

// String draws the board as Black sees it, in nine lines with rank a at the top
// and file 9 on the left. A square of b is "*" and any other ".".
func (b Bitboard) String() string {
	var picture strings.Builder
	for rank := range 9 {
		row := []byte(". . . . . . . . .\n")
		for file := range 9 {
			if b.Has(shogi.NewSquare(file, rank)) {
				row[2*(8-file)] = '*'
			}
		}
		picture.Write(row)
	}
	return strings.TrimSuffix(picture.String(), "\n")
}
