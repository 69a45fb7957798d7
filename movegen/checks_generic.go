package movegen

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// checkState is what the generator needs when only checks are wanted.
type checkState struct {
	// squares is where each type of ours would attack their king.
	squares [16]board.Set
	// discoverers is the pieces that alone keep a slider of ours off their king.
	discoverers board.Set
	// uncovering is where the piece of the running pass checks by opening a line.
	uncovering board.Set
}

func (g *generator) checkSquares() { g.b.CheckSquares(g.occupied, &g.checks.squares) }

func (g *generator) findDiscoverers(known *board.Survey) {
	if known != nil {
		g.checks.discoverers = known.Discoverers
	} else {
		g.checks.discoverers = g.b.Blockers(g.us^1, g.occupied)
	}
}

func (g *generator) kingDiscovers() bool { return g.checks.discoverers.And(g.ours()[shogi.King]).Any() }

// findPins is kingSafety for checks. Our king gives one only as a discoverer, so
// the danger around it is seldom needed, and the rest comes from fewer enemies.
func (g *generator) findPins(known *board.Survey) {
	switch {
	case g.kingDiscovers():
		g.kingSafety()
	case known != nil:
		g.safety.Blockers, g.safety.Answers = known.Pinned, known.Answers
	default:
		g.b.WeighThreats(g.us, g.b.Aiming(g.us^1, g.b.View(g.us)), g.occupied, &g.safety)
	}
}

// uncoverFrom prepares the pass of the piece on sq. A discoverer checks from
// anywhere off the line to their king.
func (c *checkState) uncoverFrom(sq uint, theirKing *board.KingView) {
	c.uncovering = board.Set{}
	if c.discoverers.Has(sq) {
		c.uncovering = theirKing.Through(sq).Not()
	}
}

// aim is where a piece may land as type t: target, or the part of it where that checks.
func (g *generator) aim(t shogi.PieceType, target board.Set) board.Set {
	if g.checks == nil {
		return target
	}
	return target.And(g.checks.squares[t&15].Or(g.checks.uncovering))
}

// nearTheirKing is findSteppers for checks. It has the discoverers, and the
// pieces that on an empty board would be a step from giving check.
func (g *generator) nearTheirKing() board.Set {
	ours, view := g.ours(), &board.T.CheckViews[g.us&1^1][g.b.Kings[g.us&1^1]]
	near := view.Golds.Or(ours[shogi.Knight].And(view.Knights)).Or(ours[shogi.Silver].And(view.Silvers))
	return near.Or(ours[shogi.Horse].And(view.Horses)).Or(ours[shogi.Dragon].And(view.Dragons)).Or(g.checks.discoverers)
}

// checkingSteppers is steppers with an aim for each piece.
func (g *generator) checkingSteppers(o output, pieces, target board.Set) output {
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		piece := g.b.Squares[sq] & 31
		step := &board.T.Steps[0][piece][sq]
		o = o.row(&rows[board.Window][step.Window(g.aim(piece.Type(), target).Half(sq))], lanes(&step.Base))
	}
	return o
}

// checkingDrops adds the drops of types, bits of [board.HandTypes], on their check squares.
func (g *generator) checkingDrops(o output, types uint32, target board.Set) output {
	for ; types != 0; types &= types - 1 {
		t := lowestType(types)
		for w := g.checks.squares[t].And(target).Walk(); w.More(); w = w.Next() {
			o = o.one(board.T.DropBase[t][0] | uint16(w.Square()))
		}
	}
	return o
}
