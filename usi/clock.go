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

// Budget is the time for one move.
type Budget struct {
	Soft time.Duration // begin no new iteration after this
	Hard time.Duration // break off here
}

// Budget shares out the player's time. The overhead is kept back for the pipe
// or the network, but never more than half of what is available.
//
// A move's share is a fortieth of the main time, or more with few MovesToGo.
// Hard is twice the share, plus the increment and the byoyomi. Soft is half of
// the share and the increment, as an iteration takes about as long as all before
// it, plus the whole byoyomi, which cannot be saved.
func (c Clock) Budget(player shogi.Color, overhead time.Duration) Budget {
	moves := 40
	if c.MovesToGo > 0 {
		moves = min(c.MovesToGo, moves-1) + 1
	}
	share, increment := max(c.Time[player&1], 0)/time.Duration(moves), c.Increment[player&1]
	available := c.Available(player)
	available -= min(max(overhead, 0), available/2)
	hard := max(min(2*share+increment+c.Byoyomi, available), time.Millisecond)
	return Budget{Soft: min((share+increment)/2+c.Byoyomi, hard), Hard: hard}
}
