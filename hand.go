package shogi

import (
	"errors"
	"fmt"
)

// Hand holds one player's captured pieces, as a count for each type from
// [Pawn] to [Gold]. The zero value is empty.
//
//	Type    P  L   N   S   B   R   G
//	Offset  0  8  12  16  20  24  28
//	Width   5  3   3   3   2   2   3
//
// A count is limited by its width alone. That a set has only 18 pawns is for a
// position to check.
type Hand uint32

const (
	// handFields marks the bits that belong to a count.
	handFields Hand = 0x7337771f
	// handBorrows marks the spare bit above each count, which a subtraction
	// sets when that count runs short.
	handBorrows = handFields << 1 &^ handFields
)

var (
	handOffset = [8]uint8{Pawn: 0, Lance: 8, Knight: 12, Silver: 16, Bishop: 20, Rook: 24, Gold: 28}
	handLimit  = [8]uint8{Pawn: 31, Lance: 7, Knight: 7, Silver: 7, Bishop: 3, Rook: 3, Gold: 7}
)

// A fixed error keeps Count small enough to inline.
var errHandType = errors.New("a hand holds only P, L, N, S, G, B and R")

// HandFromInt returns the hand whose bits are n. It refuses a bit outside the counts.
func HandFromInt(n int) (Hand, error) {
	if uint64(n)&^uint64(handFields) != 0 {
		return 0, fmt.Errorf("invalid hand %#x: bits outside %v", n, handFields)
	}
	return Hand(n), nil
}

// Count is [Hand.Held] for a type that comes from outside the program: one that
// no hand holds gives 0 and an error.
func (h Hand) Count(t PieceType) (int, error) {
	if !t.fitsHand() {
		return 0, errHandType
	}
	return h.Held(t), nil
}

// Held returns the number of pieces of type t. That is 0 for a type that no hand
// holds, such as [King] or a promoted one.
func (h Hand) Held(t PieceType) int {
	if t > Gold {
		return 0
	}
	return int(uint8(h>>(handOffset[t]&31)) & handLimit[t])
}

// Add returns h with n more pieces of type t. If no hand holds t, n is negative
// or the count would overflow, it returns h unchanged and an error.
func (h Hand) Add(t PieceType, n int) (Hand, error) {
	held, err := h.Count(t)
	if err != nil {
		return h, err
	}
	if n < 0 || n > int(handLimit[t])-held {
		return h, fmt.Errorf("cannot add %d %v to a hand that has %d and room for %d", n, t, held, handLimit[t])
	}
	return h + Hand(n)<<handOffset[t], nil
}

// Sub returns h with n fewer pieces of type t. If no hand holds t, n is negative
// or h has too few, it returns h unchanged and an error.
func (h Hand) Sub(t PieceType, n int) (Hand, error) {
	held, err := h.Count(t)
	if err != nil {
		return h, err
	}
	if n < 0 || n > held {
		return h, fmt.Errorf("cannot take %d %v from a hand that has %d", n, t, held)
	}
	return h - Hand(n)<<handOffset[t], nil
}

// IsEmpty reports whether h holds no piece.
func (h Hand) IsEmpty() bool { return h == 0 }

// Covers reports whether h has at least as many pieces of every type as other.
func (h Hand) Covers(other Hand) bool { return (h-other)&handBorrows == 0 }

// String returns the bits in hexadecimal, such as "0x01000002".
func (h Hand) String() string { return fmt.Sprintf("0x%08x", uint32(h)) }
