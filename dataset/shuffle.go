package dataset

import (
	"context"
	"encoding/binary"
	"io"

	"github.com/idaten-go/shogi/dataset/internal/sorter"
)

// Shuffle writes the records in a random order. Self-play games stay whole.
func (s *Source) Shuffle(ctx context.Context, w io.Writer, seed uint64) (Counts, error) {
	out, err := s.output(w)
	if err != nil {
		return Counts{}, err
	}
	byChance := sorter.New(s.Scratch, s.memory())
	defer byChance.Close()
	var text []byte // eight random bytes, then the item
	var n int64
	err = s.read(ctx, s.Inputs, func(it *item) (err error) {
		n++
		if text, err = it.appendBytes(binary.BigEndian.AppendUint64(text[:0], mix(mix(seed)^mix(uint64(n))))); err != nil {
			return err
		}
		return byChance.Add(text)
	})
	if err == nil {
		err = s.drain(ctx, byChance, "write", n, func(text []byte) error { return out.add(text[8:]) })
	}
	if err != nil {
		return Counts{}, err
	}
	return Counts{Written: n}, out.finish()
}
