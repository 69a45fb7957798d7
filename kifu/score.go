package kifu

import (
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

// A comment that is one of these and a number says nothing but a score. The
// first is floodgate's and CSA's form, and the second ShogiHome's.
const (
	csaScorePrefix = "* "
	kifScorePrefix = "*評価値="
)

// scoreIn finds an engine's score, from Black's view, in a line of comment. A
// comment is bare if it says nothing else.
//
//	The comment, after KIF's * or CSA's '*    Written by
//	* 30 -3334FU +2726FU                      floodgate, CSA 3.0
//	*評価値=30   #詰み=先手勝ち:5手           ShogiHome
//	*解析 0 深さ 9 評価値 -詰 3 読み筋 ...    ShogiGUI, Kakinoki
//	#形勢[30]                                 K-Shogi, Piyo Shogi
//	30, or +Mate:5, then a line of moves      Shogidokoro
func scoreIn(text, previous string) (score int, ok, bare bool) {
	if mover, _, isLine := cutMark(text); isLine {
		score, rest, ok := cutScore(previous)
		if !ok || rest != "" {
			return 0, false, false
		}
		if mover == shogi.White { // Shogidokoro alone gives the engine's own view
			score = -score
		}
		return score, true, false
	}
	body, marked := strings.CutPrefix(text, "*")
	if marked {
		if score, rest, ok := cutScore(strings.TrimLeft(body, " ")); ok && (rest == "" || rest[0] == ' ') {
			return score, true, rest == ""
		}
	} else if body, marked = strings.CutPrefix(text, "#"); !marked && !strings.HasPrefix(text, "評価値 ") {
		return 0, false, false
	}
	if mate, found := strings.CutPrefix(body, "詰み="); found {
		winner, plies, _ := strings.Cut(mate, "勝ち")
		n, _, _ := cutNumber(strings.TrimPrefix(plies, ":"))
		if sign := map[string]int{"先手": 1, "後手": -1}[winner]; sign != 0 {
			return sign * mateScore(n), true, false
		}
	}
	for _, label := range [...]string{"評価値=", "評価値 ", "形勢[", "指し手["} {
		if _, after, found := strings.Cut(body, label); found {
			if score, rest, ok := cutScore(after); ok {
				return score, true, rest == "" && strings.HasPrefix(text, kifScorePrefix)
			}
		}
	}
	return 0, false, false
}

// cutScore reads a number with its sign, or a mate such as -詰 3 or +Mate:5.
func cutScore(text string) (score int, rest string, ok bool) {
	sign := 1
	if rest, ok = strings.CutPrefix(text, "-"); ok {
		sign = -1
	} else {
		rest = strings.TrimPrefix(rest, "+")
	}
	if n, after, ok := cutNumber(rest); ok {
		if fraction, found := strings.CutPrefix(after, "."); found {
			after = strings.TrimLeft(fraction, "0123456789")
		}
		return sign * n, after, true
	}
	for _, word := range [...]string{"詰", "Mate"} {
		if after, found := strings.CutPrefix(rest, word); found && rest != text {
			plies, after, _ := cutNumber(strings.TrimLeft(after, " :"))
			return sign * mateScore(plies), after, true
		}
	}
	return 0, text, false
}

func mateScore(plies int) int { return game.MateScore - min(plies, 1000) }

// commentsOf returns the lines of comment to write for n: its own, after one for
// its score unless they give that already.
func commentsOf(n *game.Node, scorePrefix string) []string {
	var lines []string
	for _, comment := range n.Comments {
		lines = append(lines, splitLines(comment)...)
	}
	if !n.HasScore {
		return lines
	}
	previous := ""
	for _, text := range lines {
		if score, ok, _ := scoreIn(text, previous); ok {
			if score == n.Score {
				return lines
			}
			break
		}
		previous = text
	}
	return append([]string{scorePrefix + strconv.Itoa(n.Score)}, lines...)
}
