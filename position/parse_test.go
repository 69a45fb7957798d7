package position_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

// parsed returns the position of a text that must be valid.
func parsed(t testing.TB, text string) *position.Position {
	t.Helper()
	p, err := position.Parse(text)
	require.NoError(t, err, text)
	return p
}

const (
	twoKings  = "4k4/9/9/9/9/9/9/9/4K4"
	oneDragon = "8k/9/7+R1/9/9/9/9/9/9"
)

func TestParseInputTable(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range cases.Table("inputs.tsv") {
			input := row.Get("input")
			if cause, refused := strings.CutPrefix(row.Get("result"), "error: "); refused {
				p, err := position.Parse(input)
				require.ErrorContains(t, err, cause, input)
				assert.Nil(t, p)
			} else {
				assert.Equal(t, row.Get("result"), parsed(t, input).SFEN(), input)
			}
		}
	})
}

func TestParseOtherForms(t *testing.T) {
	const want = oneDragon + " b P 1"
	for _, input := range []string{
		"\t" + want + "\r\n",
		strings.ReplaceAll(want, " ", "\u00a0"),
		oneDragon + " b 1P",
		oneDragon + " b P resign",
		want + " moves win",
		want + " moves draw",
		want + " rep_draw",
		want + " moves timeout",
		oneDragon + "_b_P_1_moves_rep_draw",
		oneDragon + " b P break",
		"https://lishogi.org/?sfen=8k/9/7%2BR1/9/9/9/9/9/9_b_P_1&variant=1#ai",
		"https://lishogi.org?sfen=" + oneDragon + "_b_P_1#friend",
		"lishogi.org/analysis/" + oneDragon + "_b_P_1",
		"http://www.lishogi.org/editor/" + oneDragon + "_b_P_1/",
		" https://lishogi.org/analysis/standard/" + oneDragon + "_b_P_1?color=gote#0\n",
		"https://lishogi.org/analysis/8k%2F9%2F7%2BR1/9/9/9/9/9/9%20b%20P%201",
		"https://lishogi.org/analysis?color=sente&sfen=" + oneDragon + "_b_P_1",
	} {
		assert.Equal(t, want, parsed(t, input).SFEN(), input)
	}
	for _, input := range []string{
		"position sfen startpos moves 7g7f 3c3d 8h2b+",
		"https://lishogi.org/analysis?moves=7g7f_3c3d_8h2b+",
		"https://lishogi.org/analysis/standard?moves=7g7f_3c3d_8h2b%2B",
	} {
		assert.Equal(t, parsed(t, "moves 7g7f 3c3d 8h2b+"), parsed(t, input), input)
	}
}

func TestParseWrapsAnIllegalMove(t *testing.T) {
	_, err := position.Parse("startpos moves 7g7f 3c3e")
	var illegal *position.IllegalMoveError
	require.ErrorAs(t, err, &illegal)
	assert.Equal(t, "3c3e", illegal.Move.String())
}

func TestParseNamesTheCause(t *testing.T) {
	for input, cause := range map[string]string{
		"":                                      "no position",
		" \n":                                   "no position",
		"sfen":                                  "no board",
		"position sfen moves 7g7f":              "no board",
		"startpos 7g7f":                         `unexpected "7g7f" after the position`,
		"startpos moves 7g7f null":              "move 2 (null) is not a USI move",
		"startpos moves 7g7f \x1b[2J":           `move 2 (\x1b[2J) is not a USI move`,
		"startpos moves 7g7e":                   "move 1 (7g7e) is illegal: the piece cannot get there",
		"startpos moves rep_draw 7g7f":          "a move after rep_draw",
		"position fen " + twoKings + "[] w 0 1": "Fairy-Stockfish",
		"lishogi.org/?sfen=5/5_b_-&variant=2":   `the variant "2"`,
		"https://lishogi.org/":                  "holds no position",
		"https://lishogi.organic/analysis":      "not to lishogi's analysis board",
		"startpos win 7g7f":                     "a move after win",
		twoKings + "/ b -":                      "10 ranks",
		"4k3/9/9/9/9/9/9/9/4K4 b -":             "rank a has 8 squares",
		"4k4/9//9/9/9/9/9/4K4 b -":              "rank c has 0 squares",
		"4k4/9/9/9/9/9/9/9/4K4P b -":            "rank i has 10 squares",
		"4k4/9/9/09/9/9/9/9/4K4 b -":            `rank d: "0" is not a piece`,
		"4k4/9/9/4歩4/9/9/9/9/4K4 b -":           `rank d: "歩" is not a piece`,
		"4k4/9/9/4p+4/9/9/9/9/4K4 b -":          "+ stands before its piece",
		"4+k4/9/9/9/9/9/9/9/4K4 b -":            "a king cannot be promoted",
		twoKings + " b":                         "the hands are missing",
		twoKings + " b 1":                       "the hands are missing",
		twoKings + " b moves 5i5h":              "the hands are missing",
		twoKings + " b +P":                      "a promoted piece cannot be in hand",
		twoKings + " b P-":                      `"-" is not a piece`,
		twoKings + " b 0P":                      "the count 0 is out of range",
		twoKings + " b 4294967297P":             "the count 4294967297 is out of range",
		twoKings + " b 32P":                     "Black holds 32 pawns, a set has 18",
		twoKings + " b rrrr":                    "White holds 4 rooks, a set has 2",
		twoKings + " b P p 1":                   `unexpected "p" after the hands`,
		twoKings + " b - 1 2":                   `unexpected "2" after the position`,
		twoKings + " b - 1000000001":            "move number out of range",
		"https://lishogi.org/analysis":          "holds no position",
		"https://lishogi.org/analysis/9%2":      "damaged link",
		"lishogi.org/editor/minishogi/5/5":      `the variant "minishogi"`,
		"https://lishogi.org/abcdefgh":          "not to lishogi's analysis board",
		"https://example.com/analysis/9/9/":     "not to lishogi's analysis board",
	} {
		_, err := position.Parse(input)
		assert.ErrorContains(t, err, cause, input)
	}
}

func TestParseKeepsTheMoves(t *testing.T) {
	for _, game := range cases.Sample(cases.Lines("games.usi"), 30) {
		origin, moves, _ := strings.Cut(game, " moves ")
		p := parsed(t, game)
		want := oracle.Parse(parsed(t, origin).SFEN())
		var played []string
		for _, m := range p.History() {
			want, played = want.After(m), append(played, m.String())
		}
		require.Equal(t, strings.TrimSuffix(moves, " resign"), strings.Join(played, " "))
		require.Equal(t, want, oracle.Parse(p.SFEN()))
	}
}

func shufflingGame(moves int) string {
	return "startpos moves" + strings.Repeat(" 5i4h 5a6b 4h5i 6b5a", moves/4)
}

// Work that grew with the square of the length would run for minutes here.
func TestParseLongGame(t *testing.T) {
	moves := 100_000
	if testing.Short() {
		moves = 2000
	}
	p := parsed(t, shufflingGame(moves))
	assert.Equal(t, moves, p.Ply())
	assert.Equal(t, position.Start().Key(), p.Key())
	assert.Equal(t, shogi.RepetitionDraw, p.Repetition())
}

func TestParseLengthLimit(t *testing.T) {
	longest := "startpos" + strings.Repeat(" ", position.MaxTextLen-len("startpos"))
	_, err := position.Parse(longest)
	require.NoError(t, err)
	_, err = position.Parse(longest + " ")
	assert.ErrorContains(t, err, "over the limit of 1 MiB")
}

func FuzzParse(f *testing.F) {
	for _, row := range cases.Table("inputs.tsv") {
		f.Add(row.Get("input"))
	}
	for _, prefix := range []string{"", twoKings + " ", twoKings + " b ", twoKings + " b - ", "moves ", "lishogi.org/editor/%"} {
		f.Add(prefix + strings.Repeat("\x1b\xff", 500))
		f.Add(prefix + strings.Repeat("9", 1000) + "P")
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := position.Parse(text)
		if err != nil {
			// Whatever the text held, the message is one short line that is safe to print.
			require.Less(t, len(err.Error()), 500)
			require.True(t, utf8.ValidString(err.Error()))
			require.NotRegexp(t, `\pC`, err.Error())
			return
		}
		again := parsed(t, p.SFEN())
		require.Equal(t, p.Setup(), again.Setup())
		require.Equal(t, p.Key(), again.Key())
	})
}

func BenchmarkParse(b *testing.B) {
	for _, c := range []struct{ name, text string }{
		{"sfen", cases.Lines("game.sfen")[500]},
		{"1000-moves", shufflingGame(1000)},
		{"100000-moves", shufflingGame(100_000)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				parsed(b, c.text)
			}
		})
	}
}
