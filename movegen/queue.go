package movegen

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/scan"
)

// MaxQueueScore bounds the scores of a [Queue], either way.
const MaxQueueScore = 1<<20 - 1

// A Queue hands out moves by their scores, the highest first, and equal ones in the
// order in which they came. It sorts nothing: each Pop scans the scores with vector
// instructions, which suits a search, since most nodes want few of their moves.
//
// The zero value is empty; reuse one, such as one for each ply.
type Queue struct {
	pushed, popped int
	// A key is a score made positive, above the move's place counted backwards. So
	// the greatest key says where it is. A place without a move has 0.
	keys  [(ListCapacity + scan.Group - 1) / scan.Group * scan.Group]int32
	moves [ListCapacity]shogi.Move32
}

const (
	placeBits = 10
	placeMask = 1<<placeBits - 1

	_ uint = placeMask - ListCapacity // every place fits
)

// Reset empties the queue.
func (q *Queue) Reset() {
	clear(q.keys[:q.pushed])
	q.pushed, q.popped = 0, 0
}

// Len is the number of moves that wait.
func (q *Queue) Len() int { return q.pushed - q.popped }

// Push adds a move. A score beyond [MaxQueueScore] counts as that. It panics if
// [ListCapacity] moves have been added since the last Reset.
func (q *Queue) Push(m shogi.Move32, score int) {
	i := q.pushed
	q.moves[i] = m
	if uint(score+MaxQueueScore) > 2*MaxQueueScore { // a branch that is never taken costs less than a clamp
		score = min(max(score, -MaxQueueScore), MaxQueueScore)
	}
	q.keys[i] = int32((score+MaxQueueScore+1)<<placeBits + placeMask - i)
	q.pushed = i + 1
}

// Pop takes out the best move, with its score. An empty queue gives 0 for both.
func (q *Queue) Pop() (m shogi.Move32, score int) {
	if q.Len() == 0 {
		return 0, 0
	}
	key := int(scan.Greatest(q.keys[:(uint(q.pushed)+scan.Group-1)/scan.Group*scan.Group]))
	i := placeMask - key&placeMask
	q.keys[i] = 0
	q.popped++
	return q.moves[i], key>>placeBits - MaxQueueScore - 1
}
