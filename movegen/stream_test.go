package movegen_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// collector asks to stop once it has stopAt moves, or never if that is negative.
type collector[M movegen.AnyMove] struct {
	moves  []M
	stopAt int
	asked  int
	pushed func(M)
}

func (c *collector[M]) Push(m M) {
	c.moves = append(c.moves, m)
	if c.pushed != nil {
		c.pushed(m)
	}
}

func (c *collector[M]) Stop() bool {
	c.asked++
	return c.stopAt >= 0 && len(c.moves) >= c.stopAt
}

func TestSinksGetTheListAndMayMakeMoves(t *testing.T) {
	positions := randomPositions(t, 5, 200)
	backendtest.Each(t, func(t *testing.T) {
		for _, pos := range positions {
			for _, mode := range movegen.Modes() {
				sink := collector[shogi.Move]{stopAt: -1, pushed: func(m shogi.Move) { pos.Do(m); pos.Undo() }}
				movegen.Stream(pos, mode, &sink)
				requireMoves(t, generate(pos, mode), sink.moves, pos, mode)

				wide := collector[shogi.Move32]{stopAt: -1}
				var list movegen.List32
				movegen.Stream32(pos, mode, &wide)
				movegen.Generate32(pos, mode, &list)
				require.True(t, slices.Equal(list.Moves(), wide.moves))
			}
		}
	})
}

func TestAStoppedSinkGetsNoLaterStage(t *testing.T) {
	// One pawn push, five king moves and 78 drops.
	pos := parse(t, "4k4/9/9/9/9/9/8P/9/4K4 b G 1")
	backendtest.Each(t, func(t *testing.T) {
		for _, c := range []struct{ stopAt, moves, asked int }{{0, 0, 1}, {1, 1, 2}, {2, 6, 3}, {6, 6, 3}, {7, 84, 3}} {
			sink := collector[shogi.Move]{stopAt: c.stopAt}
			movegen.Stream(pos, movegen.LegalAll, &sink)
			require.Len(t, sink.moves, c.moves)
			require.Equal(t, c.asked, sink.asked)
		}
	})
}

// Later stages see a change made in an earlier one, so they cannot have been
// generated beforehand: stopping really saves their work.
func TestStagesAreGeneratedOnDemand(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		pos, emptyHanded := parse(t, "4k4/9/9/9/9/9/8P/9/4K4 b G 1"), parse(t, "4k4/9/9/9/9/9/8P/9/4K4 b - 1")
		sink := collector[shogi.Move]{stopAt: -1, pushed: func(shogi.Move) { pos.CopyFrom(emptyHanded) }}
		movegen.Stream(pos, movegen.LegalAll, &sink)
		require.Len(t, sink.moves, 6)
	})
}

func TestLeavingALoop(t *testing.T) {
	seen := 0
	for range movegen.Moves(position.Start(), movegen.Legal) {
		if seen++; seen == 3 {
			break
		}
	}
	require.Equal(t, 3, seen)
}
