package book

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/idaten-go/shogi/position"
)

// index lists the entries of a book by their positions' keys.
type index []place

type place struct {
	key    uint64
	offset int64
}

func comparePlaces(a, b place) int {
	return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.offset, b.offset))
}

// index reads the whole book, and refuses it at the first line that is faulty.
func (t text) index(ctx context.Context) (index, error) {
	places := index{}
	s := t.scan(0, passSize)
	for s.Scan() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		var err error
		switch {
		case s.atPosition():
			var pos *position.Position
			if pos, err = s.position(); err == nil {
				places = append(places, place{pos.Key(), s.offset})
			}
		case len(places) == 0:
			err = fmt.Errorf(`not a book in YaneuraOu's .db format: want "sfen" and a position, not %.32q`, s.line)
		default:
			_, err = parseMove(s.line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", s.lines.Number, err)
		}
	}
	slices.SortFunc(places, comparePlaces)
	return places, s.err
}

// position reads the line that starts an entry.
func (s *scanner) position() (*position.Position, error) {
	pos, err := position.Parse(s.line)
	if err == nil && pos.Ply() > 0 {
		err = errors.New("a book's position is an SFEN, with no moves after it")
	}
	return pos, err
}

// find returns the entries of pos.
func (x index) find(t text, pos *position.Position) (entries []entry, err error) {
	i, _ := slices.BinarySearchFunc(x, place{key: pos.Key()}, comparePlaces)
	for ; i < len(x) && x[i].key == pos.Key(); i++ {
		s := t.scan(x[i].offset, entrySize)
		if !s.nextPosition() {
			return nil, cmp.Or(s.err, errors.New("the book has changed since it was opened"))
		}
		stored, err := s.position()
		if err != nil {
			return nil, err
		}
		if keyOf(stored) == keyOf(pos) { // two positions can have one key
			_, number := s.key()
			entries = append(entries, entry{s.offset, number})
		}
	}
	return entries, nil
}
