package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// mateInThree is a traditional problem.
const mateInThree = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1"

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

// converse pipes commands to a new engine and returns the lines that it prints.
func converse(t *testing.T, commands ...string) []string {
	t.Helper()
	lines, err := serve(t, commands...)
	require.NoError(t, err)
	return lines
}

func serve(t *testing.T, commands ...string) ([]string, error) {
	var out strings.Builder
	in := "setoption name USI_Hash value 1\n" + strings.Join(commands, "\n")
	err := newEngine().Serve(t.Context(), strings.NewReader(in), &out)
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n"), err
}

func last(lines []string) string { return lines[len(lines)-1] }

func bestMove(t *testing.T, lines []string) string {
	t.Helper()
	move, found := strings.CutPrefix(last(lines), "bestmove ")
	require.True(t, found, lines)
	return strings.Fields(move)[0]
}

func infos(lines []string) (found []usi.Info) {
	for _, line := range lines {
		if info, ok := usi.ParseInfo(line); ok {
			found = append(found, info)
		}
	}
	return found
}

func TestStop(t *testing.T) {
	for _, command := range []string{"go infinite", "go depth 64", "go ponder byoyomi 1", "go btime 999999999 wtime 999999999"} {
		move := bestMove(t, converse(t, "position sfen "+corpus.Matsuri, command, "isready", "stop"))
		assert.Equal(t, 1, parse(t, corpus.Matsuri+" moves "+move).Ply(), command)
	}
}

func TestItNamesAMoveToPonderOn(t *testing.T) {
	assert.Regexp(t, `^bestmove \S+ ponder \S+$`, last(converse(t, "go ponder depth 2", "ponderhit")))
}

func TestBook(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my book.db")
	require.NoError(t, os.WriteFile(path, []byte("sfen "+corpus.Start+"\n1g1f 1c1d 90 1 0\n9g9f none 0 1 7\n"), 0o600))
	load := "setoption name BookFile value " + path
	assert.Equal(t, "bestmove 1g1f ponder 1c1d", last(converse(t, load, "go depth 1")))
	assert.Equal(t, "bestmove 9g9f", last(converse(t, load, "setoption name BookChoice value count", "go depth 1")))
	assert.Equal(t, "7g7f", bestMove(t, converse(t, load, "go depth 1 searchmoves 7g7f")))
	assert.NotContains(t, []string{"1g1f", "9g9f"}, bestMove(t, converse(t, load, "setoption name USI_OwnBook value false", "go depth 1")))
}

func TestAFileThatFailsToLoadIsAnError(t *testing.T) {
	garbage := filepath.Join(t.TempDir(), "garbage.bin")
	require.NoError(t, os.WriteFile(garbage, []byte("not a network"), 0o600))
	for _, setting := range [][2]string{{"EvalFile", garbage}, {"EvalFile", garbage + ".missing"}, {"BookFile", garbage + ".missing"}} {
		lines, err := serve(t, "setoption name "+setting[0]+" value "+setting[1], "isready", "go depth 1")
		require.Error(t, err)
		require.Len(t, lines, 1, "neither readyok nor a move")
		assert.Contains(t, lines[0], "garbage.bin")
	}
}

func TestATryIsPlayedAndNotDeclared(t *testing.T) {
	lines := converse(t, "setoption name DeclarationRule value try", "position sfen 9/4K4/9/9/9/9/9/k8/9 b - 1", "go depth 3")
	assert.Equal(t, "5b5a", bestMove(t, lines))
}

func TestBenchCountsTheSameNodesOnEveryBackend(t *testing.T) {
	var first string
	backendtest.Each(t, func(t *testing.T) {
		lines := converse(t, "bench 6", "go depth 5", "bench 6")
		require.Regexp(t, `^\d{4,} nodes \d+ ms \d+ nps$`, lines[0])
		first = cmp.Or(first, strings.Fields(lines[0])[0])
		assert.Equal(t, first, strings.Fields(lines[0])[0])
		assert.Equal(t, first, strings.Fields(last(lines))[0], "an earlier search leaves no trace")
	})
	assert.Contains(t, last(converse(t, "bench deep")), "want a depth")
}

func TestDeclarationRule(t *testing.T) {
	under := func(rule, sfen string) []string {
		return converse(t, "setoption name DeclarationRule value "+rule, "position sfen "+sfen, "go depth 3")
	}
	for _, row := range cases.Table("declaration.tsv") {
		if pos := parse(t, row.Get("sfen")); pos.CanDeclare(position.Points27) && !pos.CanDeclare(position.Points24) {
			assert.Equal(t, "win", bestMove(t, under("27", pos.SFEN())))
			assert.NotEqual(t, "win", bestMove(t, under("24", pos.SFEN())))
			assert.Contains(t, strings.Join(under("try", "9/9/4K4/9/9/9/9/9/k8 b - 1"), "\n"), " score mate 3 ")
			return
		}
	}
	t.Fatal("no case tells the rules apart")
}

func TestGoMate(t *testing.T) {
	for sfen, want := range map[string]string{
		"8k/9/8P/9/9/9/9/9/9 b G 1": "G*1b",
		"8k/9/9/9/9/9/9/9/9 b P 1":  "nomate",
		"startpos":                  "nomate",
		"9/9/9/9/9/9/9/9/9 b G 1":   "nomate",

		"5S2k/6+B1l/8p/7N1/9/9/9/9/K8 b - 1 moves 3b3c 1a2a 3c3b 2a1a": "3b3c 1a2a 2d3b+",
	} {
		assert.Equal(t, "checkmate "+want, last(converse(t, "position "+sfen, "go mate 600000")), sfen)
	}
	assert.Regexp(t, `^checkmate 1f5b\+ (4a5b S\*4b|6a5b S\*6b)$`, last(converse(t, "position sfen "+mateInThree, "go mate 600000")))
	assert.Contains(t, fmt.Sprint(converse(t, "position sfen 6k2/9/5NG2/9/9/9/9/9/9 w G2r2b2g4s3n4l18p 1", "go mate 600000")), "score mate -2 ")

	const interpositions = "8k/6+P2/8P/9/9/9/9/9/R8 b r2b4g4s4n4l16p 1"
	if !testing.Short() {
		line := strings.TrimPrefix(last(converse(t, "position sfen "+interpositions, "go mate 600000")), "checkmate ")
		assert.True(t, movegen.IsMated(parse(t, interpositions+" moves "+line)))
	}
	const endless = "9/9/9/9/4k4/9/9/9/9 b 2B4N4L4P2r4g4s14p 1"
	assert.Equal(t, "checkmate timeout", last(converse(t, "position sfen "+endless, "go mate infinite", "stop")))
}

func TestEveryLimitGivesALegalMove(t *testing.T) {
	for _, limit := range []string{
		"nodes 1", "nodes 1000", "depth 1", "movetime 5", "btime 0 wtime 0 byoyomi 10", "btime 0 wtime -5", "btime 9 wtime 90 binc 1 winc 1",
	} {
		move := bestMove(t, converse(t, "position sfen "+corpus.Matsuri, "go "+limit))
		assert.Equal(t, 1, parse(t, corpus.Matsuri+" moves "+move).Ply(), limit)
	}
}

// BenchmarkBench is for profiles. It takes a network from the variable EVALFILE.
func BenchmarkBench(b *testing.B) {
	e := &engine{hashMiB: 64, threads: 1, scale: 16, rule: "27", evalFile: os.Getenv("EVALFILE")}
	require.NoError(b, e.ready())
	for b.Loop() {
		require.NoError(b, e.bench(b.Context(), nil, nil, io.Discard))
	}
}
