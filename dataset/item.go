package dataset

import (
	"fmt"
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// An item is one valid record or game. Its input's format says which field holds it.
type item struct {
	in *Input
	// number counts the input's records or games from 1.
	number int64
	// start and end are its offsets in a file that is not Text. After an invalid
	// game, start may be earlier than the item.
	start, end int64
	line       int // where it starts in Text

	record record.Record
	hcpe3  record.HCPE3Game
	saz2   record.SAZ2Game
	game   *game.Game

	data           []byte // a record's bytes
	listsPositions bool   // whether the input does
	pos            position.Position
	sample         Sample
	repeats        repeats
}

// Sample is what is known of one position. Its move may be special, and then has no label.
type Sample struct {
	record.Record
	// HasScore and HasResult are false for what the input does not tell, which is then 0.
	HasScore, HasResult bool
	// Value is the expected result, from 0 to 1.
	Value float32
	// Weight is how much the sample counts in training. Only in SAZ2 is it other than 1.
	Weight float32
	// Visits is empty unless the sample is from a search.
	Visits []Visits

	// Input is where the sample is from, and Number counts its records or games from 1.
	Input  *Input
	Number int64
	// Ply is the number of moves before it in its game.
	Ply int
}

// Visits is how often a search visited a move.
type Visits struct {
	Move  shogi.Move
	Count uint32
}

// fromRecord makes s the sample of a record.
func (s *Sample) fromRecord(rec record.Record) {
	s.Record, s.HasScore, s.HasResult = rec, true, true
	s.Value, s.Weight, s.Visits, s.Ply = policy.Value(rec.Score), 1, s.Visits[:0], 0
}

// place names the item in a message.
func (it *item) place() string {
	if it.in.Format == Text {
		return fmt.Sprint("line ", it.line)
	}
	return fmt.Sprint(it.in.Format.Unit(), " ", it.number)
}

// appendBytes appends the item as its file has it. The input must not be Text.
func (it *item) appendBytes(dst []byte) ([]byte, error) {
	switch it.in.Format {
	case HCPE3:
		return it.hcpe3.AppendBinary(dst)
	case SAZ2:
		return it.saz2.AppendBinary(dst)
	default:
		return append(dst, it.data...), nil
	}
}

// A visitor takes a sample and its position, which it must not change or keep.
type visitor = func(*position.Position, *Sample) error

// samples hands visit the item's samples in order, until it returns an error.
func (it *item) samples(visit visitor) error {
	it.sample.Input, it.sample.Number = it.in, it.number
	switch it.in.Format {
	case Text:
		return it.gameSamples(visit)
	case HCPE3:
		return it.hcpe3Samples(visit)
	case SAZ2:
		return it.saz2Positions(func(pos *position.Position, s *Sample) error {
			if s.Weight == 0 {
				return nil
			}
			return visit(pos, s)
		})
	default:
		it.sample.fromRecord(it.record)
		return visit(&it.pos, &it.sample)
	}
}

// count returns the number of samples in an item that is not Text, and whether they have a result.
func (it *item) count() (n int64, hasResult bool) {
	switch it.in.Format {
	case HCPE3:
		_ = it.samples(func(*position.Position, *Sample) error { n++; return nil }) // fails only if the visitor does
		return n, true
	case SAZ2:
		for i := range it.saz2.Positions {
			count(&n, it.saz2.Positions[i].Weight != 0)
		}
		_, hasResult = it.saz2.Result.ForBlack()
		return n, hasResult
	}
	return 1, true
}

// forMover turns Black's result or score into the mover's, or back.
func forMover[T record.Result | int](v T, pos *position.Position) T {
	if pos.Turn() == shogi.White {
		return -v
	}
	return v
}

func (it *item) advance(m shogi.Move) {
	if !m.IsSpecial() {
		it.pos.Do(m)
	}
}

// hcpe3Samples are dlshogi's: none for a move without candidates, or that repeats.
func (it *item) hcpe3Samples(visit visitor) error {
	g, pos, s := &it.hcpe3, &it.pos, &it.sample
	if err := record.HCPE.Unpack(&g.Start, pos); err != nil {
		return err
	}
	it.repeats.start(pos)
	for ply, m := range g.Moves {
		repeats := false
		if !m.Move.IsSpecial() {
			pos.Do(m.Move)
			repeats = it.repeats.add(pos)
			pos.Undo()
		}
		if len(m.Candidates) > 0 && !repeats {
			s.fromRecord(record.Record{Move: m.Move, Score: m.Score, Result: forMover(g.Result, pos), Flags: g.Flags})
			s.Ply = ply
			for _, c := range m.Candidates {
				s.Visits = append(s.Visits, Visits{c.Move, uint32(c.Visits)})
			}
			if err := visit(pos, s); err != nil {
				return err
			}
		}
		it.advance(m.Move)
	}
	return nil
}

// saz2Positions includes those of weight 0, which are no samples. It takes each
// value from the search's WDL, and the score from that.
func (it *item) saz2Positions(visit visitor) error {
	g, pos, s := &it.saz2, &it.pos, &it.sample
	if err := record.PSV.Unpack(&g.Start, pos); err != nil {
		return err
	}
	outcome := saz2Outcome(g)
	result, known := g.Result.ForBlack()
	for ply := range g.Positions {
		p := &g.Positions[ply]
		value := (float32(p.Root.Win) + float32(p.Root.Draw)/2) / math.MaxUint16
		rec := record.Record{Move: p.Move, Score: policy.Score(value), Result: forMover(result, pos), Flags: record.FlagsOf(outcome.Ending)}
		s.Record, s.HasScore, s.HasResult = rec, true, known
		s.Value, s.Weight, s.Visits, s.Ply = value, float32(p.Weight)/1000, s.Visits[:0], ply
		for _, e := range p.Entries {
			s.Visits = append(s.Visits, Visits{e.Move, e.VisitsAfter})
		}
		if err := visit(pos, s); err != nil {
			return err
		}
		it.advance(p.Move)
	}
	return nil
}

// gameSamples gives one for each move of the main line.
func (it *item) gameSamples(visit visitor) error {
	g, pos, s := it.game, &it.pos, &it.sample
	if err := it.rewind(); err != nil {
		return err
	}
	if it.listsPositions && len(g.Root.Next) == 0 {
		s.fromRecord(record.Record{})
		s.HasScore, s.HasResult = false, false
		return visit(pos, s)
	}
	outcome := g.Outcome()
	for ply, node := range g.MainLine() {
		result, known := record.ResultOf(outcome, pos.Turn())
		rec := record.Record{Move: node.Move, Result: result, Flags: record.FlagsOf(outcome.Ending)}
		if node.HasScore {
			rec.Score = int16(forMover(min(max(node.Score, -math.MaxInt16), math.MaxInt16), pos))
		}
		s.fromRecord(rec)
		s.HasScore, s.HasResult, s.Ply = node.HasScore, known, ply
		if err := visit(pos, s); err != nil {
			return err
		}
		pos.Do(node.Move)
	}
	return nil
}

// rewind makes it.pos the start of it.game.
func (it *item) rewind() error {
	start := it.game.Start
	if start == nil {
		start = position.Start()
	}
	setup := start.Setup()
	return it.pos.Reset(&setup)
}
