package board_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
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

func listChecks(pos *position.Position, m shogi.Move, list *movegen.List) []shogi.Move {
	pos.Do(m)
	defer pos.Undo()
	movegen.Generate(pos, movegen.LegalChecksAll, list)
	slices.Sort(list.Moves())
	return list.Moves()
}

// replyChecker compares the shortcuts with listing, move by move so that two
// errors cannot cancel.
type replyChecker struct {
	counter               board.Replies
	sorter                board.Sorter
	moves, listed, passed movegen.List
	// all counts the moves, made those that Count handed back, and sorted those
	// of each kind of sharing.
	all, made int
	sorted    map[board.Sharing]int
}

func newReplyChecker() *replyChecker { return &replyChecker{sorted: map[board.Sharing]int{}} }

func (c *replyChecker) checkCounts(t *testing.T, pos *position.Position) {
	total, rest := c.counter.Count(board.Of(pos), c.moves.Moves())
	c.all, c.made = c.all+c.moves.Len(), c.made+len(rest)
	if len(rest) == c.moves.Len() && total == 0 {
		return
	}
	for _, m := range rest {
		total += listReplies(pos, m, &c.listed)[0]
	}
	for _, m := range c.moves.Moves() {
		want := listReplies(pos, m, &c.listed)[0]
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
	passed := listChecks(pos, shogi.NullMove, &c.passed)
	var threats []shogi.Move
	if len(passed) > 0 {
		require.True(t, c.sorter.MayCheck(), pos)
		threats = c.sorter.Threats(slices.Clone(passed))
	}
	for i, m := range c.moves.Moves() {
		replies, promotions, captures, quiet, _ := c.sorter.SumQuiet(c.moves.Moves()[i : i+1])
		got, sharing := kinds{replies, promotions, captures}, board.ChecksShared
		if len(quiet) == 0 {
			var n board.ReplyCount
			n, sharing = c.sorter.Sort(m)
			got = kinds{n.Moves(), n.Promotions(), n.Captures()}
		}
		c.sorted[sharing]++
		if want := listReplies(pos, m, &c.listed); sharing != board.NothingShared && got != want {
			require.Failf(t, "wrong kinds", "%v after %v in %v, want %v", got, m, pos, want)
		}
		checks := listChecks(pos, m, &c.listed)
		if sharing == board.NoChecks && len(checks) > 0 || sharing == board.ChecksShared && !slices.Equal(checks, passed) {
			require.Failf(t, "other checks", "%v after %v in %v, and %v after a pass", checks, m, pos, passed)
		}
		if sharing == board.ChecksShared {
			requireNoOtherMate(t, pos, m, checks, threats)
		}
	}
}

func requireNoOtherMate(t *testing.T, pos *position.Position, m shogi.Move, checks, threats []shogi.Move) {
	pos.Do(m)
	for _, check := range checks {
		if pos.Do(check); movegen.IsMated(pos) && !slices.Contains(threats, check) {
			require.Failf(t, "mate is no threat", "%v and %v lead to %v", m, check, pos)
		}
		pos.Undo()
	}
	pos.Undo()
}

// checkLine checks a position and the next few after random moves.
func (c *replyChecker) checkLine(t *testing.T, sfen string, plies int, rng *rand.Rand) {
	pos, err := position.Parse(sfen)
	require.NoError(t, err)
	for range plies {
		if movegen.Generate(pos, movegen.LegalAll, &c.moves); c.moves.Len() == 0 {
			return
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
		rng, c := newRand(1), newReplyChecker()
		for _, row := range cases.Sample(cases.Table("perft.tsv"), 2000) {
			c.checkLine(t, row.Get("sfen"), 2, rng)
		}
		require.Less(t, c.made, c.all/4, "most moves are not made")
		require.Greater(t, c.sorted[board.ChecksShared], c.all/4)
	})
}

func TestRepliesOnRandomPlacements(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng, c, n := newRand(2), newReplyChecker(), *placements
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
		rng, c, n := newRand(3), newReplyChecker(), *placements/2
		if testing.Short() {
			n /= 50
		}
		for range n {
			fields := strings.Fields(oracle.Random(rng).SFEN())
			fields[2] = "-"
			c.checkLine(t, strings.Join(fields, " "), 1, rng)
		}
		c.checkLine(t, "startpos", 20, rng)
		require.Positive(t, c.sorted[board.NoChecks])
	})
}

func TestRepliesAroundAPawnDropMate(t *testing.T) {
	for name, sfen := range map[string]string{
		"a pawn between a pinned checker and the king mates":  "9/9/9/9/9/3n3b1/9/2kP1R3/3LKL3 b p 1",
		"the same, with the piece that discovers further off": "9/9/9/9/9/3n3b1/3g5/kP3R3/3LKL3 b p 1",
		"the king walks into a corner":                        "4k4/9/9/9/9/9/7g1/9/6PK1 b p 1",
		"the king walks out of a mate":                        "4k4/9/9/9/9/7n1/9/7P1/7LK b p 1",
	} {
		t.Run(name, func(t *testing.T) { newReplyChecker().checkLine(t, sfen, 1, newRand(0)) })
	}
}
