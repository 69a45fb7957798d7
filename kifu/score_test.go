package kifu_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
)

// scores lists those of all the nodes, with an a after an analyst's.
func scores(g *game.Game) string {
	var all []string
	for n := range g.All() {
		switch {
		case !n.HasScore:
			all = append(all, "-")
		case n.Analysed:
			all = append(all, fmt.Sprint(n.Score, "a"))
		default:
			all = append(all, fmt.Sprint(n.Score))
		}
	}
	return strings.Join(all, " ")
}

// scoreComments has comments on the second move of three, and the scores that they give.
var scoreComments = map[string]string{
	"* -30 -3334FU +2726FU #1234": "- -30 -",
	"* 104":                       "- 104 -",
	"*評価値=12.5":                   "- 12 -",
	"*詰み=後手勝ち:5手":                 "- -31995 -",
	"*詰み=先手勝ち:5手\n**評価値=3509":                           "- 31995 -",
	"*対局 時間 00:01.0 深さ 9/12 ノード数 5 評価値 88 読み筋 △３四歩(33)": "- 88 -",
	"15\n*△３四歩(33)":              "- -15 -",
	"+Mate:3\n*▲７六歩(77)":         "- 31997 -",
	"#評価値=-7":                    "- - -7a",
	"#詰み=先手勝ち":                   "- - 32000a",
	"#形勢[+30]":                   "- - 30a",
	"* Engine x 深さ 9 評価値 61 読み筋": "- - 61a",
	"*解析 0 ○ 候補1 評価値 +詰 3 読み筋\n**解析 0 候補2 評価値 5": "- - 31997a",
	"*解析 0 評価値 5\n**対局 評価値 88":                   "- 88 5a",
}

func TestScoresBelongToThePositionBeforeAMove(t *testing.T) {
	for comment, want := range scoreComments {
		assert.Equal(t, want, scores(readOne(t, twoKIF+"*"+comment+"\n3 ２六歩(27)", kifu.KIF)), comment)
		assert.Equal(t, want, scores(readOne(t, twoCSA+"'*"+strings.ReplaceAll(comment, "\n", "\n'")+"\n+2726FU", kifu.CSA)), comment)
	}
	for _, comment := range []string{"2", "2\n*3", "*3手詰", "この評価値 100は高い", "詰\n*▲７六歩"} {
		assert.Equal(t, "- - -", scores(readOne(t, twoKIF+"*"+comment+"\n3 投了", kifu.KIF)), comment)
	}
	assert.Equal(t, "- - 9 5a", scores(readOne(t, twoKIF+"*#評価値=5\n3 ２六歩(27)\n**評価値=9\n変化：3手\n3 １六歩(17)", kifu.KIF)))

	text, err := os.ReadFile("testdata/reports/analysis.kifu")
	require.NoError(t, err)
	assert.Equal(t, "40a 50a 60a -2500a -2510a", scores(readOne(t, string(text), kifu.KIF)))
}

func TestAobaZerosWinRatesAreTheMovers(t *testing.T) {
	const text = "PI\n+\n+7776FU,'v=0.75,r=0.6,800,7776FU,700\n-3334FU,v=0.75,\n+2726FU,v=0.000\n-8384FU,'800,8384FU,9\n"
	assert.Equal(t, "830 -830 -30000 -", scores(readOne(t, text, kifu.CSA)))
}

func TestOnlyThePresentScoreIsWritten(t *testing.T) {
	for comment, want := range scoreComments {
		for _, f := range []kifu.Format{kifu.KIFU, kifu.KI2U, kifu.CSA, kifu.JKF} {
			g := readOne(t, twoKIF+"*"+comment+"\n*好手\n3 ２六歩(27)", kifu.KIF)
			text, _ := write(t, f, g)
			require.Equal(t, dump(t, g), dump(t, readOne(t, text, f)), text)
			require.Equal(t, want, scores(readOne(t, text, f)), text)

			for n := range g.All() {
				n.Score = 777
			}
			text, _ = write(t, f, g)
			assert.Equal(t, strings.ReplaceAll(scores(g), "a", ""), scores(readOne(t, text, f)), text)
			assert.NotRegexp(t, "評価値 |評価値=[^7]|詰|Mate|形勢|#1234", text)

			for n := range g.All() {
				n.HasScore = false
			}
			text, _ = write(t, f, g)
			assert.Equal(t, "- - -", scores(readOne(t, text, f)), text)
			assert.Contains(t, text, "好手")
		}
	}
}

func TestMatesAreWrittenAsMates(t *testing.T) {
	for score, want := range map[int]string{
		game.MateScore - 5: "**詰み=先手勝ち:5手\n", -game.MateScore: "**詰み=後手勝ち\n", 31111: "**評価値=31111\n", 99999: "**評価値=99999\n",
	} {
		g := readOne(t, twoKIF, kifu.KIF)
		g.Last().Score, g.Last().HasScore = score, true
		text, _ := write(t, kifu.KIFU, g)
		assert.Contains(t, text, want)
		assert.Equal(t, dump(t, g), dump(t, readOne(t, text, kifu.KIFU)))
	}
}
