package kifu_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
)

const (
	twoKIF = "手合割：平手\n手数----指手--\n1 ７六歩(77)\n2 ３四歩(33)\n" // the next line is 5
	twoCSA = "V2.2\nPI\n+\n+7776FU\n-3334FU\n"            // the next line is 6
	two    = "7g7f 3c3d"
	chase  = "P-11OU\nP+29HI99OU\n+\n+2919HI\n"
	checks = "-1121OU\n+1929HI\n-2111OU\n+2919HI\n"
	firstJ = `{"move":{"from":{"x":7,"y":7},"to":{"x":7,"y":6},"piece":"FU"}}`
)

// board is a diagram with a king and two pawns.
var board = "+---------------------------+\n| ・ ・ ・ ・ ・ ・ ・v玉 ・|一\n|v歩 ・ ・ ・ ・ ・ ・ ・ ・|二\n| ・ ・ ・ ・ ・ ・ ・ 歩 ・|三\n" +
	strings.Repeat("| ・ ・ ・ ・ ・ ・ ・ ・ ・|\n", 6) + "+---------------------------+\n"

func TestWhatProgramsWrite(t *testing.T) {
	for _, c := range []struct {
		source     string
		f          kifu.Format
		text, want string
	}{
		{"81Dojo", kifu.KIF, "場所：81Dojo\n手数----指手--\n1   ７八飛(28)   (0:4/0:0:4)\n*時間切れにて終局\n", "2h7h timeout:black"},
		{"81Dojo", kifu.KIF, twoKIF + "3   ７四歩(76)   (0:4/0:0:4)\n*反則手にて終局\n", two + " 7f7d! foul:white"},
		{"81Dojo", kifu.KIF, twoKIF + "*接続切れにて終局\n", two + " interrupted:unknown"},
		{"81Dojo", kifu.KIF, twoKIF + "3   Time-up\n", two + " timeout:white"},
		{"Shogi Wars", kifu.KIF, "*URL：https://x\n先手：a 3級\n手数----指手--\n1 ７六歩(77)   ( 00:01/00:00:01)\n2 切れ負け\n", "7g7f timeout:black"},
		{"Shogi Club 24", kifu.KIF, twoKIF + "3 時間切れ\n", two + " timeout:white"},
		{"lishogi", kifu.KIF, twoKIF + "   3   引き分け\n", two + " unknown:draw"},
		{"Denryu-sen", kifu.KIF, twoKIF + "3 ２二角成(88)\n4 同　銀(31)\n5 ４五角打(00) ( 0:07/00:01:00)\n", two + " 8h2b+ 3a2b B*4e"},
		{"Shogi DB2", kifu.KI2, "▲７六歩△３四歩▲投了\n", two + " resignation:white"},
		{"Kakinoki", kifu.KIF, twoKIF + "3 反則負け\nまで2手で先手の反則負け\n", two + " foul:white"},
		{"Kakinoki", kifu.KI2, "手合割：香落ち\n△３四歩\nまで1手で時間切れにより上手の勝ち\n", "3c3d timeout:white"},
		{"Kakinoki", kifu.KIF, twoKIF + "3 不戦勝\n", two + " unknown:black"},
		{"ShogiHome", kifu.KIF, "変化：2手\n" + twoKIF + "3 トライ\n", two + " try:white"},
		{"a typist", kifu.KIF, "私の対局\n手合割:平手\n１ 76歩（77）\n2.△３四歩\n3 ▲２六歩 # 居飛車\n終了日時：2020/01/01\n", two + " 2g2f"},
		{"a typist", kifu.KIF, twoKIF + "2 ２六歩(27)\n3 ８四歩(83)\n", two + " 2g2f 8c8d"},
		{"a typist", kifu.KIF, twoKIF + "2 ８四歩(83)\n", two + " (8c8d)"},
		{"a typist", kifu.KI2, "７六歩、３四歩　まで２手で、後手の勝ち\nよい勝負でした\n", two + " resignation:white"},
		{"a resignation out of turn", kifu.KIF, twoKIF + "3 投了\nまで2手で先手の勝ち\n", two + " resignation:black"},
		{"a foul with no word", kifu.KIF, twoKIF + "3 ５五歩打\n変化：3手\n3 ２六歩(27)\n", two + " P*5e! (2g2f) foul:white"},
		{"floodgate", kifu.CSA, twoCSA + "%TORYO\n'summary:abnormal:a:b lose:c win\n", two + " interrupted:white"},
		{"floodgate", kifu.CSA, twoCSA + "'summary:max_moves:a draw:b draw\n", two + " move-limit:draw"},
		{"floodgate", kifu.CSA, twoCSA + "%KACHI\n'summary:illegal kachi:a lose:b win\n", two + " declaration:white"},
		{"floodgate", kifu.CSA, twoCSA + "+7776FU\n%ILLEGAL_MOVE\n", two + " 7g7f! foul:white"},
		{"floodgate", kifu.CSA, twoCSA + "'ILLEGAL_MOVE(+0055FU)\n'summary:illegal move:a lose:b win\n", two + " P*5e! foul:white"},
		{"floodgate", kifu.CSA, twoCSA + "'ILLEGAL_MOVE(+0055OU)\n'summary:illegal move:a lose:b win\n", two + " foul:white"},
		{"floodgate", kifu.CSA, twoCSA + "%KACHI\nT1\n%KACHI\n'summary:kachi:a win:b lose\n", two + " declaration:black"},
		{"ShogiQuest", kifu.CSA, "'Shogi Quest\nN+a(1632)\nN-b(1769)\nPI\n+\n+7776FU\nT1\n%TIME_UP\n", "7g7f timeout:black"},
		{"lishogi", kifu.KIF, twoKIF + "   3   ２六歩(27)   (00:03/)\n", two + " 2g2f"},
		{"CSA", kifu.CSA, chase + strings.Repeat(checks, 3) + "%SENNICHITE\n", "2i1i" + strings.Repeat(" 1a2a 1i2i 2a1a 2i1i", 3) + " perpetual-check:white"},
		{"CSA 1", kifu.CSA, "N+a,b\nPI,+,+7776FU,T1,-3334FU,T2,'*x,y\n%HIKIWAKE,T0\n", two + " unknown:draw"},
		{"JKF from KI2", kifu.JKF, `{"moves":[{},{"move":{"to":{"x":5,"y":8},"piece":"KI","relative":"R"}}]}`, "4i5h"},
		{"a web page", kifu.USI, "startpos\u00a0moves\u00a07g7f\u00a03c3d\u00a0resign\u00a0\n", two + " resignation:white"},
		{"a typist", kifu.USI, "moves　7g7f　3c3d　draw\n", two + " unknown:draw"},
		{"a server", kifu.CSA, twoCSA + "#RESIGN\n#LOSE\n", two + " resignation:white"},
		{"a server", kifu.CSA, twoCSA + "#GOTE_WIN\n", two + " unknown:white"},
		{"AobaZero", kifu.CSA, "PI\n+\n+7776FU,v=0.5,r=0.4,800,7776FU,700,-3334FU\n", two},
		{"a foul", kifu.USI, "startpos moves 7g7f 3c3d 7f7d win\n", two + " 7f7d! foul:white"},
		{"a perft suite", kifu.USI, "startpos moves 7g7f 3c3d ;D1 39 ;D2 1422\n", two},
		{"a note", kifu.KI2, "▲７六歩\n解説：長考\n感想:x\n△３四歩\n", two},
		{"a note", kifu.KIF, twoKIF + "3 投了\n5手目▲２六歩が良かった\n持駒を使えなかった\n", two + " resignation:white"},
		{"rising variations", kifu.KIF, twoKIF + "3 ２六歩(27)\n変化：2手\n2 ８四歩(83)\n変化：3手\n3 １六歩(17)\n", two + " (8c8d) 2g2f (1g1f)"},
		{"ShogiGUI", kifu.USI, "# games\n\nposition startpos moves 7g7f 3c3d rep_draw # short\n", two + " repetition:draw"},
	} {
		assert.Equal(t, c.want, tree(&readOne(t, c.text, c.f).Root), "%s:\n%s", c.source, c.text)
	}
}

func TestStartPositions(t *testing.T) {
	const placed = "7k1/p8/7P1/9/9/9/9/9/9 "
	for text, want := range map[string]string{
		"後手の持駒：残り全部\n" + board + "先手の持駒：金銀二\n":                          placed + "b G2S2r2b3g2s4n4l16p 1",
		board + "先手の持ち駒：歩12 金２\n手数＝10  △９二歩  まで\n上手番\n":                 placed + "w 2G12P 11",
		board + "手数----指手--\n31 ９三歩(92)\n32 ２二歩成(23)\n変化：32手\n32 投了":    placed + "w - 31",
		board + "持ち駒　金2枚・歩\n手番：先手\n":                                    placed + "b 2GP 1",
		"玉方持駒：残り全部\n" + board + "攻め方の持駒 金\n後手の番\n":                      placed + "w G2r2b3g4s4n4l16p 1",
		"△持駒 なし\n" + strings.ReplaceAll(board, "|", "｜") + "【先手の持駒】銀\n": placed + "b S 1",
		strings.Replace(board, "v玉", " 玉", 1) + "持駒：金\n後手番\n":           "7K1/p8/7P1/9/9/9/9/9/9 w g 1",
		"手合：角落ち\n":       "lnsgkgsnl/1r7/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
		board + "△９三歩\n": placed + "w - 1",
		"手合割：2枚落\n":      "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
	} {
		assert.Equal(t, want, readOne(t, text, kifu.KIF).Start.SFEN(), text)
	}
}

func TestLishogisHandicaps(t *testing.T) {
	const site, black = "場所：https://lishogi.org/abcd\n", "/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w "
	for text, want := range map[string]string{
		"手合割：歩三兵":         "4k4/9/9" + black + "3p 1",
		"手合割：飛香得":         "lnsgkgsn1/7b1/ppppppppp" + black + "RL 1",
		"手合割：三枚落ち":        "lnsgkgsn1/9/ppppppppp" + black + "- 1",
		site + "手合割：三枚落ち": "1nsgkgsnl/9/ppppppppp" + black + "- 1",
		site + "手合割：七枚落ち": "3gkgs2/9/ppppppppp" + black + "- 1",
	} {
		assert.Equal(t, want, readOne(t, text+"\n1 ５二玉(51)\n", kifu.KIF).Start.SFEN(), text)
	}
	for _, name := range strings.Fields("兩香落ち 三枚落ち 九枚落ち 裸玉 トンボ トンボ＋香 トンボ＋桂香 太閤落ち 香得 兩香得 角得 飛車得 二枚得 三枚得 四枚得 五枚得 六枚得 七枚得 八枚得 九枚得") {
		g := readOne(t, site+"手合割："+name+"\n1 ５二玉(51)\n", kifu.KIF)
		text, _ := write(t, kifu.KIFU, g)
		assert.Contains(t, text, "後手の持駒", "other programs need a diagram")
		assert.Equal(t, dump(t, g), dump(t, readOne(t, text, kifu.KIF)))
	}
}

func TestPlayersHeadersAndTimes(t *testing.T) {
	g := readOne(t, "N+a\nN-b(1700)\n'Max_Moves:256\n$EVENT:x:y\n$NOTE:1\\n2\nPI\n+\n'black_rate:a+50ab:3382.0\n+7776FU\nT6.123\n'$END_TIME:2021/04/05 16:25:34\n", kifu.CSA)
	assert.Equal(t, [2]game.Player{{Name: "a", Rating: 3382}, {Name: "b(1700)", Rating: 1700}}, g.Players)
	assert.Equal(t, "[{最大手数 256} {棋戦 x:y} {備考 1\n2} {終了日時 2021/04/05 16:25:34}]", fmt.Sprint(g.Headers))
	assert.Equal(t, 6123*time.Millisecond, g.Last().Time)

	g = readOne(t, "下手：ひよこ(R990)　\n上手：b (1500?)\n1 ７六歩(77) (61:02 / 01:01:02)\n", kifu.KIF)
	assert.Equal(t, [2]game.Player{{Name: "ひよこ(R990)", Rating: 990}, {Name: "b (1500?)", Rating: 1500}}, g.Players)
	assert.Equal(t, 3662*time.Second, g.Last().Time)
}

func TestABadGameGivesItsLineAndSparesTheOthers(t *testing.T) {
	good := map[kifu.Format]string{kifu.KIF: twoKIF, kifu.CSA: twoCSA + "/\n", kifu.JKF: `{"header":{},"moves":[]}` + "\n", kifu.USI: "startpos\n"}
	for _, c := range []struct {
		f     kifu.Format
		text  string
		line  int
		cause string
	}{
		{kifu.KIF, twoKIF + "3 ７四歩(76)\n*x\n4 ８四歩(83)\n", 5, "move 3 (７四歩(76)): 7f7d is illegal: the piece cannot get there"},
		{kifu.KIF, twoKIF + "3 ７六歩(77)\n4 投了\n", 5, "black does not have a pawn on 7g"},
		{kifu.KIF, twoKIF + "4 ８四歩(83)\n", 5, "move 4 cannot follow move 2"},
		{kifu.KIF, twoKIF + "3 投了\n4 ２六歩(27)\n", 6, "after the end"},
		{kifu.KIF, twoKIF + "3 ２六\n", 5, "not a move or an ending"},
		{kifu.KIF, twoKIF + "3 ２六歩(27) ( 0:0\n", 5, "not a time"},
		{kifu.KIF, twoKIF + "なにか\n3 ２六歩(27)\n", 5, "not a move, a comment or a header"},
		{kifu.KIF, twoKIF + "変化：9手\n", 5, "move 9 cannot follow"},
		{kifu.KIF, "手合割：平手\n▲５八金\n", 2, "ambiguous"},
		{kifu.KIF, "先手：a\n手合割：5五将棋\n1 ２四銀(35)\n", 2, "not a handicap of standard shogi"},
		{kifu.KIF, "先手：a\n手合割：七枚落ち\n1 ５二玉(51)\n", 2, "not a handicap of standard shogi"},
		{kifu.KIF, "手合割：5五将棋\n  ５ ４ ３ ２ １\n+---------------+\n|v飛v角v銀v金v玉|一\n1 ２四銀(35)\n", 4, "has 5 squares"},
		{kifu.KIF, strings.Replace(board, "v歩", "v象", 1) + "▲２二歩成\n", 3, `"v象" in the diagram`},
		{kifu.KIF, strings.Replace(board, "v歩", "", 1) + "▲２二歩成\n", 3, "has 8 squares"},
		{kifu.KIF, strings.Replace(board, "v玉", " 歩", 1) + "▲２二歩成\n", 2, "2 black pawns on file 2"},
		{kifu.KIF, "先手の持駒：飛五\n" + board + "▲２二歩成\n", 1, "so many of a rook"},
		{kifu.KIF, board + "山田の持駒：金\n▲２二歩成\n", 12, "whose hand"},
		{kifu.KIF, board + "持駒 金ぎん\n▲２二歩成\n", 12, "not a piece"},
		{kifu.KIF, board + "先手の持駒：\n金銀\n▲２二歩成\n", 13, "not a hand"},
		{kifu.KIF, "持駒：飛\n" + board + "持駒：金\n▲２二歩成\n", 13, "given twice"},
		{kifu.KIF, "持駒：飛\n" + board + "先手の持駒：金\n▲２二歩成\n", 1, "given twice"},
		{kifu.KIF, "先手：a\n ・ ・ ・ ・ ・ ・ ・v玉 ・一\n▲７六歩\n", 2, "not a rank"},
		{kifu.KIF, "手合割：平手\n1手目 ７六歩\n▲２六歩\n", 2, "not a move"},
		{kifu.KIF, "手合割：平手\n棋譜：▲７六歩 △３四歩\n▲２六歩\n", 2, "not a move"},
		{kifu.KIF, twoKIF + "▲２六ふ (0:01)\n", 5, "not a move"},
		{kifu.KIF, twoKIF + "3:投了\n4 投了\n", 5, "not a move"},
		{kifu.KIF, twoKIF + "-----\n(3)２六歩\n", 6, "not a move"},
		{kifu.KIF, twoKIF + "3 投了\n4手目 ８四歩\n", 6, "not a move"},
		{kifu.KIF, "手合割：平手\n▲７六歩\n解説：x\n▲２六歩\n", 4, "white's turn"},
		{kifu.CSA, twoCSA + "#+2726FU\n/\n", 6, "not a line of CSA"},
		{kifu.CSA, twoCSA + "+2726FU,v=1.5\n/\n", 6, "not a line of CSA"},
		{kifu.USI, "startpos moves 7g7f; 3c3d\n", 1, "not a USI move"},
		{kifu.USI, "startpos moves 7f7e win\n", 1, "illegal"},
		{kifu.USI, "startpos moves 7g7e 3c3d 7g7e win\n", 1, "illegal"},
		{kifu.CSA, twoCSA + "+7674FU\n-8384FU\n/\n", 6, "move 3 (+7674FU): 7f7d is illegal"},
		{kifu.CSA, twoCSA + "-8384FU\n/\n", 6, "black's turn"},
		{kifu.CSA, twoCSA + "+27\n/\n", 6, "not a move"},
		{kifu.CSA, twoCSA + "%WHAT\n/\n", 6, "not an ending"},
		{kifu.CSA, twoCSA + "T1x\n/\n", 6, "not a time"},
		{kifu.CSA, "PI82KA\n-\n/\n", 1, "82KA cannot be taken away"},
		{kifu.CSA, "P1 *  *  *  * -OU *  *  *  * \n+\n/\n", 1, "lacks some of the ranks"},
		{kifu.CSA, "PI\n/\n", 2, "side to move is missing"},
		{kifu.CSA, "hello\n/\n", 1, "not a line of CSA"},
		{kifu.JKF, "{\"moves\":[{},\n" + firstJ + ",\n" + firstJ + "\n]}\n", 3, "white does not have a pawn on 7g"},
		{kifu.JKF, "{\"moves\":[{},\n{\"special\":\"TORYO\",\"forks\":[[" + firstJ + ",\n\n{\"special\":\"X\"}]]}\n]}\n", 4, "not an ending"},
		{kifu.JKF, "{\"moves\":\n[{},,]}\n", 2, "JSON is damaged"},
		{kifu.JKF, `{"header":{},"moves":[{"comm` + "\n", 1, "JSON is damaged"},
		{kifu.JKF, "{\n\"moves\":3}\n", 2, `"moves" cannot be the JSON number`},
		{kifu.JKF, `{"name":"x"}` + "\n", 1, `no "moves"`},
		{kifu.JKF, "{\"moves\":[],\n\"initial\":{\"preset\":\"OTHER\"}}\n", 2, `no "data"`},
		{kifu.USI, "startpos moves 7g7e\n", 1, "move 1 (7g7e) is illegal"},
	} {
		games, errs := readAll(good[c.f]+c.text+good[c.f], c.f)
		require.Len(t, errs, 1, c.text)
		assert.Len(t, games, 2, c.text)
		assert.ErrorContains(t, errs[0], c.cause)
		var bad *kifu.ParseError
		require.ErrorAs(t, errs[0], &bad)
		assert.Equal(t, c.line, bad.Line-strings.Count(good[c.f], "\n"), c.text)
		assert.Equal(t, strings.Contains(c.cause, "illegal"), errors.As(bad, new(*position.IllegalMoveError)), c.text)
	}
}

func TestOtherFilesAreNoGames(t *testing.T) {
	for _, f := range kifu.Formats() {
		games, errs := readAll("<html>\nNot found: sorry\n</html>\n", f)
		assert.Empty(t, games, f)
		assert.NotEmpty(t, errs, f)
		games, errs = readAll("\n \n", f)
		assert.Empty(t, games, f)
		assert.Empty(t, errs, f)
	}
}

func TestAnArrayOfJKF(t *testing.T) {
	games, errs := readAll("[\n{\"moves\":[{},"+firstJ+"]}, {\"moves\":[]}\n]", kifu.JKF)
	require.Empty(t, errs)
	require.Len(t, games, 2)
	assert.Equal(t, 1, games[0].Len())
}

func TestEncodings(t *testing.T) {
	late := twoCSA + strings.Repeat("'ASCII\n", 300) + "'*好手です\n"
	for _, text := range []string{late, shiftJIS(t, late)} {
		assert.Equal(t, []string{"好手です"}, readOne(t, text, kifu.CSA).Last().Comments)
	}

	euc, err := japanese.EUCJP.NewEncoder().String("'x\nN+山田将棋\n" + twoCSA)
	require.NoError(t, err)
	r := kifu.NewReader(strings.NewReader(euc), kifu.CSA)
	g, err := r.Read()
	require.NoError(t, err)
	assert.Equal(t, []int{2, 2, 2}, []int{g.Len(), r.Line(), r.Garbled()})

	r = kifu.NewReader(strings.NewReader(euc), kifu.CSA)
	r.Encoding = japanese.EUCJP
	g, err = r.Read()
	require.NoError(t, err)
	assert.Equal(t, "山田将棋", g.Players[0].Name)
	assert.Zero(t, r.Garbled())

	_, errs := readAll(twoKIF+strings.Repeat("#\n", 40000)+shiftJIS(t, "3 ２六歩(27)\n"), kifu.KIF)
	require.Len(t, errs, 1)
	assert.ErrorIs(t, errs[0], kifu.ErrEncoding)
}

// endless repeats a text for ever, and counts what it has given.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestTheSizeOfAGameIsLimited(t *testing.T) {
	formats := []kifu.Format{kifu.KIF, kifu.CSA, kifu.JKF, kifu.USI}
	if testing.Short() {
		formats = formats[:1]
	}
	for _, f := range formats {
		for _, end := range []string{"", "\n"} {
			source := &endless{text: strings.Repeat(" ", 9999) + end}
			r := kifu.NewReader(source, f)
			r.Encoding = encoding.Nop
			_, err := r.Read()
			assert.ErrorContains(t, err, "over the limit of 16 MiB")
			assert.Less(t, source.read, kifu.MaxGameSize+1<<20)
			_, err = r.Read()
			assert.Equal(t, io.EOF, err)
		}
	}
}

// nested has variations to that depth, each at the second move of the last.
func nested(depth int) (kif, jkf string) {
	moves := []string{"５八玉(59)", "５二玉(51)", "５九玉(58)", "５一玉(52)"}
	ranks := [][2]int{{9, 8}, {1, 2}, {8, 9}, {2, 1}}
	var k, j strings.Builder
	for i := range depth {
		fmt.Fprintf(&k, "%d 投了\n%[1]d %s\n", i+1, moves[i%4])
		fmt.Fprintf(&j, `{"special":"TORYO","forks":[[{"move":{"piece":"OU","from":{"x":5,"y":%d},"to":{"x":5,"y":%d}}},`, ranks[i%4][0], ranks[i%4][1])
	}
	return k.String(), `{"moves":[{},` + j.String() + `{"special":"TORYO"}` + strings.Repeat("]]}", depth) + "]}"
}

func TestTheDepthOfVariationsIsLimited(t *testing.T) {
	kif, jkf := nested(kifu.MaxDepth)
	deepest := readOne(t, kif, kifu.KIF)
	readOne(t, jkf, kifu.JKF)
	for _, depth := range []int{kifu.MaxDepth + 1, 2 * kifu.MaxDepth} {
		kif, jkf = nested(depth)
		for f, text := range map[kifu.Format]string{kifu.KIF: kif, kifu.JKF: jkf} {
			_, errs := readAll(text, f)
			require.Len(t, errs, 1)
			assert.ErrorContains(t, errs[0], "limit of 1000 deep")
		}
	}
	for _, f := range []kifu.Format{kifu.KIFU, kifu.JKF} {
		write(t, f, deepest)
	}
	var last *game.Node
	for last = range deepest.All() { //nolint:revive // to reach the last
	}
	last.End(game.Outcome{})
	last.End(game.Outcome{})
	for _, f := range []kifu.Format{kifu.KIFU, kifu.JKF} {
		assert.ErrorContains(t, kifu.NewWriter(io.Discard, f).Write(deepest), "limit of 1000 deep")
	}
}

func TestAGameComesBeforeTheFileEnds(t *testing.T) {
	broken := errors.New("broken")
	for f, text := range map[kifu.Format]string{kifu.CSA: twoCSA + "/\n", kifu.USI: "startpos\n", kifu.JKF: "{\"moves\":[]}\n"} {
		r := kifu.NewReader(io.MultiReader(strings.NewReader(text+text[:5]), iotest.ErrReader(broken)), f)
		_, err := r.Read()
		require.NoError(t, err, f)
		_, err = r.Read()
		assert.Equal(t, broken, err, f)
	}
}

// Readers hand their buffers on, which must not let one touch another's file.
func TestReadersTakeTurns(t *testing.T) {
	finished := kifu.NewReader(strings.NewReader("\n"+twoKIF), kifu.KIF)
	first, err := finished.Read()
	require.NoError(t, err)
	before := dump(t, first)

	other := kifu.NewReader(strings.NewReader(twoCSA+"/\n"+chase), kifu.CSA)
	for _, want := range []string{two, "2i1i"} {
		g, err := other.Read()
		require.NoError(t, err)
		assert.Equal(t, want, tree(&g.Root))
		assert.Equal(t, 2, finished.Line())
		_, err = finished.Read()
		assert.Equal(t, io.EOF, err)
	}
	assert.Equal(t, before, dump(t, first))
}

func TestZeroValues(t *testing.T) {
	for _, r := range []*kifu.Reader{nil, {}, kifu.NewReader(strings.NewReader(""), 0)} {
		for _, err := range r.All() {
			assert.Error(t, err)
		}
		assert.Zero(t, r.Line()+r.Garbled())
	}
	for _, w := range []*kifu.Writer{nil, {}, kifu.NewWriter(io.Discard, 9)} {
		assert.Error(t, w.Write(new(game.Game)))
		assert.Empty(t, w.Dropped())
	}
}

func TestFormatNames(t *testing.T) {
	for _, f := range kifu.Formats() {
		got, ok := kifu.FormatOf("a.b/GAME." + strings.ToUpper(f.String()))
		assert.True(t, ok)
		assert.Equal(t, f, got)
	}
	_, ok := kifu.FormatOf("kif")
	assert.False(t, ok)
	_, err := kifu.ParseFormat("pgn")
	assert.ErrorContains(t, err, "want one of kif, kifu")
	assert.Equal(t, "Format(0)", kifu.Format(0).String())
}

func TestHeadersAfterKI2MovesStartAnotherGame(t *testing.T) {
	for _, between := range []string{"棋譜番号：2\n先手：乙\n", "まで2手で中断\n棋譜番号：2\n"} {
		games, errs := readAll("▲７六歩△３四歩\n"+between+"▲２六歩\n", kifu.KI2)
		require.Empty(t, errs)
		require.Len(t, games, 2)
		assert.Equal(t, "2", games[1].Header("棋譜番号"))
	}
	assert.Equal(t, []string{"解説：長考"}, readOne(t, "▲７六歩\n解説：長考\n△３四歩\n", kifu.KI2).Root.Next[0].Comments)
}

func TestLineNumbersCountACRLFOnce(t *testing.T) {
	text := strings.ReplaceAll(twoCSA+"T1\n+2726FU\nbad\n", "\n", "\r\n")
	for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		_, err := kifu.NewReader(source, kifu.CSA).Read()
		assert.ErrorContains(t, err, "line 8: ")
	}
}
