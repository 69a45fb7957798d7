package kifu

import (
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

// summaryWords are what a summary may say of how the game ended. Where it has
// several, the first here counts.
var summaryWords = []struct {
	word   string
	ending game.Ending
}{
	{"連続王手", game.PerpetualCheck}, {"時間切れ", game.Timeout}, {"切れ負け", game.Timeout},
	{"入玉", game.Declaration}, {"宣言", game.Declaration}, {"トライ", game.Try}, {"反則", game.Foul},
	{"最大手数", game.MoveLimit}, {"持将棋", game.Impasse}, {"千日手", game.Repetition},
	{"中断", game.Interrupted}, {"切断", game.Interrupted}, {"接続切れ", game.Interrupted}, {"詰", game.Mate},
	{"投了", game.Resignation},
}

// parseSummary reads what follows まで, as in "まで64手で時間切れにより後手の勝ち".
func parseSummary(text string) (v verdict, ok bool) {
	text = strings.Join(strings.Fields(text), "")
	text = strings.TrimPrefix(strings.TrimLeft(text, "、,0123456789０１２３４５６７８９"), "手")
	text = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(text, "で"), "にて"), "、")
	if v, ok = lookUp(text, kifWords, otherKIFWords); ok {
		return v, true
	}
	for _, s := range summaryWords {
		if strings.Contains(text, s.word) {
			v.ending = s.ending
			break
		}
	}
	side, named := shogi.Black, false
	for i := range text { // the last side that it names is the one that won or lost
		if c, _, found := cutSide(text[i:]); found {
			side, named = c, true
		}
	}
	switch {
	case strings.Contains(text, "引き分け") || v.ending == game.Repetition || !named && v.ending == game.Impasse:
		v.winner = drawn
	case named && strings.Contains(text, "勝"):
		v.winner = victor(game.WonBy(side))
	case named && (strings.Contains(text, "負") || strings.Contains(text, "敗") || strings.Contains(text, "投了")):
		v.winner = victor(game.WonBy(side.Opponent()))
	}
	return v, v != verdict{}
}
