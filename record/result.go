package record

import (
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
)

// Result is how the game ended for one player: in a [Record], the one to move.
type Result int8

// The results. Each prints as its name in lower case.
const (
	Loss Result = iota - 1
	Draw
	Win
)

// String returns "loss", "draw" or "win".
func (r Result) String() string {
	if r < Loss || r > Win {
		return fmt.Sprintf("Result(%d)", int8(r))
	}
	return [...]string{"loss", "draw", "win"}[r-Loss]
}

func (r Result) check() error {
	if r < Loss || r > Win {
		return fmt.Errorf("the result is %d, not -1, 0 or 1", int8(r))
	}
	return nil
}

// Flags are what dlshogi notes beside a result about the way the game ended.
type Flags uint8

// The flags, with the values that they have in a file.
const (
	Repetition  Flags = 4  // a position was repeated
	Declaration Flags = 8  // a player declared a win with an entered king
	MoveLimit   Flags = 16 // the game reached the limit on moves

	allFlags = Repetition | Declaration | MoveLimit
)

// String returns "repetition", "declaration" or "move-limit", several of these
// joined by "+", or "none".
func (f Flags) String() string {
	if f&^allFlags != 0 {
		return fmt.Sprintf("Flags(%d)", uint8(f))
	}
	var names []string
	for i, name := range [...]string{"repetition", "declaration", "move-limit"} {
		if f&(Repetition<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, "+")
}

func (f Flags) check() error {
	if f&^allFlags != 0 {
		return fmt.Errorf("the result has the flags %d, not a sum of 4, 8 and 16", uint8(f))
	}
	return nil
}

// winnerBits is the part of the result byte of hcpe and hcpe3 that is not flags:
// 0 for a draw, else the winner's colour plus one.
const winnerBits = 3

// unpackResult reads that byte from the view of player.
func unpackResult(code uint8, player shogi.Color) (Result, Flags, error) {
	result, flags := Loss, Flags(code&^winnerBits)
	switch code & winnerBits {
	case 0:
		result = Draw
	case uint8(player) + 1:
		result = Win
	case winnerBits:
		return 0, 0, fmt.Errorf("the result is %d, not 0, 1 or 2", winnerBits)
	}
	return result, flags, flags.check()
}

// packResult undoes unpackResult.
func packResult(r Result, flags Flags, player shogi.Color) uint8 {
	switch r {
	case Win:
		return uint8(flags) + uint8(player) + 1
	case Loss:
		return uint8(flags) + uint8(player.Opponent()) + 1
	default:
		return uint8(flags)
	}
}
