package movegen

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// AnyMove is either width of move.
type AnyMove interface{ shogi.Move | shogi.Move32 }

// ListCapacity is the most moves that a list ever holds, in any mode, and so the
// length for an array of their scores.
const ListCapacity = board.MaxMoves

// ListOf holds the moves of one position. Its capacity is fixed and is enough
// for any position. The zero value is empty; reuse one, such as one for each ply.
type ListOf[M AnyMove] struct {
	n     int
	moves [board.Capacity]M
}

// List is what [Generate] fills.
type List = ListOf[shogi.Move]

// List32 is what [Generate32] fills.
type List32 = ListOf[shogi.Move32]

// Len is the number of moves.
func (l *ListOf[M]) Len() int { return l.n }

// Moves is the moves, in the list's own memory: the caller may reorder them,
// and they last until the list next changes.
func (l *ListOf[M]) Moves() []M { return l.moves[:l.n:l.n] }

// At is move i. Like indexing a slice, it panics if i is out of range.
func (l *ListOf[M]) At(i int) M { return l.Moves()[i] }

// Index is where m is in the list, or -1.
func (l *ListOf[M]) Index(m M) int { return slices.Index(l.Moves(), m) }

// Contains reports whether m is in the list.
func (l *ListOf[M]) Contains(m M) bool { return l.Index(m) >= 0 }

// Filter keeps the moves for which keep returns true, in their order.
func (l *ListOf[M]) Filter(keep func(M) bool) {
	n := 0
	for _, m := range l.Moves() {
		if keep(m) {
			l.moves[n] = m
			n++
		}
	}
	l.n = n
}

// FilterUnordered is like Filter but fills each gap with the last move, which
// writes less when few moves go.
func (l *ListOf[M]) FilterUnordered(keep func(M) bool) {
	n := l.n
	for i := 0; i < n; {
		if keep(l.moves[i]) {
			i++
		} else {
			n--
			l.moves[i] = l.moves[n]
		}
	}
	l.n = n
}
