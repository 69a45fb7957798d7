package dataset

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// gameOrder finds where one game ends and the next begins in records, which do not say.
//
// A game's records need not all be there: moves without a score are left out. They
// may also run backwards, as some generators write them. Cutting a game in two would
// leak it, while taking two games for one does no harm. So it cuts only on evidence:
// another winner, or a jump back towards the opening.
type gameOrder struct {
	last      moment
	hasLast   bool
	backwards bool
	records   int64
	pos       position.Position // for noteBreak

	// Of the pairs of neighbours in this file, near counts those that are plainly of one
	// game, and far the others. In a shuffled file nearly all are far.
	in        *Input
	near, far int64
	// doubt is by how many the far ones have lately outnumbered the near ones.
	doubt int
	// leftAt has the keys of the positions where the records broke off, and resumed counts
	// how often they went on from one later. In a file shuffled in blocks, they often do.
	leftAt  map[uint64]bool
	resumed int
}

const (
	// nearSquares is how many squares four moves can change.
	nearSquares = 8
	// maxDoubt finds a shuffled part in a file that is otherwise in order.
	maxDoubt = 32
	// firstRecords are never cut apart, as it may not show yet which way they run.
	firstRecords = 16
	// maxBreaks bounds the memory of leftAt. The first so many are sample enough.
	maxBreaks = 1 << 14
)

// A moment is a record, as far as it tells its game.
type moment struct {
	position.Setup
	move     shogi.Move
	forBlack record.Result
}

// distance is the number of squares that differ.
func (m *moment) distance(other *position.Setup) (n int) {
	for sq := range m.Squares {
		if m.Squares[sq] != other.Squares[sq] {
			n++
		}
	}
	return n
}

// leadsTo reports whether m's move gives the board of next.
func (m *moment) leadsTo(next *moment) bool {
	if m.move.IsSpecial() || m.Turn == next.Turn {
		return false
	}
	after, arrived := m.Squares, next.Squares[m.move.To()]
	if after[m.move.To()] = arrived; !m.move.IsDrop() {
		after[m.move.From()] = shogi.NoPiece
	}
	return arrived != shogi.NoPiece && arrived.Color() == m.Turn && after == next.Squares
}

// startsGame takes each item in turn. A self-play game of one move is what Convert
// makes of a record, and is taken as one.
func (o *gameOrder) startsGame(it *item) (bool, error) {
	if it.in != o.in {
		if err := o.endFile(); err != nil {
			return false, err
		}
		o.in, o.near, o.far = it.in, 0, 0
	}
	last, hadLast := o.last, o.hasLast
	switch format := it.in.Format; {
	case format.size() != 0:
		o.note(&it.pos, &it.record)
	case format == HCPE3 && len(it.hcpe3.Moves) == 1:
		_ = record.HCPE.Unpack(&it.hcpe3.Start, &it.pos) // the reader has checked it
		o.note(&it.pos, &record.Record{Move: it.hcpe3.Moves[0].Move, Result: forMover(it.hcpe3.Result, &it.pos)})
	default: // a whole game, which also vouches for a rare one of one move
		o.hasLast = false
	}
	if whole := !hadLast || !o.hasLast; whole || o.areNear(&last, &o.last) {
		o.near, o.doubt = o.near+1, max(o.doubt-1, 0)
		return whole, nil
	}
	if o.far, o.doubt = o.far+1, o.doubt+1; o.doubt > maxDoubt {
		return false, o.in.name(ErrGameOrder)
	}
	earlier, later := &last, &o.last
	if o.backwards {
		earlier, later = later, earlier
	}
	o.noteBreak(earlier, later)
	return o.records > firstRecords && !mayFollow(earlier, later), nil
}

func (o *gameOrder) note(pos *position.Position, rec *record.Record) {
	o.records++
	o.last, o.hasLast = moment{pos.Setup(), rec.Move, forMover(rec.Result, pos)}, true
}

// noteBreak takes two neighbours that are far apart.
func (o *gameOrder) noteBreak(end, start *moment) {
	_ = o.pos.Reset(&start.Setup) // the reader has checked both
	if key := o.pos.Key(); o.leftAt[key] {
		o.leftAt[key], o.resumed = false, o.resumed+1
	}
	if _ = o.pos.Reset(&end.Setup); len(o.leftAt) < maxBreaks && !end.move.IsSpecial() {
		o.pos.Do(end.move)
		o.leftAt[o.pos.Key()] = true
	}
}

// areNear reports whether two records are a few moves apart, and notes which way the file runs.
func (o *gameOrder) areNear(a, b *moment) bool {
	switch {
	case a.leadsTo(b):
		o.backwards = false
	case b.leadsTo(a):
		o.backwards = true
	default:
		return a.forBlack == b.forBlack && a.distance(&b.Setup) <= nearSquares
	}
	return true
}

// mayFollow reports whether later can come many moves after earlier in one game. In a
// game the board drifts away from the start position, so it cannot if at least half of
// the way from one to the other leads back there.
func mayFollow(earlier, later *moment) bool {
	start := position.Start().Setup()
	back := earlier.distance(&start) - later.distance(&start)
	return earlier.forBlack == later.forBlack && earlier.MoveNumber <= later.MoveNumber && 2*back < earlier.distance(&later.Setup)
}

// endFile refuses a file that was too short for doubt to build up, or whose games lie
// in scattered pieces.
func (o *gameOrder) endFile() error {
	scattered := o.resumed > 2+len(o.leftAt)/16 // a few games begin where others end by chance
	if o.far > max(o.near, 1) || scattered {    // its first record may be far from the last file's
		return o.in.name(ErrGameOrder)
	}
	return nil
}
