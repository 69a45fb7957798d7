package mate

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func TestMatesOfGames(t *testing.T) {
	s := newSolver(t, 4)
	for _, row := range cases.Sample(rows(t, "mates.tsv"), 200) {
		pos := parse(t, row[0])
		first, length := Within(pos, 7)
		require.Equal(t, row[1], strconv.Itoa(length), row[0])

		short, unbounded := solve(t, s, pos, Options{Plies: 7}), solve(t, s, pos, Options{Nodes: 20_000, Any: true})
		require.Len(t, short.Moves, length, row[0])
		if length == 0 {
			require.Equal(t, NoMate, short.Verdict, row[0])
			continue
		}
		require.True(t, pos.IsLegal(first), row[0])
		requireMatingLine(t, pos, short)
		requireMatingLine(t, pos, unbounded)

		byDefault := solve(t, s, pos, Options{})
		requireMatingLine(t, pos, byDefault)
		require.Len(t, byDefault.Moves, length, row[0])
		require.True(t, byDefault.Shortest, row[0])
	}
}

func TestProblemsThatOthersGotWrong(t *testing.T) {
	s := newSolver(t, 64)
	for _, row := range cases.Sample(rows(t, "problems.tsv"), 12) {
		t.Run(row[0], func(t *testing.T) {
			pos, shortest, tsume := parse(t, row[1]), row[2], row[3]
			result := solve(t, s, pos, Options{Nodes: 5_000_000, Any: true})
			requireMatingLine(t, pos, result)
			if shortest != "-" {
				result = solve(t, s, pos, Options{Shortest: true, Nodes: 5_000_000})
				requireMatingLine(t, pos, result)
				require.Equal(t, shortest, strconv.Itoa(len(result.Moves)))
			}
			if tsume != "-" {
				result = solve(t, s, pos, Options{Tsume: true, Nodes: 5_000_000})
				replay(t, pos, result.Moves)
				require.Equal(t, tsume, strconv.Itoa(len(result.Moves)))
			}
		})
	}
}
