package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/usi"
)

func TestEveryBackendSearchesTheSameNodes(t *testing.T) {
	type trace struct {
		nodes uint64
		best  usi.BestMove
	}
	var first []trace
	backendtest.Each(t, func(t *testing.T) {
		var traces []trace
		for _, sfen := range cases.Sample(corpus.Game(), 20) {
			pos := parse(t, sfen)
			r := &usi.Request{Limits: usi.Limits{Depth: 3}, Moves: slices.Collect(movegen.Moves(pos, movegen.Legal)), MultiPV: 1}
			s := newSearcher(t.Context(), pos, r, newTable(1), game.Rules{})
			best := s.deepen()
			require.Equal(t, sfen, pos.SFEN())
			traces = append(traces, trace{s.nodes, best})
		}
		if first == nil {
			first = traces
		}
		assert.Equal(t, first, traces)
		assert.True(t, slices.ContainsFunc(traces, func(tr trace) bool { return tr.nodes > 1000 }))
	})
}

func TestBestMove(t *testing.T) {
	for name, c := range map[string]struct{ position, want string }{
		"takes a rook":     {"4k4/9/9/4r4/4P4/9/9/9/K8 b - 1", "5e5d"},
		"resigns if mated": {"8k/8G/8P/9/9/9/9/9/K8 w - 1", "resign"},
		"declares":         {cases.Table("declaration.tsv")[0].Get("sfen"), "win"},
		"repeats if behind": {
			"rr6k/9/9/9/9/9/9/9/8K b 2b4g 1 moves 1i2i 1a2a 2i1i 2a1a", "1i2i",
		},
	} {
		assert.Equal(t, c.want, bestMove(t, converse(t, "position sfen "+c.position, "go depth 3")), name)
	}
}

func TestQuiescenceSeesTheRecapture(t *testing.T) {
	assert.NotEqual(t, "5h5c+", bestMove(t, converse(t, "position sfen 4k4/4g4/4p4/9/9/9/9/4R4/K8 b - 1", "go depth 1")))
}

func TestNoPerpetualCheck(t *testing.T) {
	const behind = "8k/9/9/9/9/9/9/6R2/K8 b r2b4g4s 1 moves 3h1h 1a2a 1h2h 2a1a"
	assert.NotEqual(t, "2h1h", bestMove(t, converse(t, "position sfen "+behind, "go depth 3")))
}

func TestPerpetualCheckIsAMateOnlyAtTheFourthOccurrence(t *testing.T) {
	const start, cycle = "position sfen 7k1/9/9/9/9/9/9/9/K7R b - 1 moves ", "1i2i 2a1a 2i1i 1a2a "
	for _, info := range infos(converse(t, start+"1i2i 2a1a 2i1i", "go depth 4")) {
		assert.Equal(t, usi.Centipawns, info.Score.Kind)
		assert.Negative(t, info.Score.Value)
	}
	lines := converse(t, start+cycle+cycle+"1i2i 2a1a 2i1i", "go depth 4")
	assert.Equal(t, usi.Score{Kind: usi.Mating, Value: 1}, infos(lines)[0].Score)
	assert.Equal(t, "1a2a", bestMove(t, lines))
}

func TestMultiPV(t *testing.T) {
	const rookHangs = "position sfen 4k4/9/9/4r4/4P4/9/9/9/K8 b - 1"
	lines := infos(converse(t, "setoption name MultiPV value 9", rookHangs, "go depth 3"))
	require.Len(t, lines, 3*4) // there are four moves
	firsts := map[shogi.Move]bool{}
	for i, info := range lines[8:] {
		assert.Equal(t, i+1, info.MultiPV)
		assert.LessOrEqual(t, info.Score.Value, lines[8+max(i-1, 0)].Score.Value)
		assert.Positive(t, info.NPS)
		firsts[info.PV[0]] = true
	}
	assert.Len(t, firsts, 4)
	assert.Equal(t, "9i9h", bestMove(t, converse(t, rookHangs, "go depth 3 searchmoves 9i9h")))
	assert.Positive(t, infos(converse(t, "setoption name USI_Hash value 1", "go depth 4"))[3].HashFull)
}

func TestTheLastReportHasTheMovePlayed(t *testing.T) {
	for i, sfen := range cases.Sample(corpus.Game(), 20) {
		nodes := 3000 + uint64(i)*500
		lines := converse(t, "setoption name USI_Hash value 1", "position sfen "+sfen, fmt.Sprint("go nodes ", nodes))
		if reports := infos(lines); len(reports) > 0 {
			final := reports[len(reports)-1]
			assert.Equal(t, final.PV[0].String(), bestMove(t, lines), sfen)
			assert.True(t, final.Nodes == nodes || final.Score.Kind != usi.Centipawns, sfen)
		}
	}
}

func TestMateScores(t *testing.T) {
	lines := converse(t, "position sfen "+mateInThree, "go depth 9")
	assert.Contains(t, lines[len(lines)-2], " score mate 3 ")
	lines = converse(t, "position sfen "+mateInThree+" moves "+bestMove(t, lines), "go depth 9")
	assert.Contains(t, lines[len(lines)-2], " score mate -2 ")
}

func TestThePickerYieldsEachLegalMoveOnce(t *testing.T) {
	for i, sfen := range cases.Sample(cases.Lines("stress.sfen"), 300) {
		pos := parse(t, sfen)
		want := slices.Sorted(movegen.Moves32(pos, movegen.Legal))
		p := picker{pos: pos, history: new(history), info: pos.CheckInfo(), hint: shogi.EndMove}
		if i%2 == 0 && len(want) > 0 {
			p.hint = want[i%len(want)].Move()
		}
		require.Equal(t, want, slices.Sorted(p.all), sfen)
	}
}

func TestEvalChangeKeepsUpWithEvaluate(t *testing.T) {
	for _, text := range cases.Sample(cases.Lines("games.usi"), 30) {
		for pos := parse(t, text); pos.Ply() > 0; {
			want := evaluate(pos) - evalChange(pos.ChangeAt(pos.Ply()-1))
			pos.Undo()
			require.Equal(t, want, evaluate(pos), pos)
			require.Equal(t, -want, evaluate(pos.FlipSide()), pos)
		}
	}
}

func TestTheTableCountsMatesFromTheEntry(t *testing.T) {
	table := newTable(1)
	table.store(entry{key: 7, score: mateScore - 5, bound: exact}, 2)
	assert.EqualValues(t, mateScore-9, table.probe(7, 6).score)
	assert.Zero(t, table.probe(8, 6))
}

func BenchmarkSearch(b *testing.B) {
	var nodes uint64
	table := newTable(16)
	for i := 0; b.Loop(); i++ {
		pos := parse(b, corpus.Game()[i*37%len(corpus.Game())])
		r := &usi.Request{Limits: usi.Limits{Nodes: 100_000}, Moves: slices.Collect(movegen.Moves(pos, movegen.LegalAll)), MultiPV: 1}
		if len(r.Moves) > 0 {
			s := newSearcher(b.Context(), pos, r, table, game.Rules{})
			s.deepen()
			nodes += s.nodes
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
