package main

import (
	"bufio"
	"fmt"
	"go/build"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/corpus"
	"github.com/idaten-go/shogi/position"
)

func parse(t *testing.T, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

// converse pipes commands to a new engine and returns the lines that it prints.
func converse(t *testing.T, commands ...string) []string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, serve(strings.NewReader(strings.Join(commands, "\n")), &out))
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func last(lines []string) string { return lines[len(lines)-1] }

func bestMove(t *testing.T, lines []string) string {
	t.Helper()
	move, found := strings.CutPrefix(last(lines), "bestmove ")
	require.True(t, found, lines)
	return move
}

func TestOnlyTheExportedAPIIsUsed(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	require.Contains(t, pkg.Imports, "github.com/idaten-go/shogi/movegen")
	for _, path := range pkg.Imports {
		assert.NotContains(t, path, "/internal/")
	}
}

func TestHandshake(t *testing.T) {
	lines := converse(t, "\ufeffusi\r", "", "setoption name USI_Hash value 1\r", "setoption name USI_Ponder value true",
		"stop", "  isready  ", "usinewgame", "gameover lose", "quit", "isready")
	assert.Equal(t, []string{
		"id name Idaten example", "id author Idaten", "option name USI_Hash type spin default 16 min 1 max 1024", "usiok", "readyok",
	}, lines)
}

func TestBadInputIsExplainedAndChangesNothing(t *testing.T) {
	for command, cause := range map[string]string{
		"hello":                             `unknown command "hello"`,
		"position":                          "position unchanged",
		"position startpos moves 7g7f 7f7e": "7f7e",
		"position sfen 9/9 b - 1":           "ranks",
		"setoption":                         "want setoption name",
		"setoption name Threads value 2":    `unknown option "Threads"`,
		"setoption name USI_Hash value 0":   "1 to 1024",
		"go depth":                          "depth takes a number",
		"go depth -1":                       "depth takes a number",
		"go perft 0":                        "from 1 to 64",
		"go btime 99999999999999999999":     "btime takes a number",
		"go quickly":                        `unknown argument "quickly"`,
		strings.Repeat("x", 3<<20):          "too long",
	} {
		lines := converse(t, "position sfen "+corpus.MaxMoves, command, "go perft 1")
		assert.True(t, strings.HasPrefix(lines[0], "info string "), lines[0])
		assert.Contains(t, lines[0], cause)
		assert.Equal(t, "Nodes searched: 593", last(lines))
	}
}

func TestGoPerft(t *testing.T) {
	lines := converse(t, "go perft 3", "quit")
	assert.Len(t, lines, 31)
	assert.Contains(t, lines, "7g7f: 1110")
	assert.Equal(t, "Nodes searched: 25470", last(lines))
	assert.Equal(t, "Nodes searched: 28684", last(converse(t, "position sfen "+corpus.Matsuri, "go perft 2")))
}

func TestStop(t *testing.T) {
	for command, answer := range map[string]string{
		"go infinite": "bestmove ", "go depth 64": "bestmove ", "go btime 999999999 wtime 999999999": "bestmove ",
		"go perft 20": "info string perft stopped",
	} {
		assert.Contains(t, last(converse(t, "position sfen "+corpus.Matsuri, command, "isready", "stop")), answer, command)
	}
}

func TestAnInfiniteSearchAnswersOnlyAfterStop(t *testing.T) {
	in, commands := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(serve(in, out)) }()
	lines := bufio.NewScanner(answers)
	ask := func(command string) string {
		fmt.Fprintln(commands, command)
		require.True(t, lines.Scan())
		return lines.Text()
	}
	assert.Contains(t, ask("position sfen 8k/9/8P/9/9/9/9/9/9 b G 1\ngo infinite"), "score mate 1 ")
	assert.Equal(t, "readyok", ask("isready"))
	assert.Equal(t, "bestmove G*1b", ask("stop"))
	fmt.Fprintln(commands, "quit")
	assert.False(t, lines.Scan())
	assert.NoError(t, lines.Err())
}

func TestEveryLimitGivesALegalMove(t *testing.T) {
	for _, limit := range []string{
		"nodes 1", "nodes 1000", "depth 1", "movetime 5", "btime 0 wtime 0 byoyomi 10", "btime 0 wtime -5", "btime 9 wtime 90 binc 1 winc 1",
	} {
		move := bestMove(t, converse(t, "position sfen "+corpus.Matsuri, "go "+limit))
		assert.Equal(t, 1, parse(t, corpus.Matsuri+" moves "+move).Ply(), limit)
	}
}
