package perft

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

var placements = flag.Int("placements", 4000, "random placements on which to check the count of replies")

// requireSharedReplies checks the shortcut against listing, move by move so
// that two errors cannot cancel, in a position and a few that follow it.
func requireSharedReplies(t *testing.T, sfen string, rng *rand.Rand) {
	pos, err := position.Parse(sfen)
	require.NoError(t, err)
	var shared replies
	var moves, listed movegen.List
	for range 4 {
		movegen.Generate(pos, movegen.LegalAll, &moves)
		if moves.Len() == 0 {
			return
		}
		for i, m := range moves.Moves() {
			pos.Do(m)
			movegen.Generate(pos, movegen.LegalAll, &listed)
			pos.Undo()
			if got := shared.count(pos, moves.Moves()[i:i+1]); got != uint64(listed.Len()) {
				require.Failf(t, "wrong count", "%d replies to %v in %v, want %d", got, m, pos, listed.Len())
			}
		}
		pos.Do(moves.At(rng.IntN(moves.Len())))
	}
}

func TestSharedRepliesOnTheCorpus(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, row := range cases.Sample(cases.Table("perft.tsv"), 2000) {
		requireSharedReplies(t, row.Get("sfen"), rng)
	}
}

func TestSharedRepliesOnRandomPlacements(t *testing.T) {
	rng, n := rand.New(rand.NewPCG(2, 0)), *placements
	if testing.Short() {
		n /= 100
	}
	for range n {
		requireSharedReplies(t, oracle.Random(rng).SFEN(), rng)
	}
}
