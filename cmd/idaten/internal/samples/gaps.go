package samples

import (
	"fmt"

	"github.com/idaten-go/shogi/position"
)

// Gaps counts what the inputs lacked, so that the user can be told.
type Gaps struct {
	samples, noScore, noResult int64
	noMoves                    int64 // games
}

// Visit is item.Samples, with counting.
func (g *Gaps) Visit(item *Item, visit Visitor) error {
	before := g.samples
	err := item.Samples(func(pos *position.Position, s *Sample) error {
		if g.samples++; !s.HasScore {
			g.noScore++
		}
		if !s.HasResult {
			g.noResult++
		}
		return visit(pos, s)
	})
	if g.samples == before && item.Input.Format == Text {
		g.noMoves++
	}
	return err
}

// NoTargets reports whether no sample had a score or a result.
func (g *Gaps) NoTargets() bool { return g.noScore == g.samples && g.noResult == g.samples }

// Notes says, a line each, what was left out and, if value targets were
// written, what was put in their gaps.
func (g *Gaps) Notes(wroteTargets bool) (notes []string) {
	if g.noMoves > 0 {
		notes = append(notes, fmt.Sprintf("Games with no moves, which give no sample: %d", g.noMoves))
	}
	if wroteTargets && g.noScore > 0 {
		notes = append(notes, fmt.Sprintf("Samples with no score, written as 0: %d of %d", g.noScore, g.samples))
	}
	if wroteTargets && g.noResult > 0 {
		notes = append(notes, fmt.Sprintf("Samples with no result, written as draws: %d of %d", g.noResult, g.samples))
	}
	return notes
}
