package board_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

var placements = flag.Int("placements", 1500, "random placements on which to check the counts of replies")

// kinds is the moves, promotions and captures among the replies to a move.
type kinds [3]int

func listReplies(pos *position.Position, m shogi.Move, list *movegen.List) (k kinds) {
	pos.Do(m)
	defer pos.Undo()
	movegen.Generate(pos, movegen.LegalAll, list)
	for _, reply := range list.Moves() {
		k[0]++
		if reply.IsPromotion() {
			k[1]++
		}
		if pos.Piece(reply.To()) != shogi.NoPiece {
			k[2]++
		}
	}
	return k
}

// replyChecker compares the shortcuts with listing, move by move so that two
// errors cannot cancel. It counts the moves, and those that were handed back.
type replyChecker struct {
	counter, sorter board.Replies
	moves, listed   movegen.List
	all, made       int
}

func (c *replyChecker) check(t *testing.T, pos *position.Position) {
	b := board.Of(pos)
	movegen.Generate(pos, movegen.LegalAll, &c.moves)
	total, rest := c.counter.Count(b, c.moves.Moves())
	c.all, c.made = c.all+c.moves.Len(), c.made+len(rest)
	for _, m := range rest {
		total += listReplies(pos, m, &c.listed)[0]
	}
	prepared := c.sorter.PrepareWith(b, true)
	for _, m := range c.moves.Moves() {
		want := listReplies(pos, m, &c.listed)
		total -= want[0]
		if !prepared {
			continue
		}
		if n, ok := c.counter.CountAlone(m); ok && n != want[0] {
			require.Failf(t, "wrong count", "%d replies to %v in %v, want %d", n, m, pos, want[0])
		}
		if n, ok := c.sorter.After(m); ok && (kinds{n.Moves(), n.Promotions(), n.Captures()}) != want {
			require.Failf(t, "wrong kinds", "%#x for %v in %v, want %v", n, m, pos, want)
		}
	}
	if total != 0 {
		require.Failf(t, "wrong total", "%+d in %v", total, pos)
	}
}

// checkLine checks a position and a few that follow it.
func (c *replyChecker) checkLine(t *testing.T, sfen string, rng *rand.Rand) {
	pos, err := position.Parse(sfen)
	require.NoError(t, err)
	for range 4 {
		if c.check(t, pos); c.moves.Len() == 0 {
			return
		}
		pos.Do(c.moves.At(rng.IntN(c.moves.Len())))
	}
}

func TestRepliesOnGamesAndStressPositions(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng, c := rand.New(rand.NewPCG(1, 0)), new(replyChecker)
		for _, row := range cases.Sample(cases.Table("perft.tsv"), 2000) {
			c.checkLine(t, row.Get("sfen"), rng)
		}
		require.Less(t, c.made, c.all/4, "most moves are not made")
	})
}

func TestRepliesOnRandomPlacements(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng, c, n := rand.New(rand.NewPCG(2, 0)), new(replyChecker), *placements
		if testing.Short() {
			n /= 50
		}
		for range n {
			c.checkLine(t, oracle.Random(rng).SFEN(), rng)
		}
	})
}
