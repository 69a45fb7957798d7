package movegen

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// slider is where the pieces of one type may land. It stays in memory, which
// leaves the registers to the loop.
type slider struct {
	plain, promoted board.Set
}

func (g *generator) aimSlider(t shogi.PieceType, target board.Set) {
	g.plain, g.promoted = target, target
	if g.checks != nil {
		g.aimChecks(t)
	}
}

func (g *generator) aimChecks(t shogi.PieceType) {
	g.plain, g.promoted = g.aim(t, g.plain), g.aim(t|board.Promoted, g.promoted)
}

// lanceSees reports whether one of lances attacks a square of target. In a set,
// a file's ranks are neighbouring bits, so adding a square to the empty squares
// carries along its file, towards rank i, up to the first piece.
func (g *generator) lanceSees(lances, target board.Set) bool {
	from, to := lances, target
	if g.us == shogi.Black { // whose lances look the other way
		from, to = target, lances
	}
	notRankA, notRankI := board.T.Forward[shogi.Black].PawnRanks, board.T.Forward[shogi.White].PawnRanks
	starts, empty := board.Set{Lo: from.Lo << 1, Hi: from.Hi << 1}.And(notRankA), notRankI.AndNot(g.occupied)
	carried := board.Set{Lo: starts.Lo&empty.Lo + empty.Lo, Hi: starts.Hi&empty.Hi + empty.Hi}
	return carried.Xor(empty).Or(starts).And(to).Any()
}

// lances adds the slides of lances. Like the other sliders, it makes for each
// line a row of promotions, if there can be any, and then a row of the rest.
func (g *generator) lances(o output, pieces, target board.Set) output {
	g.aimSlider(shogi.Lance, target)
	lines := &board.T.Lines[g.us&1][board.LanceLine]
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		line := &lines[sq]
		reach := line.Reach(g.occupied.Half(sq))
		if reach&line.Promoting != 0 {
			o, reach = g.promotions(o, &rows[board.File], line, reach, line.Lo.From(g.promoted.Half(sq), board.RowBits))
		}
		o = o.row(&rows[board.File][reach&line.Plain&line.Lo.From(g.plain.Half(sq), board.RowBits)], lanes(&line.Base))
	}
	return o
}

// rooks adds the slides of rooks or dragons.
func (g *generator) rooks(o output, t shogi.PieceType, pieces, target board.Set) output {
	g.aimSlider(t, target)
	lines := &board.T.Lines[g.us&1]
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		line := &lines[board.FileLine][sq]
		reach := line.Reach(g.occupied.Half(sq))
		if reach&line.Promoting != 0 && t < board.Promoted {
			o, reach = g.promotions(o, &rows[board.File], line, reach, line.Lo.From(g.promoted.Half(sq), board.RowBits))
		}
		o = o.row(&rows[board.File][reach&line.Lo.From(g.plain.Half(sq), board.RowBits)], lanes(&line.Base))

		line = &lines[board.RankLine][sq]
		reach = line.Reach(g.inner)
		if reach&line.Promoting != 0 && t < board.Promoted {
			o, reach = g.promotions(o, &rows[board.Rank], line, reach, line.Across(g.promoted))
		}
		o = o.row(&rows[board.Rank][reach&line.Across(g.plain)&board.RowMask], lanes(&line.Base))
	}
	return o
}

// bishops adds the slides of bishops or horses.
func (g *generator) bishops(o output, t shogi.PieceType, pieces, target board.Set) output {
	g.aimSlider(t, target)
	lines := &board.T.Lines[g.us&1]
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		line := &lines[board.FallingLine][sq]
		reach := line.Reach(g.inner)
		if reach&line.Promoting != 0 && t < board.Promoted {
			o, reach = g.promotions(o, &rows[board.Falling], line, reach, line.Across(g.promoted))
		}
		o = o.row(&rows[board.Falling][reach&line.Plain&line.Across(g.plain)&board.RowMask], lanes(&line.Base))

		line = &lines[board.RisingLine][sq]
		reach = line.Reach(g.inner)
		if reach&line.Promoting != 0 && t < board.Promoted {
			o, reach = g.promotions(o, &rows[board.Rising], line, reach, line.Across(g.promoted))
		}
		o = o.row(&rows[board.Rising][reach&line.Plain&line.Across(g.plain)&board.RowMask], lanes(&line.Base))
	}
	return o
}

// promotions adds a line's promotions on target, and returns the reach that is
// left for the unpromoted moves.
func (g *generator) promotions(o output, table *[board.RowPatterns]row, line *board.Line, reach, target uint64) (output, uint64) {
	return o.row(&table[reach&line.Promoting&target&board.RowMask], lanes(&line.Base)+promoting), reach &^ (line.Pointless & g.pointless)
}
