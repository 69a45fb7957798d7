package dataset

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// positionSplitter lets a position itself decide its set, so that no memory is needed to keep the sets apart.
type positionSplitter struct {
	*sets
	data    []byte
	pos     position.Position
	sampled []bool // by ply
}

func (s *positionSplitter) setAt(pos *position.Position) int {
	return s.setOf(likenessOf(pos).hash(s.seed))
}

func (s *positionSplitter) add(it *item) error {
	if it.in.Format.IsSelfPlay() {
		return s.cut(it)
	}
	set := s.setAt(&it.pos)
	s.samples[set]++
	return s.out[set].add(it.data)
}

// cut writes each run of moves whose positions are in one set as a game of its own.
func (s *positionSplitter) cut(it *item) error {
	codes, start, moves := it.in.Format.codes(), it.hcpe3.Start, len(it.hcpe3.Moves)
	moveAt := func(ply int) shogi.Move { return it.hcpe3.Moves[ply].Move }
	if it.in.Format == SAZ2 {
		start, moves = it.saz2.Start, len(it.saz2.Positions)
		moveAt = func(ply int) shogi.Move { return it.saz2.Positions[ply].Move }
	}
	s.sampled = slices.Grow(s.sampled[:0], moves)[:moves]
	clear(s.sampled)
	err := it.samples(func(_ *position.Position, sample *Sample) error {
		s.sampled[sample.Ply] = true
		return nil
	})
	if err != nil {
		return err
	}
	if err := codes.Unpack(&start, &s.pos); err != nil {
		return err
	}
	for from, to := 0, 0; from < moves; from = to {
		set := s.setAt(&s.pos)
		for start, _ = codes.Pack(&s.pos); to < moves && s.setAt(&s.pos) == set; to++ {
			if s.sampled[to] {
				s.samples[set]++
			}
			if m := moveAt(to); !m.IsSpecial() {
				s.pos.Do(m)
			}
		}
		if err := s.writeRun(it, start, from, to, s.out[set]); err != nil {
			return err
		}
	}
	return nil
}

func (s *positionSplitter) writeRun(it *item, start record.Packed, from, to int, out *output) (err error) {
	if it.in.Format == SAZ2 {
		g := it.saz2
		g.Start, g.Positions = start, g.Positions[from:to]
		s.data, err = g.AppendBinary(s.data[:0])
	} else {
		g := it.hcpe3
		g.Start, g.Moves = start, slices.Clone(g.Moves[from:to])
		for i := range g.Moves {
			// A move that repeated the part cut off gave no sample, and must not start to.
			if !s.sampled[from+i] {
				g.Moves[i].Candidates = nil
			}
		}
		s.data, err = g.AppendBinary(s.data[:0])
	}
	if err != nil {
		return err
	}
	return out.add(s.data)
}
