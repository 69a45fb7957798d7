package movegen

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

// guarded runs the kernels with every buffer, and the tables, against an inaccessible page.
type guarded struct {
	boards [2]*board.Board
	narrow [2]*buffer
	wide   [2]*buffer32
	tables [2]*board.Tables
	// surveys are those of the position that run saw last.
	surveys [2]*board.Survey
}

func newGuarded(t *testing.T) guarded {
	g := guarded{
		[2]*board.Board{guard.AtStart[board.Board](t), guard.AtEnd[board.Board](t)},
		[2]*buffer{guard.AtStart[buffer](t), guard.AtEnd[buffer](t)},
		[2]*buffer32{guard.AtStart[buffer32](t), guard.AtEnd[buffer32](t)},
		[2]*board.Tables{guard.AtStart[board.Tables](t), guard.AtEnd[board.Tables](t)},
		[2]*board.Survey{guard.AtStart[board.Survey](t), guard.AtEnd[board.Survey](t)},
	}
	*g.tables[0], *g.tables[1] = board.T, board.T
	return g
}

func (g guarded) run(t *testing.T, pos *position.Position) {
	for side, b := range g.boards {
		*b = *board.Of(pos)
		// A caller may hand over the survey of a position that has changed since.
		// The moves are then wrong, but must stay in the buffers.
		stale := g.surveys[side]
		for _, whole := range Modes() {
			for _, mode := range []Mode{whole, whole.To(shogi.Square(pos.Key() % shogi.NumSquares))} {
				run := func(known *board.Survey) [3]uint64 {
					return runKernels(b, g.tables[side], mode.request(pos), known, g.narrow[side], g.wide[side])
				}
				counts, misled := run(nil), run(stale)
				if mode.request(pos)&uncounted != 0 {
					counts[2] = counts[0]
				}
				longest := max(counts[0]%board.LastIsPawnCheck, misled[0]%board.LastIsPawnCheck, misled[1]%board.LastIsPawnCheck)
				if n := counts[0]; longest > board.MaxMoves || counts != [3]uint64{n, n, n} {
					require.Failf(t, "bad counts", "%v in %v: %d, and with a stale survey %d", mode, pos, counts, misled)
				}
			}
		}
		b.Survey(stale)
		require.True(t, *b == *board.Of(pos), "a kernel wrote to the board")
	}
	MateInOne(pos)
	pos.CheckInfo()
}

// runInGo is runKernels for the generic back end, which takes no tables.
func runInGo(b *board.Board, request board.Request, known *board.Survey, narrow *buffer, wide *buffer32) [3]uint64 {
	return [3]uint64{listMovesGeneric(b, request, known, narrow), listMoves32Generic(b, request, known, wide), countMovesGeneric(b, request)}
}

// try makes m unless Do refuses it.
func try(pos *position.Position, m shogi.Move) (made bool) {
	defer func() { made = recover() == nil }()
	pos.Do(m)
	return
}

func TestKernelsStayInTheirBuffers(t *testing.T) {
	games := 60
	if testing.Short() {
		games = 3
	}
	backendtest.Each(t, func(t *testing.T) {
		g, rng := newGuarded(t), rand.New(rand.NewPCG(7, 0))
		g.run(t, new(position.Position))
		for range games {
			pos, err := position.Parse(oracle.Random(rng).SFEN())
			require.NoError(t, err)
			before := *board.Of(pos)
			// Pieces jump anywhere: onto dead squares, into check, beside their own pawns.
			for tries := 0; pos.Ply() < 50 && tries < 5000; tries++ {
				if try(pos, shogi.Move(rng.Uint32())) {
					g.run(t, pos)
				}
			}
			for pos.Ply() > 0 {
				pos.Undo()
			}
			require.True(t, before == *board.Of(pos))
		}
	})
}

func TestLongestListFits(t *testing.T) {
	require.LessOrEqual(t, board.MaxMoves, 1023, "the Go kernel masks its index")
	backendtest.Each(t, func(t *testing.T) {
		pos, err := position.Parse("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1")
		require.NoError(t, err)
		require.Equal(t, 593, Count(pos, LegalAll))
		newGuarded(t).run(t, pos)
	})
}
