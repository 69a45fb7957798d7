package movegen

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// slider is where the pieces of one type may land. It stays in memory, which
// leaves the registers to the loop.
type slider struct {
	plain, promoted board.Set
}

func (g *generator) aimSlider(t shogi.PieceType, target board.Set) {
	g.plain, g.promoted = target, target
	if g.checkSquares != nil {
		g.aimChecks(t)
	}
}

func (g *generator) aimChecks(t shogi.PieceType) {
	g.plain = g.plain.And(g.checkSquares[t&15].Or(g.discovering))
	g.promoted = g.promoted.And(g.checkSquares[t&15|board.Promoted].Or(g.discovering))
}

func (g *generator) lances(o output, pieces, target board.Set) output {
	g.aimSlider(shogi.Lance, target)
	lines := &board.T.Lines[g.us&1][board.LanceLine]
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		line := &lines[sq]
		reach := line.Reach(g.occupied.Half(sq))
		if reach&line.Promoting != 0 {
			o, reach = g.promotions(o, &rows[board.File], line, reach, line.Lo.From(g.promoted.Half(sq), 9))
		}
		o = o.row(&rows[board.File][reach&line.Plain&line.Lo.From(g.plain.Half(sq), 9)], lanes(&line.Base))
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
			o, reach = g.promotions(o, &rows[board.File], line, reach, line.Lo.From(g.promoted.Half(sq), 9))
		}
		o = o.row(&rows[board.File][reach&line.Lo.From(g.plain.Half(sq), 9)], lanes(&line.Base))

		line = &lines[board.RankLine][sq]
		reach = line.Reach(g.inner)
		if reach&line.Promoting != 0 && t < board.Promoted {
			o, reach = g.promotions(o, &rows[board.Rank], line, reach, line.Across(g.promoted))
		}
		o = o.row(&rows[board.Rank][reach&line.Across(g.plain)&511], lanes(&line.Base))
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
		o = o.row(&rows[board.Falling][reach&line.Plain&line.Across(g.plain)&511], lanes(&line.Base))

		line = &lines[board.RisingLine][sq]
		reach = line.Reach(g.inner)
		if reach&line.Promoting != 0 && t < board.Promoted {
			o, reach = g.promotions(o, &rows[board.Rising], line, reach, line.Across(g.promoted))
		}
		o = o.row(&rows[board.Rising][reach&line.Plain&line.Across(g.plain)&511], lanes(&line.Base))
	}
	return o
}

// promotions adds a line's promotions on target, and returns the reach that is
// left for the unpromoted moves.
func (g *generator) promotions(o output, table *[512]row, line *board.Line, reach, target uint64) (output, uint64) {
	return o.row(&table[reach&line.Promoting&target&511], lanes(&line.Base)+promoting), reach &^ (line.Pointless & g.pointless)
}
