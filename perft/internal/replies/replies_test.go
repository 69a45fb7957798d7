package replies_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/perft/internal/replies"
	"github.com/idaten-go/shogi/position"
)

var placements = flag.Int("placements", 1500, "random placements on which to check the counts of replies")

// kinds is the replies to a move, and the promotions, captures, checks and mates among them.
type kinds struct{ replies, promotions, captures, checks, mates uint64 }

func sortedKinds(s *replies.Sorted) kinds {
	return kinds{s.Replies, s.Promotions, s.Captures, s.Checks, s.Mates}
}

// listReplies lists the replies to m, and makes the checks among them. It also
// holds CountMates to what it finds.
func listReplies(t *testing.T, pos *position.Position, m shogi.Move, list *movegen.List) (k kinds) {
	pos.Do(m)
	defer pos.Undo()
	movegen.Generate(pos, movegen.LegalAll, list)
	for _, reply := range list.Moves() {
		k.replies++
		if reply.IsPromotion() {
			k.promotions++
		}
		if pos.Piece(reply.To()) != shogi.NoPiece {
			k.captures++
		}
	}
	movegen.Generate(pos, movegen.LegalChecksAll, list)
	for _, check := range list.Moves() {
		k.checks++
		if pos.Do(check); movegen.Count(pos, movegen.LegalAll) == 0 {
			k.mates++
		}
		pos.Undo()
	}
	if n := board.Of(pos).CountMates(list.Moves()); n != k.mates {
		require.Failf(t, "wrong mates", "%d in %v, want %d", n, pos, k.mates)
	}
	return k
}

// replyChecker compares the shortcuts with listing, move by move so that two
// errors cannot cancel.
type replyChecker struct {
	counter       replies.Counter
	sorter        replies.Sorter
	moves, listed movegen.List
	// want is what listing gives for each of moves.
	want []kinds
	// all counts the moves, made those that Count handed back, and shared those
	// for which Sort gave every kind. sharedMates is the mates after those.
	all, made, shared int
	sharedMates       uint64
}

func (c *replyChecker) checkCounts(t *testing.T, pos *position.Position) {
	total, rest := c.counter.Count(board.Of(pos), c.moves.Moves())
	c.all, c.made = c.all+c.moves.Len(), c.made+len(rest)
	if len(rest) == c.moves.Len() && total == 0 {
		return
	}
	for _, m := range rest {
		total += int(listReplies(t, pos, m, &c.listed).replies)
	}
	for i, m := range c.moves.Moves() {
		want := int(c.want[i].replies)
		total -= want
		if n, ok := c.counter.CountAlone(m); ok && n != want {
			require.Failf(t, "wrong count", "%d replies to %v in %v, want %d", n, m, pos, want)
		}
	}
	if total != 0 {
		require.Failf(t, "wrong total", "%+d in %v", total, pos)
	}
}

func (c *replyChecker) checkKinds(t *testing.T, pos *position.Position) {
	if !c.sorter.Prepare(board.Of(pos)) {
		return
	}
	if c.sorter.MayCheck() {
		pos.Do(shogi.NullMove)
		movegen.Generate(pos, movegen.LegalChecksAll, &c.listed)
		pos.Undo()
		c.sorter.Watch(c.listed.Moves())
	}
	var total kinds
	for i, m := range c.moves.Moves() {
		sorted, want := c.sorter.Sort(c.moves.Moves()[i:i+1]), c.want[i]
		switch {
		case len(sorted.Rest) > 0:
			want = kinds{}
		case len(sorted.OtherChecks) > 0:
			want.checks, want.mates = 0, 0
		default:
			c.shared, c.sharedMates = c.shared+1, c.sharedMates+want.mates
		}
		if got := sortedKinds(sorted); got != want {
			require.Failf(t, "wrong kinds", "%+v after %v in %v, want %+v", got, m, pos, want)
		}
		total = kinds{total.replies + want.replies, total.promotions + want.promotions, total.captures + want.captures,
			total.checks + want.checks, total.mates + want.mates}
	}
	if got := sortedKinds(c.sorter.Sort(c.moves.Moves())); got != total {
		require.Failf(t, "wrong totals", "%+v in %v, want %+v", got, pos, total)
	}
}

// checkLine checks a position and the next few after random moves.
func (c *replyChecker) checkLine(t *testing.T, sfen string, plies int, rng *rand.Rand) {
	pos, err := position.Parse(sfen)
	require.NoError(t, err)
	for range plies {
		if movegen.Generate(pos, movegen.LegalAll, &c.moves); c.moves.Len() == 0 {
			return
		}
		c.want = c.want[:0]
		for _, m := range c.moves.Moves() {
			c.want = append(c.want, listReplies(t, pos, m, &c.listed))
		}
		c.checkCounts(t, pos)
		c.checkKinds(t, pos)
		pos.Do(c.moves.At(rng.IntN(c.moves.Len())))
	}
}

// newRand gives each back end other random choices.
func newRand(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(bitboard.CurrentBackend())))
}

func TestRepliesOnGamesAndStressPositions(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng, c := newRand(1), new(replyChecker)
		for _, row := range cases.Sample(cases.Table("perft.tsv"), 2000) {
			c.checkLine(t, row.Get("sfen"), 2, rng)
		}
		require.Less(t, c.made, c.all/4, "most moves are not made")
		require.Greater(t, c.shared, c.all/3, "many share their checks")
		require.Positive(t, c.sharedMates)
	})
}

// Each placement is checked, and again after a random move. The pawn-drop mates
// that it threatens are then among the replies.
func TestRepliesOnRandomPlacements(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng, c, n := newRand(2), new(replyChecker), *placements
		if testing.Short() {
			n /= 50
		}
		for range n {
			c.checkLine(t, oracle.Random(rng).SFEN(), 2, rng)
		}
	})
}

func TestRepliesWithEmptyHands(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng, c, n := newRand(3), new(replyChecker), *placements/2
		if testing.Short() {
			n /= 50
		}
		for range n {
			fields := strings.Fields(oracle.Random(rng).SFEN())
			fields[2] = "-"
			c.checkLine(t, strings.Join(fields, " "), 1, rng)
		}
		c.checkLine(t, "startpos", 20, rng)
	})
}

func TestRepliesAroundAPawnDropMate(t *testing.T) {
	for name, sfen := range map[string]string{
		"a pawn between a pinned checker and the king mates":  "9/9/9/9/9/3n3b1/9/2kP1R3/3LKL3 b p 1",
		"the same, with the piece that discovers further off": "9/9/9/9/9/3n3b1/3g5/kP3R3/3LKL3 b p 1",
		"the king walks into a corner":                        "4k4/9/9/9/9/9/7g1/9/6PK1 b p 1",
		"the king walks out of a mate":                        "4k4/9/9/9/9/7n1/9/7P1/7LK b p 1",
	} {
		t.Run(name, func(t *testing.T) { new(replyChecker).checkLine(t, sfen, 1, newRand(0)) })
	}
}
