package main

import (
	"bufio"
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/textio"
)

const (
	cornerKing      = "9/9/9/9/9/9/9/9/8K b - 1"
	cornerKingMoves = "1i1h 1i2h 1i2i"
)

func TestABadLineKeepsItsPlace(t *testing.T) {
	file := tempFile(t, "positions", "\ufeff# a title\r\n"+cornerKing+"\r\n\r\nmoves 7g7e\r\n"+cornerKing+" # again\r\n")
	out := idaten(t, "moves", "--file", file)
	out.fails(t, statusFailure, "1 of 3 lines failed, first line 4: ")
	assert.Regexp(t, "^"+cornerKingMoves+"\nerror: line 4: .*7g7e.*\n"+cornerKingMoves+"\n$", out.stdout)

	out = idaten(t, "moves", "--file", file, "--json")
	assert.Equal(t, statusFailure, out.status)
	answers := decodeLines[badInput](t, out.stdout)
	require.Len(t, answers, 3)
	assert.Equal(t, 4, answers[1].Line)
	assert.Contains(t, answers[1].Error, "7g7e")
	assert.Zero(t, answers[2])
}

func TestAnEmptyFileIsPointedOut(t *testing.T) {
	assert.Equal(t, outcome{statusOK, "", "idaten: the input has no positions\n"}, idatenWithInput(t, "# nothing\n", "moves", "--file", "-"))
}

func TestABadPositionPrintsNoResult(t *testing.T) {
	out := idaten(t, "moves", "moves", "7g7e")
	out.fails(t, statusFailure, "7g7e")
	assert.Empty(t, out.stdout)
}

func TestALongLineIsRefusedAndTheRestAnswered(t *testing.T) {
	padded := cornerKing + strings.Repeat(" ", textio.MaxLen-len(cornerKing))
	out := idatenWithInput(t, padded+"\n"+padded+" \n"+cornerKing, "moves", "--file", "-")
	out.fails(t, statusFailure, "line 2")
	assert.Equal(t, cornerKingMoves+"\nerror: line 2: the line is longer than 1 MiB\n"+cornerKingMoves+"\n", out.stdout)
}

func TestAnswersComeAtOnceAndCtrlCEndsTheWait(t *testing.T) {
	stdin, typed := io.Pipe()
	printed, stdout := io.Pipe()
	defer typed.Close() //nolint:errcheck // cannot fail
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var stderr strings.Builder
	status := make(chan int)
	go func() { status <- run(ctx, []string{"moves", "--file", "-"}, stdin, stdout, &stderr) }()

	answers := bufio.NewScanner(printed)
	ask := func(text string) string {
		go io.WriteString(typed, text) //nolint:errcheck // the answer shows that it arrived
		require.True(t, answers.Scan())
		return answers.Text()
	}
	assert.Equal(t, cornerKingMoves, ask(cornerKing+"\n"))
	assert.Equal(t, "error: line 2: the line is longer than 1 MiB", ask(strings.Repeat("9", textio.MaxLen+1)), "a line that has not ended")
	interrupt()
	assert.Equal(t, statusFailure, <-status)
	assert.Equal(t, "idaten: interrupted\n", stderr.String())
}

func TestFilesThatCannotBeRead(t *testing.T) {
	idaten(t, "moves", "--file", filepath.Join(t.TempDir(), "missing.sfen")).fails(t, statusFailure, "missing.sfen")
	dir := t.TempDir()
	idaten(t, "moves", "--file", dir).fails(t, statusFailure, dir)
	idaten(t, "moves", "--file", "-", "startpos").fails(t, statusUsage, "not both")
}

func TestInJSONWhatEndsARunIsItsLastAnswer(t *testing.T) {
	dir := t.TempDir()
	missing := filepath.Join(dir, "missing")
	for line, runs := range [][][]string{
		{{"moves", "--file", missing}, {"show", "--file", dir}, {"perft", "1", "--file", missing}, {"merge", missing}},
		{{"diff", "--engine", missing, "1", "--file", "-"}},
	} {
		for _, args := range runs {
			out := idatenWithInput(t, "startpos\nstartpos", append(args, "--json")...)
			answers := decodeLines[badInput](t, out.stdout)
			require.Len(t, answers, 1, args)
			assert.Equal(t, line, answers[0].Line)
			out.fails(t, statusFailure, "idaten: "+answers[0].Error+"\n")
		}
	}
}

func TestASuiteLineIsAPositionToOtherCommands(t *testing.T) {
	assert.Equal(t, cornerKingMoves+"\n", idatenWithInput(t, cornerKing+" ;D1 3 ;D2 9", "moves", "--file", "-").ok(t))
}

func TestAFileInPlaceOfAPosition(t *testing.T) {
	idaten(t, "perft", "1", tempFile(t, "positions", "startpos")).fails(t, statusFailure, "use --file")
}

func TestAFailedWriteIsAnError(t *testing.T) {
	reader, full := io.Pipe()
	reader.CloseWithError(assert.AnError)
	for _, args := range [][]string{{"moves"}, {"moves", "--file", "-"}, {"--version"}, {"--help"}, {"help", "perft"}, {"completion", "zsh"}} {
		var stderr strings.Builder
		assert.Equal(t, statusFailure, run(t.Context(), args, strings.NewReader("startpos"), full, &stderr))
		assert.Contains(t, stderr.String(), assert.AnError.Error())
	}
}
