package usi

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

const ms = time.Millisecond

func moves(text string) []shogi.Move { return new(words(strings.Fields(text))).moves() }

func move(text string) shogi.Move { return moves(text)[0] }

// after returns the words of a line after its command.
func after(line string) words { return strings.Fields(line)[1:] }

func TestPositionCommandKeepsTheHistory(t *testing.T) {
	for _, text := range cases.Sample(cases.Lines("games.usi"), 10) {
		pos := parse(t, text)
		again := parse(t, PositionCommand(pos))
		require.Equal(t, pos.History(), again.History())
		require.Equal(t, pos.SFEN(), again.SFEN())
	}
	pos := parse(t, "4k4/9/9/9/9/9/9/9/4K4 w - 8 moves 5a5b")
	assert.Equal(t, "position sfen 4k4/9/9/9/9/9/9/9/4K4 w - 8 moves 5a5b", PositionCommand(pos))
	pos.Do(shogi.NullMove)
	pos.Do(move("5b5c"))
	assert.Equal(t, "position sfen 9/4k4/9/9/9/9/9/9/4K4 w - 10 moves 5b5c", PositionCommand(pos))
	assert.Equal(t, "position startpos", PositionCommand(nil))
}

func TestLimitsReadAsTheyPrint(t *testing.T) {
	for line, want := range map[string]Limits{
		"go":          {},
		"go infinite": {Infinite: true},
		"go ponder btime 1000 wtime 2000 byoyomi 30":          {Ponder: true, Clock: &Clock{Time: [2]time.Duration{1000 * ms, 2000 * ms}, Byoyomi: 30 * ms}},
		"go btime 0 wtime -5 binc 1 winc 2":                   {Clock: &Clock{Time: [2]time.Duration{0, -5 * ms}, Increment: [2]time.Duration{ms, 2 * ms}}},
		"go btime 0 wtime 0 byoyomi 0 movestogo 9":            {Clock: &Clock{MovesToGo: 9}},
		"go movetime 5 depth 6 nodes 7 searchmoves 7g7f P*5e": {MoveTime: 5 * ms, Depth: 6, Nodes: 7, SearchMoves: moves("7g7f P*5e")},
	} {
		limits, task, complaints := parseGo(after(line))
		assert.Equal(t, want, limits)
		assert.Equal(t, playTask, task)
		assert.Empty(t, complaints)
		assert.Equal(t, line, want.String())
	}
}

func TestOddGoCommands(t *testing.T) {
	for line, want := range map[string]string{
		"go searchmoves 7g7f 2g2f depth 3": "go depth 3 searchmoves 7g7f 2g2f",
		"go rtime 100 quickly depth 3":     "go depth 3",
		"go depth nodes 5":                 "go depth 1 nodes 5",
		"go depth -1 movetime 0":           "go movetime 1 depth 1",
		"go byoyomi 1500.5":                "go btime 0 wtime 0 byoyomi 1500",
		"go btime 99999999999999999999":    "go btime 1000000000000 wtime 0 byoyomi 0",
		"go mate 300":                      "go movetime 300",
	} {
		limits, _, _ := parseGo(after(line))
		assert.Equal(t, want, limits.String(), line)
	}
}

func TestGameScore(t *testing.T) {
	for score, want := range map[Score]int{
		{Centipawns, -31, UpperBound}: -31, {Kind: Centipawns, Value: 99_999}: 30_999,
		{Kind: Mating, Value: 5}: 31_995, {Kind: Mated, Value: 4}: -31_996, {Kind: Mated}: -32_000, {Kind: Mated, Value: 9999}: -31_000,
	} {
		for mover, sign := range []int{shogi.Black: 1, shogi.White: -1} {
			got, known := score.GameScore(shogi.Color(mover))
			assert.True(t, known)
			assert.Equal(t, sign*want, got, score)
		}
	}
	_, known := Score{}.GameScore(shogi.Black)
	assert.False(t, known)
}

func TestInfoReadsAsItPrints(t *testing.T) {
	for line, want := range map[string]Info{
		"info depth 9 seldepth 12 multipv 2 score cp -31 upperbound nodes 5000 nps 250000 hashfull 3 time 20 pv 7g7f 3c3d": {
			Depth: 9, SelDepth: 12, MultiPV: 2, Score: Score{Centipawns, -31, UpperBound},
			Nodes: 5000, NPS: 250000, HashFull: 3, Time: 20 * ms, PV: moves("7g7f 3c3d"),
		},
		"info nodes 9 time 0":                 {Nodes: 9},
		"info score cp 0":                     {Score: Score{Kind: Centipawns}},
		"info score mate 5 lowerbound":        {Score: Score{Mating, 5, LowerBound}},
		"info score mate -4":                  {Score: Score{Kind: Mated, Value: 4}},
		"info score mate +":                   {Score: Score{Kind: Mating}},
		"info score mate - time 3":            {Score: Score{Kind: Mated}, Time: 3 * ms},
		"info currmove P*5e currmovenumber 7": {CurrMove: move("P*5e"), CurrMoveNumber: 7},
		"info depth 1 string 定跡  pv 7g7f":     {Depth: 1, Text: "定跡  pv 7g7f"},
	} {
		info, ok := ParseInfo(line)
		assert.True(t, ok)
		assert.Equal(t, want, info)
		assert.Equal(t, line, want.String())
	}
	assert.Equal(t, "info pv 7g7f\ninfo string a bestmove resign", Info{PV: moves("7g7f"), Text: "a\nbestmove resign"}.String())
}

func TestOddInfoLines(t *testing.T) {
	for line, want := range map[string]string{
		"info depth 3 tbhits 0 wdl 1 2 3 pv 5a5b 5i5h rep_draw": "info depth 3 pv 5a5b 5i5h",
		"info multipv 1 score cp 0 depth 0 pv 2g2f none (50%)":  "info multipv 1 score cp 0 pv 2g2f",
		"info score mate -0 pv resign":                          "info score mate -",
		"info\tdepth  score cp nodes":                           "info",
	} {
		info, _ := ParseInfo(line)
		assert.Equal(t, want, info.String())
	}
	_, ok := ParseInfo("information")
	assert.False(t, ok)
}

func TestAnswersReadAsTheyPrint(t *testing.T) {
	for _, line := range []string{"bestmove 7g7f", "bestmove 8h2b+ ponder 3a2b", "bestmove resign", "bestmove win"} {
		best, ok := parseBestMove(after(line))
		assert.True(t, ok)
		assert.Equal(t, line, best.String())
	}
	for _, line := range []string{"checkmate G*1b", "checkmate nomate", "checkmate timeout", "checkmate notimplemented"} {
		answer, ok := parseCheckmate(after(line))
		assert.True(t, ok)
		assert.Equal(t, line, answer.String())
	}
	for _, line := range []string{"x", "x null", "x mate", "x 7g7"} {
		_, isMove := parseBestMove(after(line))
		_, isMate := parseCheckmate(after(line))
		assert.False(t, isMove || isMate, line)
	}
}

func TestOptionsReadAsTheyPrint(t *testing.T) {
	for line, want := range map[string]Option{
		"option name NodesLimit type spin default 0 min -1 max 9223372036854775807": {Name: "NodesLimit", Type: Spin, Default: "0", Min: -1, Max: 1<<63 - 1},
		"option name Analysis Contempt type combo default Both var Off var Both":    {Name: "Analysis Contempt", Type: Combo, Default: "Both", Choices: []string{"Off", "Both"}},
		"option name Dir type filename default my var dir":                          {Name: "Dir", Type: Filename, Default: "my var dir"},
		"option name Log type string default <empty>":                               {Name: "Log", Type: String},
		"option name Clear Hash type button":                                        {Name: "Clear Hash", Type: Button},
	} {
		o, ok := parseOption(after(line))
		assert.True(t, ok)
		assert.Equal(t, want, o)
		assert.Equal(t, line, want.String())
	}
}

func TestParseSetting(t *testing.T) {
	for text, want := range map[string]Setting{
		"Threads=1":             {"Threads", "1"},
		"Skill Level = a b=c\r": {"Skill Level", "a b=c"},
		"BookFile=":             {"BookFile", ""},
	} {
		setting, err := ParseSetting(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, setting)
	}
	for _, text := range []string{"", "Threads", "=1", "Threads=1\nquit"} {
		_, err := ParseSetting(text)
		assert.ErrorContains(t, err, "NAME=VALUE", text)
	}
}

func FuzzLines(f *testing.F) {
	f.Add("info depth 2 score mate - lowerbound pv 7g7f string x")
	f.Add("option name a type combo default b var b")
	f.Add("go ponder btime 1 winc 2 searchmoves 7g7f mate 3")
	f.Fuzz(func(t *testing.T, line string) {
		rest := words(strings.Fields(line))
		rest.next()
		parseOption(rest)
		parseBestMove(rest)
		parseCheckmate(rest)
		limits, _, _ := parseGo(rest)
		again, _, _ := parseGo(after(limits.String()))
		require.Equal(t, limits, again)
		if limits.Clock != nil {
			require.Positive(t, limits.Clock.Budget(shogi.Black, ms).Hard)
		}
		info, _ := ParseInfo(line)
		info.Text = ""
		reread, _ := ParseInfo(info.String())
		require.Equal(t, info.String(), reread.String())
	})
}
