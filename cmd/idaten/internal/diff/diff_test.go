package diff

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// mock is an engine whose list of moves a test can spoil.
type mock struct {
	spoil     func(pos *position.Position, atRoot bool, moves []string) []string
	totalOnly bool
}

func (e mock) Perft(_ context.Context, pos *position.Position, depth int, _ time.Duration) (usi.Perft, error) {
	result := e.count(pos.Clone(), depth, true)
	if e.totalOnly {
		result.Divide = nil
	}
	return result, nil
}

func (e mock) count(pos *position.Position, depth int, atRoot bool) (result usi.Perft) {
	var moves []string
	for m := range movegen.Moves(pos, movegen.LegalAll) {
		moves = append(moves, m.String())
	}
	for _, text := range e.spoil(pos, atRoot, moves) {
		nodes := uint64(1)
		if m, _ := shogi.ParseMove(text); depth > 1 && pos.Play(m) == nil {
			nodes = e.count(pos, depth-1, false).Nodes
			pos.Undo()
		}
		result.Nodes += nodes
		result.Divide = append(result.Divide, usi.MoveCount{Move: text, Nodes: nodes})
	}
	return result
}

func parse(t *testing.T, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

// faultyAt is an engine that, in one position, leaves out a move and adds others.
func faultyAt(target *position.Position, without string, extra ...string) mock {
	return mock{spoil: func(pos *position.Position, _ bool, moves []string) []string {
		if pos.Key() != target.Key() {
			return moves
		}
		return append(slices.DeleteFunc(moves, func(m string) bool { return m == without }), extra...)
	}}
}

func find(t *testing.T, engine Engine, root string, depth int) Report {
	t.Helper()
	pos := parse(t, root)
	report, err := Find(t.Context(), engine, pos, depth, time.Second)
	require.NoError(t, err)
	require.Equal(t, parse(t, root).SFEN(), pos.SFEN())
	return report
}

func moves(t *testing.T, texts ...string) (result []shogi.Move) {
	t.Helper()
	for _, text := range texts {
		m, err := shogi.ParseMove(text)
		require.NoError(t, err)
		result = append(result, m)
	}
	return result
}

const kings = "4k4/9/9/9/9/9/9/9/4K4 b - 1"

func TestNoDifference(t *testing.T) {
	for _, totalOnly := range []bool{false, true} {
		engine := faultyAt(position.Start(), "")
		engine.totalOnly = totalOnly
		assert.Equal(t, Report{SFEN: kings, Depth: 3, Nodes: 170, EngineNodes: 170}, find(t, engine, kings, 3))
	}
}

func TestFindsThePositionAndItsPath(t *testing.T) {
	target := parse(t, kings+" moves 5i5h 5a4b")
	engine := faultyAt(target, "5h5g")
	assert.False(t, find(t, engine, kings, 2).Differs)
	assert.Equal(t, Report{
		Differs: true, SFEN: target.SFEN(), Path: moves(t, "5i5h", "5a4b"),
		Depth: 1, Nodes: 8, EngineNodes: 7, Missing: moves(t, "5h5g"),
	}, find(t, engine, kings, 32))

	// The path starts after the moves that the root came with.
	assert.Equal(t, moves(t, "5a4b"), find(t, engine, kings+" moves 5i5h", 2).Path)

	engine.totalOnly = true
	assert.Equal(t, Report{
		Differs: true, SFEN: target.SFEN(), Path: moves(t, "5i5h", "5a4b"), Depth: 1, Nodes: 8, EngineNodes: 7,
	}, find(t, engine, kings, 3))
}

func TestNamesTheRuleOfEachExtraMove(t *testing.T) {
	const root = "8k/9/7+R1/4r4/9/9/4G4/P8/4K4 b NP 1"
	want := []Extra{
		{"5g4g", "it leaves the king in check"},
		{"5g5f+", "the piece cannot promote"},
		{"9h9f", "the piece cannot get there"},
		{"9h9g+", "promotion outside the promotion zone"},
		{"G*5e", "the piece is not in hand"},
		{"K*5e", "it is not a move in USI notation"},
		{"N*5b", "the piece could never move again"},
		{"P*1b", "pawn-drop mate"},
		{"P*9e", "two pawns on a file"},
	}
	var extra []string
	for _, e := range slices.Backward(want) {
		extra = append(extra, e.Move)
	}
	assert.Equal(t, want, find(t, faultyAt(parse(t, root), "", extra...), root, 2).Extra)
}

func TestEqualTotalsHideNothing(t *testing.T) {
	report := find(t, faultyAt(parse(t, kings), "5i5h", "5i4h"), kings, 1)
	assert.True(t, report.Differs)
	assert.Equal(t, moves(t, "5i5h"), report.Missing)
	assert.Equal(t, []string{"5i4h"}, report.Repeated)

	one, other := faultyAt(parse(t, kings+" moves 5i4h"), "5a5b"), faultyAt(parse(t, kings+" moves 5i6h"), "", "5a5c")
	for _, totalOnly := range []bool{false, true} {
		report = find(t, mock{totalOnly: totalOnly, spoil: func(pos *position.Position, atRoot bool, moves []string) []string {
			return one.spoil(pos, atRoot, other.spoil(pos, atRoot, moves))
		}}, kings, 2)
		assert.Equal(t, moves(t, "5i4h"), report.Path)
	}
}

func TestAnEngineWithNoMoves(t *testing.T) {
	report := find(t, mock{spoil: func(*position.Position, bool, []string) []string { return nil }}, kings, 2)
	assert.Equal(t, moves(t, "5i4h", "5i4i", "5i5h", "5i6h", "5i6i"), report.Missing)
}

func TestAFaultThatShowsOnlyFromAbove(t *testing.T) {
	faulty := faultyAt(parse(t, kings+" moves 5i5h"), "5a5b")
	report := find(t, mock{spoil: func(pos *position.Position, atRoot bool, moves []string) []string {
		if atRoot {
			return moves
		}
		return faulty.spoil(pos, atRoot, moves)
	}}, kings, 3)
	assert.Equal(t, Report{Differs: true, SFEN: kings, Depth: 2, Nodes: 25, EngineNodes: 24, Unsteady: moves(t, "5i5h")}, report)
}
