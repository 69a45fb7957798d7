package samples

import (
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// Item is one valid record or game. Its input's format says which field holds it.
type Item struct {
	Input *Input
	// Number counts the input's records or games from 1.
	Number int64
	// Start and End are its offsets in a file that is not Text. After an invalid
	// game, Start may be earlier than the item.
	Start, End int64

	Record record.Record
	HCPE3  record.HCPE3Game
	SAZ2   record.SAZ2Game
	Game   *game.Game

	data           []byte // a record's bytes
	textInput      *Input // that of the last game
	listsPositions bool   // whether that input does
	pos            position.Position
	sample         Sample
	repeats        repeats
}

// Sample is what is known of one position. Its move may be special, and then has no label.
type Sample struct {
	record.Record
	// Value is the expected result, from 0 to 1.
	Value float32
	// Visits is empty unless the sample is from a search.
	Visits []Visits
	// A game may lack either, which is then 0.
	HasScore, HasResult bool
	// Ply is the number of moves before it in its game.
	Ply int
}

// Visits is how often a search visited a move.
type Visits struct {
	Move  shogi.Move
	Count uint32
}

// FromRecord makes s the sample of a record.
func (s *Sample) FromRecord(rec record.Record) {
	*s = Sample{rec, policy.Value(rec.Score), s.Visits[:0], true, true, 0}
}

// SetGame makes the item the next game of in, which is Text.
func (it *Item) SetGame(in *Input, g *game.Game) {
	if it.Input, it.Game = in, g; it.textInput != in {
		it.textInput, it.listsPositions = in, in.ListsPositions && len(g.Root.Next) == 0
	}
}

// AppendBytes appends the item as its file has it. The input must not be Text.
func (it *Item) AppendBytes(dst []byte) ([]byte, error) {
	switch it.Input.Format {
	case HCPE3:
		return it.HCPE3.AppendBinary(dst)
	case SAZ2:
		return it.SAZ2.AppendBinary(dst)
	default:
		return append(dst, it.data...), nil
	}
}

// A Visitor takes a sample and its position, which it must not change or keep.
type Visitor func(*position.Position, *Sample) error

// Samples hands visit the item's samples in order, until it returns an error.
func (it *Item) Samples(visit Visitor) error {
	switch it.Input.Format {
	case Text:
		return it.gameSamples(visit)
	case HCPE3:
		return it.hcpe3Samples(visit)
	case SAZ2:
		return it.saz2Samples(visit)
	default:
		it.sample.FromRecord(it.Record)
		return visit(&it.pos, &it.sample)
	}
}

// Count returns the number of samples.
func (it *Item) Count() (n int64) {
	switch it.Input.Format {
	case HCPE, PSV:
		return 1
	case SAZ2:
		return int64(len(it.SAZ2.Positions))
	}
	_ = it.Samples(func(*position.Position, *Sample) error { n++; return nil }) // fails only if the visitor does
	return n
}

// forMover turns Black's result or score into the mover's, or back.
func forMover[T record.Result | int](v T, pos *position.Position) T {
	if pos.Turn() == shogi.White {
		return -v
	}
	return v
}

func (it *Item) advance(m shogi.Move) {
	if !m.IsSpecial() {
		it.pos.Do(m)
	}
}

// hcpe3Samples are dlshogi's: none for a move without candidates, or that repeats.
func (it *Item) hcpe3Samples(visit Visitor) error {
	g, pos, s := &it.HCPE3, &it.pos, &it.sample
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
			s.FromRecord(record.Record{Move: m.Move, Score: m.Score, Result: forMover(g.Result, pos), Flags: g.Flags})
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

// saz2Samples takes each value from the search's WDL, and the score from that.
func (it *Item) saz2Samples(visit Visitor) error {
	g, pos, s := &it.SAZ2, &it.pos, &it.sample
	if err := record.PSV.Unpack(&g.Start, pos); err != nil {
		return err
	}
	outcome := saz2Outcome(g)
	result, known := g.Result.ForBlack()
	for ply := range g.Positions {
		p := &g.Positions[ply]
		value := (float32(p.Root.Win) + float32(p.Root.Draw)/2) / math.MaxUint16
		rec := record.Record{Move: p.Move, Score: policy.Score(value), Result: forMover(result, pos), Flags: flagsOf(outcome.Ending)}
		*s = Sample{rec, value, s.Visits[:0], true, known, ply}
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
func (it *Item) gameSamples(visit Visitor) error {
	g, pos, s := it.Game, &it.pos, &it.sample
	if err := it.rewind(); err != nil {
		return err
	}
	if it.listsPositions && len(g.Root.Next) == 0 {
		s.FromRecord(record.Record{})
		s.HasScore, s.HasResult = false, false
		return visit(pos, s)
	}
	outcome := g.Outcome()
	for ply, node := range g.MainLine() {
		rec := record.Record{Move: node.Move, Result: forMover(resultOf(outcome.Winner), pos), Flags: flagsOf(outcome.Ending)}
		if node.HasScore {
			rec.Score = int16(forMover(min(max(node.Score, -math.MaxInt16), math.MaxInt16), pos))
		}
		s.FromRecord(rec)
		s.HasScore, s.HasResult, s.Ply = node.HasScore, outcome.Winner != game.UnknownWinner, ply
		if err := visit(pos, s); err != nil {
			return err
		}
		pos.Do(node.Move)
	}
	return nil
}

// rewind makes it.pos the start of it.Game.
func (it *Item) rewind() error {
	start := it.Game.Start
	if start == nil {
		start = position.Start()
	}
	setup := start.Setup()
	return it.pos.Reset(&setup)
}
