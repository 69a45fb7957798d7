package dataset

import (
	"context"
	"encoding/binary"
	"io"

	"github.com/idaten-go/shogi/position"
)

// DedupOptions says what [Source.Dedup] leaves out.
type DedupOptions struct {
	// ByPosition takes two records for the same if their positions are, and two games if
	// their starts and moves are. That loses which other moves were played there, and
	// who won. Without it, they must be the same in every byte.
	ByPosition bool
	// Exclude is files in any format. No sample is left of a position that they have a
	// sample of, nor of its mirror image or the same with the colours swapped.
	Exclude []Input
}

// Dedup writes the first of each kind of record or game, in the inputs' order. A
// self-play game stays whole: a move that is excluded loses its candidates in HCPE3,
// and its weight in SAZ2. Only a game that loses all its samples is left out.
func (s *Source) Dedup(ctx context.Context, w io.Writer, o DedupOptions) (Counts, error) {
	out, err := s.output(w)
	if err != nil {
		return Counts{}, err
	}
	v, err := newSieve(s, out)
	if err != nil {
		return Counts{}, err
	}
	defer v.close()
	bar := func(pos *position.Position, _ *Sample) error { return v.bar(likenessOf(pos)) }
	if err := s.read(ctx, o.Exclude, func(it *item) error { return it.samples(bar) }); err != nil {
		return Counts{}, err
	}
	var data, moves []byte
	var marks []mark
	err = s.read(ctx, s.Inputs, func(it *item) (err error) {
		if data, err = it.appendBytes(data[:0]); err != nil {
			return err
		}
		compared := data
		if o.ByPosition {
			moves = it.appendStartAndMoves(moves[:0])
			compared = moves
		}
		if err := v.identify(identityOf(compared)); err != nil {
			return err
		}
		if len(o.Exclude) > 0 {
			marks = it.appendMarks(marks[:0])
		}
		return v.hold(data, marks)
	})
	if err == nil {
		err = v.finish(ctx)
	}
	return v.Counts, err
}

// appendStartAndMoves appends a record's position, or a game's start and moves.
func (it *item) appendStartAndMoves(dst []byte) []byte {
	if !it.in.Format.IsSelfPlay() {
		return appendPosition(dst, &it.pos)
	}
	g := it.asGame()
	dst = appendPosition(dst, g.Start)
	for _, node := range g.MainLine() {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(node.Move))
	}
	return dst
}

// appendMarks appends one for each sample.
func (it *item) appendMarks(dst []mark) []mark {
	if it.in.Format.size() != 0 {
		return append(dst, mark{likenessOf(&it.pos), 0})
	}
	_ = it.samples(func(pos *position.Position, s *Sample) error { // fails only if the visitor does
		dst = append(dst, mark{likenessOf(pos), s.Ply})
		return nil
	})
	return dst
}
