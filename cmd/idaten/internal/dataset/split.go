package dataset

import (
	"context"
	"math"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// The two sets.
const (
	Train = iota
	Test
)

// splitter lets a position itself decide its set, so that no memory is needed to keep the sets apart.
type splitter struct {
	seed uint64
	test float64
	out  [2]*Output
	// samples is the number in each set.
	samples [2]int64

	data    []byte
	pos     position.Position
	sampled []bool // by ply
}

// Split writes each record to one of two sets, with the chance test for Test.
// The sets share no position. It cuts a game wherever its next position belongs
// to the other set. It returns the number of samples in each.
func (j *Job) Split(ctx context.Context, seed uint64, test float64, out [2]*Output) ([2]int64, error) {
	s := &splitter{seed: mix(seed), test: test, out: out}
	err := j.read(ctx, func(item *samples.Item) error {
		if item.Input.Format.HasVisits() {
			return s.cut(item)
		}
		return item.Samples(func(pos *position.Position, _ *samples.Sample) (err error) {
			set := s.setOf(pos)
			s.samples[set]++
			if s.data, err = item.AppendBytes(s.data[:0]); err != nil {
				return err
			}
			return out[set].add(s.data)
		})
	})
	return s.samples, err
}

// setOf is the same for positions that a network sees alike: with the colours
// swapped, which gives the same planes, or mirrored, as training may do. It must
// never change, or a later split would put earlier test positions in training.
func (s *splitter) setOf(pos *position.Position) int {
	us := pos.Turn()
	hands := uint64(pos.Hand(us))<<32 | uint64(pos.Hand(us.Opponent()))
	var plain, mirrored uint64
	for sq := range pos.Occupied().Squares() {
		piece := uint64(pos.Piece(sq)) ^ uint64(us)<<4 // as if Black were to move
		if us == shogi.White {
			sq = sq.FlipSide()
		}
		plain, mirrored = plain+mix(piece<<8|uint64(sq)), mirrored+mix(piece<<8|uint64(sq.MirrorFile()))
	}
	if chance := mix(mix(min(plain, mirrored)^s.seed) ^ hands); math.Ldexp(float64(chance>>11), -53) < s.test {
		return Test
	}
	return Train
}

// cut writes each run of moves whose positions are in one set as a game of its own.
func (s *splitter) cut(item *samples.Item) error {
	codes, start, moves := item.Input.Format.Codes(), item.HCPE3.Start, len(item.HCPE3.Moves)
	moveAt := func(ply int) shogi.Move { return item.HCPE3.Moves[ply].Move }
	if item.Input.Format == samples.SAZ2 {
		start, moves = item.SAZ2.Start, len(item.SAZ2.Positions)
		moveAt = func(ply int) shogi.Move { return item.SAZ2.Positions[ply].Move }
	}
	s.sampled = slices.Grow(s.sampled[:0], moves)[:moves]
	clear(s.sampled)
	err := item.Samples(func(_ *position.Position, sample *samples.Sample) error {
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
		set := s.setOf(&s.pos)
		for start, _ = codes.Pack(&s.pos); to < moves && s.setOf(&s.pos) == set; to++ {
			if s.sampled[to] {
				s.samples[set]++
			}
			if m := moveAt(to); !m.IsSpecial() {
				s.pos.Do(m)
			}
		}
		if err := s.writeRun(item, start, from, to, s.out[set]); err != nil {
			return err
		}
	}
	return nil
}

func (s *splitter) writeRun(item *samples.Item, start record.Packed, from, to int, out *Output) (err error) {
	if item.Input.Format == samples.SAZ2 {
		g := item.SAZ2
		g.Start, g.Positions = start, g.Positions[from:to]
		s.data, err = g.AppendBinary(s.data[:0])
	} else {
		g := item.HCPE3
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
