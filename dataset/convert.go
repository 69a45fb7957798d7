package dataset

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// Converted is what [Source.Convert] has done.
type Converted struct {
	// Read counts the valid records and games that Input.Keep let through.
	Read int64
	Gaps Gaps
	// Dropped names what the inputs had and the new format cannot hold.
	Dropped []string
}

// Convert writes the inputs as HCPE, PSV or HCPE3. These cannot say that a score or
// a result is unknown, so a sample without one is left out, unless [Source.Fill]
// says not to. In HCPE3 its move stays in the game, with no candidates.
func (s *Source) Convert(ctx context.Context, w io.Writer, to Format) (Converted, error) {
	if to != HCPE && to != PSV && to != HCPE3 {
		return Converted{}, fmt.Errorf("nothing converts to %v", to)
	}
	c, out := converter{to: to, targets: newTargets(s.Fill, Options{})}, newOutput(w, to)
	c.targets.need = (scoreBit | resultBit) &^ c.targets.filled
	var data []byte
	err := s.read(ctx, s.Inputs, func(it *item) (err error) {
		before := c.targets
		if data, err = c.appendItem(data[:0], it); err != nil {
			c.targets = before
			return invalid{err}
		}
		c.Read++
		return out.add(data)
	})
	if c.Gaps = c.targets.gaps(); err != nil {
		return c.Converted, err
	}
	return c.Converted, out.finish()
}

type converter struct {
	Converted
	to      Format
	targets targets
}

func (c *converter) dropIf(has bool, what string) {
	if has && !slices.Contains(c.Dropped, what) {
		c.Dropped = append(c.Dropped, what)
	}
}

// appendItem appends a whole record or game in the new format, and notes what that loses.
func (c *converter) appendItem(dst []byte, it *item) ([]byte, error) {
	from := it.in.Format
	switch {
	case from == c.to:
		n, _ := it.count()
		c.targets.admit(true, true, n)
		return it.appendBytes(dst)
	case from == Text:
		c.targets.noteGame(it)
		c.dropAnnotations(it.game)
	case from == SAZ2 && c.to == HCPE3:
		c.dropIf(true, "the details of each search, other than its score and visits")
	default:
		c.dropIf(from == PSV, "move numbers")
		c.dropIf(from.IsSelfPlay(), "visits")
	}
	kept := false
	err := it.samples(func(pos *position.Position, s *Sample) (err error) {
		if keep, _ := c.targets.admit(s.HasScore, s.HasResult, 1); !keep {
			return nil
		}
		c.dropIf(s.Weight != 1, "weights")
		if c.to == HCPE3 {
			c.dropIf(s.Move.IsSpecial(), "samples without a move")
			kept = kept || !s.Move.IsSpecial()
			return nil
		}
		// PSV has no room for flags. HCPE has, but most tools take its byte for the result alone.
		rec := s.Record
		c.dropIf(rec.Flags != 0, "the flags of results")
		rec.Flags = 0
		dst, err = c.to.codes().Append(dst, pos, rec)
		return err
	})
	if err != nil || !kept {
		return dst, err
	}
	g, err := it.toHCPE3(func(s *Sample) bool { return s.Weight != 0 && c.targets.keeps(s.HasScore, s.HasResult) })
	if err != nil {
		return dst, err
	}
	return g.AppendBinary(dst)
}

// dropAnnotations notes what a game has beyond its main line, scores and result.
func (c *converter) dropAnnotations(g *game.Game) {
	c.dropIf(g.Players != [2]game.Player{} || len(g.Headers) > 0, "players and headers")
	for n := &g.Root; ; n = n.Next[0] {
		c.dropIf(n.HasTime, "times")
		c.dropIf(len(n.Comments) > 0, "comments")
		c.dropIf(len(n.Next) > 1, "variations")
		c.dropIf(n.Foul, "fouls")
		if len(n.Next) == 0 {
			return
		}
	}
}
