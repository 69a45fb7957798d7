package dataset

import (
	"context"
	"encoding/binary"

	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/position"
)

// Duplicates says which items Dedup leaves out.
type Duplicates struct {
	// Whole compares all of a record or a game. Otherwise two records are the same if
	// their positions are, and two games if their starts and moves are.
	Whole bool
	// Exclude is files whose items count as seen already.
	Exclude []samples.Input
}

// identify appends to dst, which it also uses as scratch, the identity of item.
func (d Duplicates) identify(dst []byte, item *samples.Item) (_ []byte, err error) {
	start := len(dst)
	switch {
	case d.Whole:
		dst, err = item.AppendBytes(dst)
	case item.Input.Format.HasVisits():
		g := item.AsGame()
		dst = appendPosition(dst, g.Start)
		for _, node := range g.MainLine() {
			dst = binary.LittleEndian.AppendUint16(dst, uint16(node.Move))
		}
	default:
		err = item.Samples(func(pos *position.Position, _ *samples.Sample) error {
			dst = appendPosition(dst, pos)
			return nil
		})
	}
	id := identityOf(dst[start:])
	return append(dst[:start], id[:]...), err
}

// Dedup writes the first of each kind of item, in the input's order, and returns
// how many it read. One sort brings the items of a kind together, and another
// puts those that stay back in order.
func (j *Job) Dedup(ctx context.Context, d Duplicates, out *Output) (read int64, err error) {
	byIdentity, byNumber := newSorter(j.Scratch, j.Memory/2), newSorter(j.Scratch, j.Memory/2)
	defer byIdentity.close()
	defer byNumber.close()

	// A string is the identity, the number and, unless it is excluded, the item.
	var text []byte
	var number int64
	add := func(inputs []samples.Input, withItem bool) error {
		return j.Reader.Read(ctx, inputs, func(item *samples.Item) (err error) {
			if text, err = d.identify(text[:0], item); err != nil {
				return err
			}
			text, number = binary.BigEndian.AppendUint64(text, uint64(number)), number+1
			if withItem {
				read++
				if text, err = item.AppendBytes(text); err != nil {
					return err
				}
			}
			return byIdentity.add(text)
		})
	}
	if err := add(d.Exclude, false); err != nil {
		return 0, err
	}
	if err := add(j.Inputs, true); err != nil {
		return 0, err
	}

	// Deal by the highest byte of the number that is not always 0.
	for byNumber.depth = numberSize - 1; number>>(8*(numberSize-byNumber.depth)) != 0; {
		byNumber.depth--
	}
	var kept int64
	err = j.drainFirsts(ctx, byIdentity, number, func(rest []byte) error {
		if len(rest) == numberSize {
			return nil
		}
		kept++
		return byNumber.add(rest)
	})
	if err != nil {
		return 0, err
	}
	return read, j.drain(ctx, byNumber, "write", kept, func(text []byte) error { return out.add(text[numberSize:]) })
}

// drainFirsts takes strings that start with an identity, and hands visit the rest of the first with each.
func (j *Job) drainFirsts(ctx context.Context, s *sorter, total int64, visit func(rest []byte) error) error {
	var last identity
	started := false
	return j.drain(ctx, s, "compare", total, func(text []byte) error {
		if started && identity(text) == last {
			return nil
		}
		last, started = identity(text), true
		return visit(text[len(last):])
	})
}
