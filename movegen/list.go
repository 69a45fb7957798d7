package movegen

import (
	"slices"
	"unsafe"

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
	n int
	// start is where in moves the list begins. See [ListOf.room].
	start uint8
	_     [7]byte // keeps moves aligned to a word
	moves [headroom + board.Capacity]M
}

const (
	// pageSize is the smallest page of memory.
	pageSize = 4096
	// headroom is how many moves of a list are sure to lie on one page. Few positions have more.
	headroom = 256
)

// room is where a kernel is to write the list. Kernels store up to sixteen moves at a
// time, and such a store is very slow if it crosses into another page: listing then
// takes up to half as long again. So a list that lies at the end of a page starts on the next.
func (l *ListOf[M]) room() *[board.Capacity]M {
	first, size := unsafe.Pointer(&l.moves), unsafe.Sizeof(l.moves[0])
	l.start = 0
	if at := uintptr(first) % pageSize; at > pageSize-headroom*size {
		l.start, first = uint8((pageSize-at)/size), unsafe.Add(first, pageSize-at)
	}
	return (*[board.Capacity]M)(first)
}

// List is what [Generate] fills.
type List = ListOf[shogi.Move]

// List32 is what [Generate32] fills.
type List32 = ListOf[shogi.Move32]

// Len is the number of moves.
func (l *ListOf[M]) Len() int { return l.n }

// Moves is the moves, in the list's own memory: the caller may reorder them,
// and they last until the list next changes.
func (l *ListOf[M]) Moves() []M { return l.moves[l.start:][:l.n:l.n] }

// At is move i. Like indexing a slice, it panics if i is out of range.
func (l *ListOf[M]) At(i int) M { return l.Moves()[i] }

// Index is where m is in the list, or -1.
func (l *ListOf[M]) Index(m M) int { return slices.Index(l.Moves(), m) }

// Contains reports whether m is in the list.
func (l *ListOf[M]) Contains(m M) bool { return l.Index(m) >= 0 }

// Filter keeps the moves for which keep returns true, in their order.
func (l *ListOf[M]) Filter(keep func(M) bool) {
	moves, n := l.Moves(), 0
	for _, m := range moves {
		if keep(m) {
			moves[n] = m
			n++
		}
	}
	l.n = n
}

// FilterUnordered is like Filter but fills each gap with the last move, which
// writes less when few moves go.
func (l *ListOf[M]) FilterUnordered(keep func(M) bool) {
	moves, n := l.Moves(), l.n
	for i := 0; i < n; {
		if keep(moves[i]) {
			i++
		} else {
			n--
			moves[i] = moves[n]
		}
	}
	l.n = n
}
