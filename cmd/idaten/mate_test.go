package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/position"
)

const (
	mateIn3 = "7pk/7n1/6r1g/7NL/9/9/9/9/9 b Pr2b3g4s2n3l16p 1"
	// distantMate takes 15 plies, of which 14 are futile interpositions and their capture.
	distantMate = "8k/6+P2/8P/9/9/9/9/9/R8 b r2b4g4s4n4l16p 1"
	// endlessChecks has more checks than a test has time for.
	endlessChecks = "9/9/9/9/4k4/9/9/9/9 b 2R2B2G2S2N2L9P2g2s2n2l9p 1"
	// hardToShorten is soon proved, but its shortest mate is not.
	hardToShorten = "3+R1gknl/4+B1s2/6pp1/5p3/8p/9/9/9/9 b RSNPb3g2s2n3l13p 1"
	noKingToMate  = "9/9/9/9/9/9/9/9/4K4 b G 1"
)

func solved(t *testing.T, args ...string) mateAnswer {
	t.Helper()
	return decodeLines[mateAnswer](t, idaten(t, append([]string{"mate", "--json", "--hash", "2"}, args...)...).ok(t))[0]
}

func TestMateAnswers(t *testing.T) {
	o := idaten(t, "mate", "--shortest", mateIn3)
	require.Equal(t, "mate 3 P*1b 1c1b 1d1b+\n", o.ok(t))
	require.Regexp(t, `^\d+ nodes in [\d.]+ s\n$`, o.stderr)
	require.Equal(t, "no-mate\n", idaten(t, "mate").ok(t))
	require.Regexp(t, `^\{"sfen":"[^"]+","result":"no-mate","moves":\[\],"shortest":false,"nodes":1,"seconds":[\d.e-]+\}\n$`, idaten(t, "mate", "--json").ok(t))

	require.Len(t, solved(t, "--shortest", distantMate).Moves, 15)
	require.Len(t, solved(t, "--plies", "15", distantMate).Moves, 15)
	require.Equal(t, "no-mate", solved(t, "--plies", "14", distantMate).Result)

	a := solved(t, "--tsume", "8k/6+P2/8P/9/9/9/9/9/R8 b - 1")
	require.Equal(t, distantMate, a.SFEN)
	require.Len(t, a.Moves, 1)
}

func TestMateSaysWhetherItIsTheShortest(t *testing.T) {
	const mateIn7 = "5+P1k1/9/5+rB2/9/9/9/9/9/9 b RPb4g4s4n4l16p 1"
	require.Regexp(t, `^mate 7 `, idaten(t, "mate", mateIn7).ok(t))
	require.True(t, solved(t, mateIn7).Shortest)

	first := solved(t, "--any", mateIn7)
	require.False(t, first.Shortest)
	require.Greater(t, len(first.Moves), 7)
	line := strings.Join(first.Moves, " ")
	require.Equal(t, fmt.Sprintf("mate %d %s\n", len(first.Moves), line), idaten(t, "mate", "--any", mateIn7).ok(t))
	for _, flag := range []string{"--json=false", "--shortest", "--tsume"} {
		require.Equal(t, fmt.Sprintf("mate at most %d %s\n", first.Plies, line), idaten(t, "mate", flag, "--nodes", fmt.Sprint(first.Nodes), mateIn7).ok(t))
	}
}

func TestMateWithTheDefenderToMove(t *testing.T) {
	require.Regexp(t, `^mate 2 3a\w+ G\*\w+\n$`, idaten(t, "mate", "6k2/9/5NG2/9/9/9/9/9/9 w G2r2b2g4s3n4l18p 1").ok(t))
	require.Equal(t, "mate 0\n", idaten(t, "mate", "8k/8G/8P/9/9/9/9/9/9 w - 1").ok(t))
	a := solved(t, "--defender-first", "--tsume", "--as", "ki2", "6k2/9/5NG2/9/9/9/9/9/K8 w G 1")
	require.Equal(t, "6k2/9/5NG2/9/9/9/9/9/K8 w G2r2b2g4s3n4l18p 1", a.SFEN)
	require.Len(t, a.Notation, 2)
}

// lateContext is interrupted once it has been asked so often, which stands for a
// number of nodes and not for a time.
type lateContext struct {
	context.Context
	left   atomic.Int64
	cancel func()
}

func (c *lateContext) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestAnInterruptedMateKeepsItsLine(t *testing.T) {
	ctx := new(lateContext)
	ctx.Context, ctx.cancel = context.WithCancel(t.Context())
	ctx.left.Store(int64(solved(t, "--any", hardToShorten).Nodes/256 + 100))
	var stdout, stderr strings.Builder
	require.Equal(t, statusFailure, run(ctx, []string{"mate", "--shortest", "--hash", "2", hardToShorten}, nil, &stdout, &stderr))
	require.Regexp(t, `^mate at most \d+ \S`, stdout.String())
	require.Equal(t, "idaten: interrupted\n", stderr.String())
}

func TestAnInterruptedFileKeepsTheMatesBehindAHardProblem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout strings.Builder
	m := &mateCommand{cmd: new(cobra.Command)}
	m.cmd.SetContext(ctx)
	m.cmd.SetOut(&stdout)
	tasks, done := make(chan *mateTask, 3), make(chan struct{})
	close(done)
	for _, v := range []mate.Verdict{mate.Unknown, mate.Mate, mate.Unknown} {
		tasks <- &mateTask{answer: &mateAnswer{Result: v.String(), verdict: v}, done: done}
	}
	close(tasks)
	require.ErrorIs(t, m.printTasks(tasks, new(mateSummary)), context.Canceled)
	require.Equal(t, "unknown\nmate 0\n", stdout.String())
}

func TestMateLimits(t *testing.T) {
	a := solved(t, "--nodes", "100", endlessChecks)
	require.Equal(t, "unknown", a.Result)
	require.EqualValues(t, 100, a.Nodes)
	require.Empty(t, a.Moves)
	require.Equal(t, "unknown", solved(t, "--time", "5ms", endlessChecks).Result)
}

func TestMateRefusals(t *testing.T) {
	idaten(t, "mate", noKingToMate).fails(t, statusFailure, "no king to mate")
	idaten(t, "mate", "--file", "missing.sfen").fails(t, statusFailure, "missing.sfen")
	idaten(t, "mate", "--file", t.TempDir()).fails(t, statusFailure, "idaten: ")
	for flags, cause := range map[string]string{
		"--time 0s": "more than 0", "--time 10": "missing unit", "--plies 0": "at least 1", "--hash 0": "out of range",
		"--threads 5000": "from 1 to", "--as jkf": "usi, ki2, kif, csa", "--nodes -1": "plain digits",
		"--any --tsume": "cannot go with", "--file - startpos": "not both", "--file - --game a.kif": "only one",
	} {
		idaten(t, append([]string{"mate"}, strings.Fields(flags)...)...).fails(t, statusUsage, cause)
	}
}

func TestMateFileKeepsItsOrder(t *testing.T) {
	problems := []string{endlessChecks, mateIn3, "nonsense", noKingToMate, position.Start().SFEN(), distantMate}
	file := tempFile(t, "problems.sfen", "# a comment\r\n"+strings.Join(problems, "\r\n"))
	for _, threads := range []string{"1", "3", "100"} {
		o := idaten(t, "mate", "--file", file, "--nodes", "3000", "--threads", threads, "--hash", "4")
		o.fails(t, statusFailure, "2 of 6 lines failed, first line 4")
		require.Contains(t, o.stderr, "2 mate, 1 no-mate, 1 unknown")
		require.Regexp(t, `^unknown\nmate 3 .*\nerror: line 4: .*\nerror: line 5: .*no king.*\nno-mate\nmate (at most )?\d+ .*\n$`, o.stdout)
	}
	require.Contains(t, idaten(t, "mate", "--file", "-").stderr, "no positions")
}

func TestMateAnswersAPipeAtOnceAndCanBeInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	defer questions.Close() //nolint:errcheck // a pipe's Close cannot fail
	status := make(chan int)
	go func() { status <- run(ctx, []string{"mate", "--file", "-", "--hash", "2"}, stdin, stdout, io.Discard) }()

	_, err := io.WriteString(questions, mateIn3+"\n"+endlessChecks+"\n")
	require.NoError(t, err)
	line, err := bufio.NewReader(answers).ReadString('\n')
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(line, "mate 3 "), line)
	interrupt()
	require.Equal(t, statusFailure, <-status)
}

func TestMateSolvesAProblemFile(t *testing.T) {
	file := tempFile(t, "problem.kif", `後手の持駒：残り全部
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・v銀v玉v銀 ・ ・ ・|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ 銀 ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ 角|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：銀
手数----指手---------消費時間--
   1 ５二角成(16)
   2 同　銀(41)
   3 ４二銀打
   4 詰み
`)
	require.Regexp(t, "^mate 3 ▲５二角成 △同.?銀[左右] ▲[４６]二銀打\n$", idaten(t, "mate", "--game", file, "--tsume", "--as", "ki2").ok(t))
	a := solved(t, "--game", file, "--ply", "2", "--as", "kif", "--shortest")
	require.Equal(t, []string{"S*4b"}, a.Moves)
	require.Equal(t, []string{"４二銀打"}, a.Notation)
}
