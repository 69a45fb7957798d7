package board_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/guard"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

func TestEachBackendRunsItsOwnQueries(t *testing.T) {
	b := guard.Inaccessible[board.Board](t)
	backendtest.Reaches(t, "allAttackers", func() { b[0].AllAttackers(40, board.Set{}) })
	backendtest.Reaches(t, "unsafe", func() { b[0].Unsafe(40) })
	backendtest.Reaches(t, "exchange", func() { b[0].Exchange(shogi.NewMove(41, 40), 0, new(board.Values)) })
	backendtest.Reaches(t, "survey", func() { b[0].Survey(new(board.Survey)) })
	backendtest.Reaches(t, "adjacentMate", func() { b[0].MateInOne(board.AnyOrigin) })
}

func parsed(t testing.TB, sfen string) *position.Position {
	pos, err := position.Parse(sfen)
	require.NoError(t, err)
	return pos
}

// samples is n positions each from games, the stress set and random placements.
func samples(n int) []string {
	sfens := append(cases.Sample(cases.Lines("game.sfen"), n), cases.Sample(cases.Lines("stress.sfen"), n)...)
	rng := rand.New(rand.NewPCG(uint64(n), 11))
	for range len(sfens) / 2 {
		sfens = append(sfens, oracle.Random(rng).SFEN())
	}
	return sfens
}

func TestAttackersAndUnsafeSquaresMatchTheOracle(t *testing.T) {
	for _, sfen := range samples(60) {
		slow, b := oracle.Parse(sfen), board.Of(parsed(t, sfen))
		kingless := slow
		if king := slow.King(slow.Turn); king != shogi.NoSquare {
			kingless.Squares[king] = shogi.NoPiece
		}
		var attackers [shogi.NumSquares]board.Set
		var unsafe [shogi.NumSquares]bool
		for sq := range shogi.Square(shogi.NumSquares) {
			for _, from := range slices.Concat(slow.Attackers(sq, shogi.Black), slow.Attackers(sq, shogi.White)) {
				attackers[sq].Flip(board.T.Square[from])
			}
			unsafe[sq] = len(kingless.Attackers(sq, slow.Turn^1)) != 0
		}
		backendtest.Each(t, func(t *testing.T) {
			for sq := range uint(shogi.NumSquares) {
				if b.AllAttackers(sq, b.Occupied()) != attackers[sq] || b.Unsafe(sq) != unsafe[sq] {
					t.Fatalf("square %v of %s", shogi.Square(sq), sfen)
				}
			}
		})
	}
}

// The kernels run on a board, tables and results that lie against inaccessible
// pages, and must agree with Go even after moves that break the rules.
func TestQueriesStayInTheirBuffers(t *testing.T) {
	type memory struct {
		board  *board.Board
		tables *board.Tables
		survey *board.Survey
		values *board.Values
		set    *board.Set
	}
	edges := []memory{
		{guard.AtStart[board.Board](t), guard.AtStart[board.Tables](t), guard.AtStart[board.Survey](t), guard.AtStart[board.Values](t), guard.AtStart[board.Set](t)},
		{guard.AtEnd[board.Board](t), guard.AtEnd[board.Tables](t), guard.AtEnd[board.Survey](t), guard.AtEnd[board.Values](t), guard.AtEnd[board.Set](t)},
	}
	for _, g := range edges {
		*g.tables, *g.values = board.T, board.Values{0, 1, 3, 4, 5, 8, 10, 6, 0, 7, 6, 6, 6, 11, 13}
	}
	backendtest.Each(t, func(t *testing.T) {
		k, rng := board.CurrentKernels(), rand.New(rand.NewPCG(5, 5))
		ask := func(pos *position.Position) {
			for _, g := range edges {
				*g.board, *g.survey = *board.Of(pos), board.Survey{}
				sq, m := rng.UintN(shogi.NumSquares), shogi.Move(rng.Uint32())
				var survey board.Survey
				board.SurveyInGo(g.board, &survey)
				k.Survey(g.board, g.tables, g.survey)
				k.AllAttackers(g.board, g.tables, sq, g.board.Occupied().Lo, g.board.Occupied().Hi, g.set)
				require.True(t, survey == *g.survey, pos)
				require.Equal(t, g.board.AllAttackers(sq, g.board.Occupied()), *g.set, pos)
				require.Equal(t, g.board.Unsafe(sq), k.Unsafe(g.board, g.tables, sq), pos)
				k.Exchange(g.board, g.tables, uint64(m), 0, g.values)
				k.AdjacentMate(g.board, g.tables, board.AnyOrigin)
				g.board.MateInOne(board.AnyOrigin)
				require.True(t, *g.board == *board.Of(pos), "a kernel wrote to the board")
			}
			pos.InCheck()
		}
		ask(new(position.Position))
		for _, sfen := range samples(30) {
			// Pieces jump anywhere: onto dead squares, into check, beside their own pawns.
			pos := parsed(t, sfen)
			for tries := 0; pos.Ply() < 20 && tries < 1000; tries++ {
				if from, to := shogi.Square(rng.IntN(shogi.NumSquares)), shogi.Square(rng.IntN(shogi.NumSquares)); jumps(pos, from, to) {
					pos.Do(shogi.NewMove(from, to))
					ask(pos)
				}
			}
		}
	})
}

// jumps reports whether Do takes a move between two squares.
func jumps(pos *position.Position, from, to shogi.Square) bool {
	ours := pos.Side(pos.Turn())
	return ours.Has(from) && !ours.Has(to) && pos.Piece(to).Type() != shogi.King
}
