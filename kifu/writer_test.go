package kifu_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
)

const annotated = `#KIF version=2.0 encoding=UTF-8
棋戦：練習
下手：甲
上手：乙
手合割：香落ち
手数----指手---------消費時間--
   1 ３四歩(33)   ( 1:05/00:01:05)
**評価値=-20
   2 ７六歩(77)   +
   3 ８八角成(22) (60:00/01:01:05)
*角交換
   4 同　銀(79)
   5 投了
まで4手で下手の勝ち

変化：2手
   2 ５八金(49)
`

func TestTheTextOfEachFormat(t *testing.T) {
	g := readOne(t, annotated, kifu.KIF)
	const ki2 = `棋戦：練習
下手：甲
上手：乙
手合割：香落ち
△３四歩
**評価値=-20
▲７六歩    △８八角成
*角交換
▲同　銀
まで4手で下手の勝ち

変化：2手
▲５八金右
`
	forWindows := strings.NewReplacer("UTF-8", "Shift_JIS", "\n", "\r\n")
	for f, want := range map[kifu.Format]string{
		kifu.KIFU: annotated,
		kifu.KIF:  shiftJIS(t, forWindows.Replace(annotated)),
		kifu.KI2U: ki2,
		kifu.KI2:  shiftJIS(t, forWindows.Replace(ki2)),
		kifu.USI:  "position sfen lnsgkgsn1/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 3c3d 7g7f 2b8h+ 7i8h resign\n",
	} {
		text, _ := write(t, f, g)
		assert.Equal(t, want, text)
	}
	text, _ := write(t, kifu.CSA, g)
	assert.True(t, strings.HasPrefix(text, "'CSA encoding=UTF-8\nV2.2\nN+甲\nN-乙\n$EVENT:練習\nP1-KY"), text)
	assert.True(t, strings.HasSuffix(text, "+KY\n-\n-3334FU\nT65\n'** -20\n+7776FU\n-2288UM\nT3600\n'*角交換\n+7988GI\n%TORYO\n"), text)
	g.Root.Next[0].Time += 250 * time.Millisecond
	text, _ = write(t, kifu.CSA, g)
	assert.Regexp(t, "(?s)\nV3.0\n.*\nT65.25\n", text)
	text, _ = write(t, kifu.JKF, g)
	assert.Contains(t, text, `{"header":{"棋戦":"練習","下手":"甲","上手":"乙"},"initial":{"preset":"KY"},"moves":[{},`)
	assert.Contains(t, text, `"piece":"KA","promote":true,"capture":"KA"},"time":{"now":{"m":60,"s":0},"total":{"h":1,"m":1,"s":5}}`)
	assert.Contains(t, text, `"piece":"KI","relative":"R"}}]]`)
}

func TestEndingsThatTheBoardExplains(t *testing.T) {
	perpetual := readOne(t, chase+strings.Repeat(checks, 3)+"%SENNICHITE\n", kifu.CSA)
	declared := readOne(t, "4K4/GGSS5/PPPPPP3/9/9/9/9/9/4k4 b RB6P 1 moves draw", kifu.USI)
	assert.Equal(t, game.Outcome{Ending: game.Declaration, Winner: game.Draw}, declared.Outcome())
	for _, f := range kifu.Formats() {
		for _, g := range []*game.Game{perpetual, declared} {
			text, dropped := write(t, f, g)
			assert.Equal(t, g.Outcome(), readOne(t, text, f).Outcome(), text)
			assert.Empty(t, dropped, text)
		}
		if f != kifu.USI {
			refuted := readOne(t, twoKIF+"3 不詰\n*逃れ\n", kifu.KIF)
			text, _ := write(t, f, refuted)
			assert.Equal(t, dump(t, refuted), dump(t, readOne(t, text, f)), text)
			assert.NotContains(t, text, "CHUDAN")
		}
	}
}

func TestTextCannotForgeALine(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r", "\r\n", "\v", "\u0085", "\u2028"} {
		forged := strings.ReplaceAll("x|+2726FU|%TORYO|/|1 ２六歩(27)|▲２六歩|手合割：角落ち|", "|", lineBreak)
		g := game.New(parsed(t, "moves 7g7f"))
		g.Players[0] = game.Player{Name: forged, Rating: 1500}
		g.Root.Comments, g.Last().Comments = []string{forged}, []string{forged}
		for _, key := range []string{game.HeaderEvent, game.HeaderNote, forged, "手合割", "先手", "変化", "1 ２六歩(27) #", "*", "後手の持駒", ""} {
			g.Headers = append(g.Headers, game.Header{Key: key, Value: forged})
		}
		for _, f := range []kifu.Format{kifu.KIFU, kifu.KI2U, kifu.CSA, kifu.JKF} {
			text, dropped := write(t, f, g)
			back := readOne(t, text, f)
			assert.Equal(t, "7g7f", tree(&back.Root), text)
			assert.Equal(t, position.Start().SFEN(), back.Start.SFEN())
			assert.Equal(t, strings.Split(forged, lineBreak), back.Last().Comments)
			assert.Contains(t, dropped, "some headers")
			if f != kifu.JKF && lineBreak != "\n" {
				assert.NotContains(t, text, lineBreak)
			}
		}
	}
}

func TestWhatCannotBeWrittenLeavesNothing(t *testing.T) {
	with := func(change func(g *game.Game)) *game.Game {
		g := game.New(parsed(t, "moves 7g7f"))
		change(g)
		return g
	}
	named := func(name string) *game.Game { return with(func(g *game.Game) { g.Players[0].Name = name }) }
	all := kifu.Formats()
	for _, c := range []struct {
		g       *game.Game
		formats []kifu.Format
		cause   string
	}{
		{named("次は☖"), []kifu.Format{kifu.KIF, kifu.KI2}, "'☖' (U+2616) is not in Shift_JIS"},
		{named("¥😀"), []kifu.Format{kifu.KIF}, "write kifu"},
		{named("\xff"), all[:6], "not valid UTF-8"},
		{nil, all, "nil"},
		{with(func(g *game.Game) { g.Last().Add(usi(t, "7f7e")) }), all, "move 2: 7f7e is illegal"},
		{with(func(g *game.Game) { g.Last().Add(shogi.NullMove).Foul = true }), all, "not a move of a piece"},
		{with(func(g *game.Game) { g.Last().Next = []*game.Node{nil} }), all, "node is nil"},
		{with(func(g *game.Game) { g.Last().End(game.Outcome{}).Add(usi(t, "3c3d")) }), all, "something after it"},
		{with(func(g *game.Game) { g.Root.Next[0].Add(usi(t, "3c3d")); g.Root.Next[0].Foul = true }), all, "only an end"},
	} {
		for _, f := range c.formats {
			var out bytes.Buffer
			err := kifu.NewWriter(&out, f).Write(c.g)
			require.ErrorAs(t, err, new(*kifu.GameError), c.cause)
			assert.ErrorContains(t, err, c.cause)
			assert.Zero(t, out.Len())
		}
	}
}

func TestShiftJISTakesTheFormsThatMacsType(t *testing.T) {
	text, _ := write(t, kifu.KIF, readOne(t, twoKIF+"*1\u301c2\u2212\u2016\n", kifu.KIFU))
	assert.Contains(t, text, "*1\x81\x602\x81\x7c\x81\x61")
}

func TestCSATimesFollowTheStandard(t *testing.T) {
	for value, want := range map[string]string{
		"2024/03/05 09:05:07": "2024/03/05 09:05:07", "2024/3/5(火) 9:05": "2024/03/05 09:05:00", "2024-03-05T09:05:07": "2024/03/05 09:05:07",
		"２０２４年３月５日（火）　９時５分": "2024/03/05 09:05:00", "2024/03/05": "2024/03/05",
		"2024/03/05 午後": "2024/03/05 dropped", "2024/03/05 3:00 PM": "2024/03/05 dropped", "2024/02/30": " dropped", "江戸時代": " dropped",
	} {
		text, dropped := write(t, kifu.CSA, readOne(t, "開始日時："+value+"\n終了日時："+value+"\n"+twoKIF, kifu.KIF))
		g := readOne(t, text, kifu.CSA)
		assert.Equal(t, want, g.Header(game.HeaderStartTime)+strings.Repeat(" dropped", len(dropped)), value)
		assert.Equal(t, g.Header(game.HeaderStartTime), g.Header(game.HeaderEndTime))
	}
}

// Kifu-for-JS refuses any other summary, and a comment after one.
func TestKI2EndsAsOtherProgramsExpect(t *testing.T) {
	for end, want := range map[string]string{
		"3 入玉勝ち\n":    "△３四歩\n#まで2手で先手の入玉勝ち\n",
		"3 投了\n*残念\n": "△３四歩\n#まで2手で後手の勝ち\n*残念\nまで2手で後手の勝ち\n",
	} {
		text, _ := write(t, kifu.KI2U, readOne(t, twoKIF+end, kifu.KIF))
		assert.True(t, strings.HasSuffix(text, want), text)
	}
}
