package usi

import (
	"time"

	"github.com/idaten-go/shogi"
)

// Budget is the time for one move.
type Budget struct {
	Soft time.Duration // begin no new iteration after this
	Hard time.Duration // break off here
}

const (
	// longestGame is how many moves of one's own the clock must last: half of the
	// 512 after which computer tournaments call a draw.
	longestGame = 256
	// sharingMoves is how many moves share the time that is free for thought.
	sharingMoves = 40
	// A move may always take one part in leastShare of the main time, so that it is
	// not played blind. Over the longest game that comes to under 3 s of a minute.
	leastShare = 3000
	// leastBudget is the shortest Hard, which even an empty clock gets.
	leastBudget = time.Millisecond
)

// Budget shares out the player's time, given that each move loses the overhead to
// the pipe or the network. With an overhead of 200 ms, a clock of a minute or more
// lasts 256 moves that each take Hard and the overhead.
//
// The overhead of 256 moves, or of MovesToGo, is first set aside from the main
// time, as far as the increment or the byoyomi does not cover it. So is one
// increment with its overhead, since some interfaces add it only after the move.
//
// A move's share is a fortieth of the rest, or more with few MovesToGo. Hard is
// twice the share, plus the byoyomi and what the overhead leaves of the increment.
// Soft is half of the share and the increment, as an iteration takes about as long
// as all before it, plus the whole byoyomi, which cannot be saved. Both leave this
// move's overhead, or half of what is available if that is less.
func (c Clock) Budget(player shogi.Color, overhead time.Duration) Budget {
	return c.budget(player, overhead, overhead, 0)
}

// budget keeps the overhead back from this move, and the lag from each to come.
func (c Clock) budget(player shogi.Color, overhead, lag time.Duration, hardShares int) Budget {
	main, increment, byoyomi := max(c.Time[player&1], 0), c.Increment[player&1], c.Byoyomi
	overhead, lag = max(overhead, 0), max(lag, 0)
	toCome, sharing := longestGame, sharingMoves
	if c.MovesToGo > 0 {
		toCome, sharing = min(c.MovesToGo, toCome), min(c.MovesToGo, sharing-1)+1
	}
	free := main
	// Only half of a short byoyomi is kept back. If that is less than the lag, the
	// game has to be played in the main time.
	if byoyomi < 2*lag {
		free = max(main-time.Duration(toCome)*max(lag+leastBudget-increment, 0), 0)
		if main > lag {
			byoyomi = 0
		}
	}
	if increment > 0 {
		free -= increment + overhead
	}
	gain := max(increment-lag, 0)
	share := max(free/time.Duration(sharing), (main/leastShare-gain)/2, 0)
	available := c.Available(player)
	available -= min(overhead, available/2)
	// More shares than two must leave every move to come its least part.
	spare := max(free-main/leastShare*longestGame, 0)
	most := max(2*share, spare/sharingMoves*time.Duration(min(hardShares, sharingMoves/2)))
	hard := max(min(most+gain+byoyomi, available), leastBudget)
	return Budget{Soft: min((share+increment)/2+byoyomi, hard), Hard: hard}
}
