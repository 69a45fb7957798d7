package usi

import (
	"time"

	"github.com/idaten-go/shogi"
)

// Clock is the time that the players have. Its arrays are indexed by
// [shogi.Color].
//
// The increment of the coming move is not part of Time, and may be spent on that
// move: with no Time and an Increment of two seconds, a player has two seconds.
type Clock struct {
	Time      [2]time.Duration // the main time that is left
	Increment [2]time.Duration // gained with every move
	Byoyomi   time.Duration    // for each move once the main time is gone
	MovesToGo int              // until the main time is renewed, or 0 for never
}

// Available is how long the player may think about this move without losing.
func (c Clock) Available(player shogi.Color) time.Duration {
	return max(c.Time[player&1]+c.Increment[player&1], 0) + c.Byoyomi
}

// Spend charges the player for a move, and reports whether it came in time.
// It leaves MovesToGo to the caller.
func (c *Clock) Spend(player shogi.Color, took time.Duration) (inTime bool) {
	inTime = took <= c.Available(player)
	c.Time[player&1] = max(c.Time[player&1]+c.Increment[player&1]-took, 0)
	return inTime
}
