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
	buffer := make([]byte, 16<<10)
	end := int64(0) // of the last window
	for i := range int64(windows) {
		start := max((t.size-windowSize)*i/(windows-1), end)
		end = min(start+windowSize, t.size)
		s := t.scan(start, buffer)
		for first := true; s.Scan() && s.offset < end; {
			if !s.atPosition() {
				if previous == nil {
					return false, nil // no book at all, as reading it through will explain
				}
				continue
			}
			key, _ := s.key()
			if string(key) < string(previous) || first && !isCanonical(string(key)) {
				return false, nil
			}
			previous, first = append(previous[:0], key...), false
		}
		if s.Err() != nil {
			return false, s.Err()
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
	buffer := make([]byte, readSize)
	var below, above []byte // the nearest keys seen on either side
	low, high := int64(0), t.size
	for high-low > readSize {
		middle := low + (high-low)/2
		s := t.scan(middle, buffer)
		if !s.nextPosition() || s.offset >= high {
			if s.Err() != nil {
				return nil, s.Err()
			}
			high = middle
			continue
		}
		switch key, _ := s.key(); {
		case string(key) < string(below) || above != nil && string(key) > string(above):
			return nil, fmt.Errorf("the book is too large to search unsorted, and the position at byte %d or one near it is out of order", s.offset)
		case string(key) < want:
			low, below = s.next, append(below[:0], key...)
		default:
			high, above = middle, append(above[:0], key...)
		}
	}
	s := t.scan(low, buffer)
	for s.nextPosition() {
		key, number := s.key()
		if string(key) > want {
			break
		}
		if string(key) == want {
			entries = append(entries, entry{s.offset, number})
		}
	}
	return entries, s.Err()
}
