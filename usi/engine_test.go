package usi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/position"
)

// answering is an engine that gives the same answer everywhere.
func answering(best BestMove) *Engine {
	return &Engine{Search: func(context.Context, *position.Position, *Request) BestMove { return best }}
}

// converse pipes commands to the engine and returns what it prints.
func converse(t *testing.T, e *Engine, commands ...string) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, e.Serve(t.Context(), strings.NewReader(strings.Join(commands, "\n")), &out))
	return out.String()
}

func TestEveryWordOfGoGetsAnAnswer(t *testing.T) {
	for _, words := range []string{
		"", "btime 9 wtime 9 movestogo 5", "depth 1 searchmoves 7g7f", "searchmoves 7g7f 7g7e nodes 5", "ponder", "infinite",
		"ponder btime 0 wtime 0 byoyomi 9", "quickly depth 1", "depth", "btime x", "searchmoves 1a1b movetime 1",
	} {
		out := converse(t, answering(BestMove{Move: move("7g7f")}), "go "+words)
		assert.True(t, strings.HasSuffix(out, "bestmove 7g7f\n"), out)
		assert.Equal(t, 1, strings.Count(out, "bestmove"), out)
	}
}

func TestARejectedPositionIsNotReplacedByTheLast(t *testing.T) {
	e := answering(BestMove{Move: move("7g7f")})
	e.Mate = func(context.Context, *position.Position, *Request) Checkmate { return Checkmate{Result: NoMate} }
	for command, cause := range map[string]string{
		"position":                          "no position",
		"position startpos moves 7g7f 7f7e": "7f7e",
		"position sfen 9/9 b - 1":           "ranks",
		"position startpos" + strings.Repeat(" ", position.MaxTextLen) + "moves 2g2f": "too long",
	} {
		out := converse(t, e, "position startpos", command, "go depth 1", "go mate 9", "go perft 1", "position startpos", "go depth 1")
		assert.Regexp(t, "(?s)^info string .*"+cause+".*bestmove resign\n.*checkmate timeout\ninfo string perft stopped.*\nbestmove 7g7f\n$", out)
	}
}

func TestOptionsAreTyped(t *testing.T) {
	on, number, style, path, presses, readied := false, 4, "a", "x", 0, 0
	e := answering(BestMove{})
	e.Ready = func() error { readied++; return nil }
	e.Options = []Option{
		CheckOption("On", &on), SpinOption("N", &number, -5, 5), ComboOption("Style", &style, "a", "B"),
		FilenameOption("Path", &path), ButtonOption("Press", func() { presses++ }),
	}
	assert.Equal(t, "readyok\nreadyok\nreadyok\n", converse(t, e,
		"\ufeffisready\r", "", "setoption name on value TRUE\r", "setoption\tname  N value -5", "setoption name Style value b",
		"setoption name Path value C:\\my  value\\go.db ", "setoption name Press", "setoption name USI_Hash value 256",
		"debug on", "stop", "ponderhit", "joho isready", "isready", "quit", "isready"))
	assert.Equal(t, []any{true, -5, "B", `C:\my  value\go.db`, 1, 2}, []any{on, number, style, path, presses, readied})

	for command, cause := range map[string]string{
		"hello":                           `unknown command "hello"`,
		"setoption":                       "want setoption name",
		"setoption name N 3":              "want setoption name N value",
		"setoption name Threads value 2":  `unknown option "Threads"`,
		"setoption name N value 6":        "N takes a number from -5 to 5",
		"setoption name On value perhaps": "true or false",
		"setoption name Style value c":    "one of a, B",
	} {
		assert.Regexp(t, "^info string .*"+cause, converse(t, e, command))
	}
	for _, empty := range []string{"", "<empty>"} {
		converse(t, e, "setoption name Path value "+empty)
		assert.Empty(t, path)
	}
}

func TestOnlyTheAuthorsOptionsCallForReady(t *testing.T) {
	for setting, want := range map[string]int{"N value 2": 2, "N value 3": 1, "MultiPV value 2": 1, "USI_Ponder value true": 1} {
		n, readied := 1, 0
		e := answering(BestMove{})
		e.Options, e.MaxMultiPV = []Option{SpinOption("N", &n, 1, 2)}, 2
		e.Ready = func() error { readied++; return nil }
		converse(t, e, "isready", "setoption name "+setting, "go depth 1")
		assert.Equal(t, want, readied, setting)
	}
}

func TestTheAuthorsMistakesAreRefused(t *testing.T) {
	n := 9
	for cause, options := range map[string][]Option{
		"one word":      {SpinOption("a b", &n, 0, 9)},
		"given twice":   {SpinOption("moveoverhead", &n, 0, 9)},
		"no variable":   {CheckOption("a", nil)},
		"from 0 to 8,":  {SpinOption("a", &n, 0, 8)},
		"option x has ": {{Name: "x", Type: Button}},
	} {
		e := answering(BestMove{})
		e.Options = options
		assert.ErrorContains(t, e.Serve(t.Context(), strings.NewReader(""), io.Discard), cause)
	}
	assert.ErrorContains(t, new(Engine).Serve(t.Context(), nil, nil), "no Search")
}

func TestAnswersAreChecked(t *testing.T) {
	const only = "go depth 1 searchmoves 7g7f"
	for best, want := range map[BestMove]string{
		{move("7g7f"), move("3c3d")}:  "bestmove 7g7f ponder 3c3d\n",
		{move("7g7f"), move("2g2f")}:  "bestmove 7g7f\n",
		{shogi.WinMove, move("3c3d")}: "bestmove win\n",
		{}:                            "bestmove 7g7f\n",
		{Move: move("2g2f")}:          "info string the search chose 2g2f, which it may not play\nbestmove 7g7f\n",
	} {
		assert.Equal(t, want, converse(t, answering(best), only))
	}
	e := answering(BestMove{Move: shogi.WinMove})
	assert.Equal(t, "bestmove resign\n", converse(t, e, "position sfen 8k/8G/8P/9/9/9/9/9/K8 w - 1", "go depth 1"))
	assert.Equal(t, "checkmate notimplemented\n", converse(t, e, "go mate infinite"))
	for line, want := range map[string]string{"G*1b": "G*1b", "G*5e": "timeout", "R*1b": "timeout", "": "timeout"} {
		e.Mate = func(context.Context, *position.Position, *Request) Checkmate {
			return Checkmate{MateFound, moves(line)}
		}
		assert.Contains(t, converse(t, e, "position sfen 8k/9/8P/9/9/9/9/9/9 b G 1", "go mate 1000"), "checkmate "+want+"\n")
	}
}

func TestAMateMayStartWithTheDefender(t *testing.T) {
	e := answering(BestMove{})
	e.Mate = func(context.Context, *position.Position, *Request) Checkmate {
		return Checkmate{MateFound, moves("3a2a G*2b")}
	}
	assert.Equal(t, "checkmate 3a2a G*2b\n", converse(t, e, "position sfen 6k2/9/5NG2/9/9/9/9/9/9 w G2r2b2g4s3n4l18p 1", "go mate 1000"))
	assert.Equal(t, "info string the side to move is already mated\ncheckmate nomate\n",
		converse(t, e, "position sfen 6k2/9/5NG2/9/9/9/9/9/9 w G2r2b2g4s3n4l18p 1 moves 3a2a G*2b", "go mate 1000"))
}

func TestTheSearchGetsTheHistoryAndMultiPV(t *testing.T) {
	e := &Engine{MaxMultiPV: 5, Search: func(_ context.Context, pos *position.Position, r *Request) BestMove {
		r.Report(Info{Text: fmt.Sprint(pos.History(), r.MultiPV, len(r.Moves))})
		pos.Undo() // its own copy
		return BestMove{Move: shogi.ResignMove}
	}}
	assert.Equal(t, "info string [7g7f] 3 30\nbestmove resign\ninfo string [7g7f] 2 2\nbestmove resign\n", converse(t, e,
		"setoption name USI_MultiPV value 3", "position startpos moves 7g7f", "go depth 1", "go depth 1 searchmoves 3c3d 8c8d 1a1i"))
}

func TestHooksRunInOrder(t *testing.T) {
	var calls []string
	e := answering(BestMove{Move: shogi.ResignMove})
	e.NewGame = func() { calls = append(calls, "new") }
	e.GameOver = func(o Outcome) { calls = append(calls, string(o)) }
	e.Ready = func() error { calls = append(calls, "ready"); return nil }
	assert.Equal(t, "readyok\nbestmove resign\n", converse(t, e, "isready", "usinewgame", "go ponder", "gameover lose"))
	assert.Equal(t, []string{"ready", "new", "lose"}, calls)
}

func TestAnEngineThatCannotGetReadyEndsWithTheCause(t *testing.T) {
	e, cause := answering(BestMove{}), errors.New("no\nnetwork")
	e.Ready = func() error { return cause }
	for _, first := range []string{"isready", "go depth 1"} {
		var out strings.Builder
		require.ErrorIs(t, e.Serve(t.Context(), strings.NewReader(first+"\nisready\nusi\ngo depth 1\n"), &out), cause)
		assert.Equal(t, "info string Error: no network\n", out.String())
	}
}

func TestARefusedValueIsRecalledUntilItIsPutRight(t *testing.T) {
	e := answering(BestMove{Move: shogi.ResignMove})
	e.Options = []Option{SpinOption("N", new(1), 1, 2)}
	const refusal, answer = "info string Error: N takes a number from 1 to 2, not \"3\"\n", "bestmove resign\n"
	assert.Equal(t, refusal+refusal+answer+answer,
		converse(t, e, "setoption name N value 3", "go depth 1", "setoption name n value 2", "go depth 1"))
}

func TestATryIsPlayedAndNotDeclared(t *testing.T) {
	for sfen, want := range map[string]string{
		"9/4K4/9/9/9/9/9/k8/9 b - 1": "bestmove 5b5a",
		"9/K8/9/9/9/9/9/3k5/9 w - 1": "bestmove 6h5i",
	} {
		assert.Equal(t, want+"\n", converse(t, answering(BestMove{Move: shogi.WinMove}), "position sfen "+sfen, "go depth 1"))
		best, ok := Declare(parse(t, sfen), position.TryRule)
		assert.True(t, ok)
		assert.Equal(t, want, best.String())
		_, ok = Declare(parse(t, sfen), position.Points27)
		assert.False(t, ok)
	}
	// Where both win, only the author knows the rule.
	pos := parse(t, "9/+R3K4/+P+P+P+P+P+P+P+P+P/9/9/9/9/k8/9 b RBBGGGGSSSS 1")
	for rule, want := range map[position.DeclarationRule]string{position.Points27: "bestmove win\n", position.TryRule: "bestmove 5b5a\n"} {
		best, _ := Declare(pos, rule)
		assert.Equal(t, want, converse(t, answering(best), PositionCommand(pos), "go depth 1"))
	}
}

func TestGoPerft(t *testing.T) {
	e := answering(BestMove{})
	out := converse(t, e, "go perft 3", "position sfen "+corpus.Matsuri, "go perft 2", "quit")
	assert.Contains(t, out, "7g7f: 1110\n")
	assert.Contains(t, out, "\nNodes searched: 25470\n")
	assert.True(t, strings.HasSuffix(out, "\nNodes searched: 28684\n"))
	assert.Equal(t, "info string perft stopped\n", converse(t, e, "go perft 20", "stop"))
	assert.Contains(t, converse(t, e, "go perft 65"), "from 1 to 64")
}

func TestBrokenStreamsEndServe(t *testing.T) {
	e := &Engine{Search: func(ctx context.Context, _ *position.Position, r *Request) BestMove {
		r.Report(Info{Depth: 1})
		<-ctx.Done()
		return BestMove{}
	}}
	assert.ErrorIs(t, e.Serve(t.Context(), iotest.ErrReader(assert.AnError), io.Discard), assert.AnError)
	r, w := io.Pipe()
	require.NoError(t, r.Close())
	assert.ErrorIs(t, e.Serve(t.Context(), strings.NewReader("go depth 99\n"), w), io.ErrClosedPipe)
}
