package perft

import (
	"errors"
	"math/bits"
)

// ErrOverflow is what a count that does not fit 64 bits gives in place of a number.
var ErrOverflow = errors.New("the count does not fit in 64 bits")

// Counts is a number of move sequences and, with [Options.Stats], how many of
// them end in each kind of move.
type Counts struct {
	Nodes      uint64 `json:"nodes"`
	Captures   uint64 `json:"captures"`
	Promotions uint64 `json:"promotions"`
	// Checks includes the mates.
	Checks uint64 `json:"checks"`
	// Mates is the checks that leave no legal reply.
	Mates uint64 `json:"mates"`
}

// add adds times copies of o, and reports whether the sum fits. No other field
// exceeds Nodes, so only that one can be the first to overflow.
func (c *Counts) add(o *Counts, times uint64) bool {
	high, low := bits.Mul64(o.Nodes, times)
	var carry uint64
	c.Nodes, carry = bits.Add64(c.Nodes, low, 0)
	c.Captures += o.Captures * times
	c.Promotions += o.Promotions * times
	c.Checks += o.Checks * times
	c.Mates += o.Mates * times
	return high|carry == 0
}
