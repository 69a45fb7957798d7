package book

import (
	"context"
	"fmt"

	"github.com/idaten-go/shogi/position"
)

// The order of a large book is checked in this many windows of this size, which
// include its start and its end.
const (
	windows    = 128
	windowSize = 128 << 10
)

// looksSorted reports whether the positions in each window, and the windows
// themselves, are in order, and written as [text.search] will ask for them.
func (t text) looksSorted(ctx context.Context) (bool, error) {
	var previous []byte
	end := int64(0) // of the last window
	for i := range int64(windows) {
		start := max((t.size-windowSize)*i/(windows-1), end)
		end = min(start+windowSize, t.size)
		s := t.scan(start, passSize)
		for first := true; s.Scan() && s.offset < end; {
			if !s.atPosition() {
				if previous == nil {
					return false, nil // no book at all, as reading it through will explain
				}
				continue
			}
			key, _ := s.key()
			if key < string(previous) || first && !isCanonical(key) {
				return false, nil
			}
			previous, first = append(previous[:0], key...), false
		}
		if s.err != nil {
			return false, s.err
		}
	}
	return true, ctx.Err()
}

func isCanonical(key string) bool {
	pos, err := position.Parse(key)
	return err == nil && keyOf(pos) == key
}

// search finds the entries of a key in a sorted book, by halving the range of
// bytes in which the first of them can start.
func (t text) search(want string) (entries []entry, err error) {
	var below, above []byte // the nearest keys seen on either side
	low, high := int64(0), t.size
	for high-low > entrySize {
		middle := low + (high-low)/2
		s := t.scan(middle, entrySize)
		if !s.nextPosition() || s.offset >= high {
			if s.err != nil {
				return nil, s.err
			}
			high = middle
			continue
		}
		switch key, _ := s.key(); {
		case key < string(below) || above != nil && key > string(above):
			return nil, fmt.Errorf("the book is too large to search unsorted, and the position at byte %d or one near it is out of order", s.offset)
		case key < want:
			low, below = s.offset+1, append(below[:0], key...)
		default:
			high, above = middle, append(above[:0], key...)
		}
	}
	s := t.scan(low, entrySize)
	for s.nextPosition() {
		key, number := s.key()
		if key > want {
			break
		}
		if key == want {
			entries = append(entries, entry{s.offset, number})
		}
	}
	return entries, s.err
}
