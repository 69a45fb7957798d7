package shogi

import "fmt"

// Color is one of the two players.
type Color uint8

// The players.
const (
	Black Color = iota // sente, who moves first and plays towards rank a
	White              // gote
)

// ColorFromInt returns the colour numbered n, which must be 0 or 1.
func ColorFromInt(n int) (Color, error) {
	if n < 0 || n > int(White) {
		return Black, fmt.Errorf("invalid colour %d: want 0 or 1", n)
	}
	return Color(n), nil
}

// ParseColor reads "black" or "white", or their SFEN letters "b" and "w".
func ParseColor(s string) (Color, error) {
	switch s {
	case "b", "black":
		return Black, nil
	case "w", "white":
		return White, nil
	}
	return Black, fmt.Errorf("invalid colour %.32q: want b, w, black or white", s)
}

// Opponent returns the other player.
func (c Color) Opponent() Color { return c ^ 1 }

// String returns "black" or "white".
func (c Color) String() string {
	switch c {
	case Black:
		return "black"
	case White:
		return "white"
	}
	return fmt.Sprintf("Color(%d)", uint8(c))
}
