package shogi

import "fmt"

// MoveType is the form that a move takes.
type MoveType uint8

// The move types.
const (
	Normal    MoveType = iota // a board move without promotion
	Promotion                 // a board move with promotion
	Drop                      // a piece from the hand
)

var moveTypeNames = [...]string{"normal", "promotion", "drop"}

// MoveTypeFromInt returns the move type numbered n, from 0 to 2.
func MoveTypeFromInt(n int) (MoveType, error) {
	if n < 0 || n > int(Drop) {
		return Normal, fmt.Errorf("invalid move type %d: want 0 to 2", n)
	}
	return MoveType(n), nil
}

// String returns "normal", "promotion" or "drop".
func (t MoveType) String() string {
	if t > Drop {
		return fmt.Sprintf("MoveType(%d)", uint8(t))
	}
	return moveTypeNames[t]
}
