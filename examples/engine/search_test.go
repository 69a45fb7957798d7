package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/usi"
)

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

func TestItResignsRatherThanCheckPerpetually(t *testing.T) {
	const cycle = "1i2i 2a1a 2i1i 1a2a "
	for position, check := range map[string]string{
		"7k1/9/9/9/9/9/9/9/K7R b - 1 moves " + cycle + cycle + "1i2i 2a1a":     "2i1i", // the reply is the fourth occurrence
		"8k/9/9/9/9/9/9/9/K7R w - 1 moves 1a2a " + cycle + cycle + "1i2i 2a1a": "2i1i", // the check is
	} {
		assert.Equal(t, "resign", bestMove(t, converse(t, "position sfen "+position, "go depth 3 searchmoves "+check)))
		assert.NotContains(t, []string{check, "resign"}, bestMove(t, converse(t, "position sfen "+position, "go depth 3")))
	}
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

// Pruning may miss a mate, but a mate that is announced must be there.
func TestMatesAgainstExhaustiveSearch(t *testing.T) {
	var short, found int
	for _, text := range cases.Sample(cases.Lines("games.usi"), 40) {
		pos := parse(t, text)
		for range 3 + pos.Ply()%2*2 { // most of the games end in mate
			pos.Undo()
		}
		_, shortest := mate.Within(pos, 5)
		if shortest == 0 {
			continue
		}
		reports := infos(converse(t, "position sfen "+pos.SFEN(), "go nodes 30000"))
		short++
		if score := reports[len(reports)-1].Score; score.Kind == usi.Mating {
			found++
			assert.GreaterOrEqual(t, score.Value, shortest, pos)
		}
	}
	assert.Positive(t, found)
	assert.GreaterOrEqual(t, found, short*9/10)
}

func TestEveryReportedLineIsLegal(t *testing.T) {
	for _, threads := range []string{"1", "3"} {
		for _, sfen := range cases.Sample(corpus.Game(), 10) {
			lines := converse(t, "setoption name Threads value "+threads, "position sfen "+sfen, "go nodes 20000")
			require.NotEmpty(t, infos(lines), sfen)
			for _, info := range infos(lines) {
				pos := parse(t, sfen)
				for _, m := range info.PV {
					require.NoError(t, pos.Play(m), "%s: %v", sfen, info)
				}
				assert.LessOrEqual(t, info.Nodes, uint64(20_002))
			}
		}
	}
}

func TestOddPositions(t *testing.T) {
	for _, sfen := range cases.Sample(cases.Lines("stress.sfen"), 40) {
		pos := parse(t, sfen)
		switch move := bestMove(t, converse(t, "position sfen "+sfen, "go nodes 3000")); move {
		case "resign":
			assert.True(t, movegen.IsMated(pos), sfen)
		case "win":
		default:
			assert.Equal(t, 1, parse(t, sfen+" moves "+move).Ply())
		}
	}
}

func TestAGiftBeforeTheRootIsNoWin(t *testing.T) {
	// White has given a pawn away, and the king's return makes the first board again.
	const gift = "position sfen 7k1/9/9/9/9/9/9/9/7K1 w p 1 moves P*2h 2i2h 2a1a 2h1h 1a2a"
	for _, info := range infos(converse(t, gift, "go depth 1 searchmoves 1h2i")) {
		assert.False(t, decisive(info.Score.Value), info)
	}
}

func TestTheMoveLimitDraws(t *testing.T) {
	lines := infos(converse(t, "setoption name MaxMovesToDraw value 100", "position sfen 4k4/9/9/9/9/9/9/9/4K4 b R 99", "go depth 4"))
	assert.Equal(t, usi.Score{Kind: usi.Centipawns}, lines[len(lines)-1].Score)
}
