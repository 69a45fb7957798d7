package shogi

import "fmt"

// Square is a place on the board: file*9 + rank, both counted from 0. So 1a is
// 0, 7g is 60 and 9i is 80.
type Square int8

// NoSquare stands for no place on the board.
const NoSquare Square = -1

// NumSquares is the number of squares on the board.
const NumSquares = 81

// NewSquare returns the square at a file and a rank, both from 0 to 8, or
// [NoSquare] if that is off the board.
func NewSquare(file, rank int) Square {
	s := file*9 + rank
	if max(uint(file), uint(rank)) > 8 {
		s = int(NoSquare)
	}
	return Square(s)
}

// SquareFromInt returns the square numbered n, from 0 to 80, or [NoSquare] for -1.
func SquareFromInt(n int) (Square, error) {
	if n < int(NoSquare) || n >= NumSquares {
		return NoSquare, fmt.Errorf("invalid square %d: want -1 to 80", n)
	}
	return Square(n), nil
}

// ParseSquare reads a USI square such as "7g".
func ParseSquare(s string) (Square, error) {
	sq := squareNamed(s)
	if sq == NoSquare {
		return NoSquare, fmt.Errorf("invalid square %.32q: want a file 1-9 and a rank a-i, such as 7g", s)
	}
	return sq, nil
}

// squareNamed returns the square that prints as s, or NoSquare.
func squareNamed(s string) Square {
	if len(s) != 2 {
		return NoSquare
	}
	return NewSquare(int(s[0])-'1', int(s[1])-'a')
}

// IsValid reports whether s is on the board.
func (s Square) IsValid() bool { return uint8(s) < NumSquares }

// File returns the file of a valid square: 0 for file 1, up to 8 for file 9.
func (s Square) File() int { return int(uint8(s) / 9) }

// Rank returns the rank of a valid square: 0 for rank a, up to 8 for rank i.
func (s Square) Rank() int { return int(uint8(s) % 9) }

// MirrorFile swaps left and right, so 7g becomes 3g. It returns an invalid
// square unchanged.
func (s Square) MirrorFile() Square {
	shift := 72 - 18*s.File()
	if !s.IsValid() {
		shift = 0
	}
	return s + Square(shift)
}

// FlipSide turns the board by 180 degrees, so 7g becomes 3c. It returns an
// invalid square unchanged.
func (s Square) FlipSide() Square {
	flipped := NumSquares - 1 - int(s)
	if !s.IsValid() {
		flipped = int(s)
	}
	return Square(flipped)
}

// String returns the USI form, such as "7g", and "none" for [NoSquare].
func (s Square) String() string {
	switch {
	case s.IsValid():
		return squareNames[2*int(s):][:2]
	case s == NoSquare:
		return "none"
	}
	return fmt.Sprintf("Square(%d)", int8(s))
}

const squareNames = "1a1b1c1d1e1f1g1h1i" + "2a2b2c2d2e2f2g2h2i" + "3a3b3c3d3e3f3g3h3i" +
	"4a4b4c4d4e4f4g4h4i" + "5a5b5c5d5e5f5g5h5i" + "6a6b6c6d6e6f6g6h6i" +
	"7a7b7c7d7e7f7g7h7i" + "8a8b8c8d8e8f8g8h8i" + "9a9b9c9d9e9f9g9h9i"
