package kifu

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

// scoreKind says whose score a comment gives.
type scoreKind uint8

const (
	noScore scoreKind = iota
	// A player's score is from the search that chose the move, and so values the
	// position before it.
	playersScore
	// An analyst's values the position after the move.
	analystsScore
)

// scoreIn finds an engine's score, from Black's view, in a line of comment.
//
//	The comment, after KIF's * or CSA's '*    Whose      Written by
//	* 30 -3334FU +2726FU                      player's   floodgate, CSA 3.0
//	*評価値=30   *詰み=先手勝ち:5手           player's   ShogiHome
//	*対局 深さ 9 評価値 -詰 3 読み筋 ...      player's   ShogiGUI
//	30, or +Mate:5, then a line of moves      player's   Shogidokoro
//	#評価値=30   #詰み=先手勝ち:5手           analyst's  ShogiHome
//	*解析 0 深さ 9 評価値 30 読み筋 ...       analyst's  ShogiGUI, Kakinoki
//	* Engine x 深さ 9 評価値 30 ...           analyst's  Kishin Analytics
//	#形勢[30]                                 analyst's  K-Shogi, Piyo Shogi
func scoreIn(text, previous string) (int, scoreKind) {
	if mover, _, isLine := cutMark(text); isLine {
		score, rest, ok := cutScore(previous)
		if !ok || rest != "" {
			return 0, noScore
		}
		return forBlack(score, mover), playersScore // Shogidokoro alone gives the engine's own view
	}
	kind := playersScore
	body, marked := strings.CutPrefix(text, "*")
	if marked {
		if score, rest, ok := cutScore(strings.TrimLeft(body, " ")); ok && (rest == "" || rest[0] == ' ') {
			return score, playersScore
		}
	} else if body, marked = strings.CutPrefix(text, "#"); !marked && !strings.HasPrefix(text, "評価値 ") {
		return 0, noScore
	}
	if text[0] == '#' || strings.HasPrefix(body, "解析") || strings.HasPrefix(body, " ") {
		kind = analystsScore
	}
	if mate, found := strings.CutPrefix(body, "詰み="); found {
		if winner, rest, ok := cutSide(mate); ok && strings.HasPrefix(rest, "勝ち") {
			plies, _, _ := cutNumber(strings.TrimPrefix(rest, "勝ち:"))
			return forBlack(mateScore(plies), winner), kind
		}
	}
	for _, label := range [...]string{"評価値=", "評価値 ", "形勢[", "指し手["} {
		if _, after, found := strings.Cut(body, label); found {
			if score, _, ok := cutScore(after); ok {
				return score, kind
			}
		}
	}
	return 0, noScore
}

// forBlack turns a score from the view of c to Black's.
func forBlack(score int, c shogi.Color) int { return score * (1 - 2*int(c)) }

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

// scoreOfWinRate inverts the curve by which dlshogi turns a score into a chance of
// winning. Like dlshogi's own converter, it gives 30,000 for a certainty.
func scoreOfWinRate(rate float64) int {
	return int(min(max(math.Log(rate/(1-rate))/0.0013226, -30000), 30000))
}

// scoreComment is the comment that says nothing but a player's score: floodgate's
// in CSA, and otherwise ShogiHome's.
func scoreComment(score int, f Format) string {
	winner := "先手"
	if score < 0 {
		winner = "後手"
	}
	const longestMate = 500 // engines give scores below that other meanings
	switch plies := game.MateScore - max(score, -score); {
	case f == CSA:
		return "* " + strconv.Itoa(score)
	case plies < 0 || plies > longestMate:
		return "*評価値=" + strconv.Itoa(score)
	case plies == 0: // of unknown length
		return "*詰み=" + winner + "勝ち"
	default:
		return "*詰み=" + winner + "勝ち:" + strconv.Itoa(plies) + "手"
	}
}

// scored is a node, and a score that one of its comments gives.
type scored struct {
	node  *game.Node
	score int
	text  string
}

// comment adds a line of text to the last node. Its first score of a player's is the
// node's Score, and is no comment too if that is all it says.
func (b *builder) comment(text string) {
	n, previous := b.last(), ""
	if len(n.Comments) > 0 {
		previous = n.Comments[len(n.Comments)-1]
	}
	switch score, kind := scoreIn(text, previous); {
	case kind == analystsScore:
		b.analyses = append(b.analyses, scored{node: n, score: score})
	case kind == playersScore && !n.HasScore:
		n.Score, n.HasScore = score, true
		if strings.Count(text, " ") <= 1 && (text == scoreComment(score, CSA) || text == scoreComment(score, KIF)) {
			b.bare = scored{n, score, text}
			return
		}
	case kind == playersScore && b.bare.node == n: // without the first, this one would look outdated
		n.Comments, b.bare = slices.Insert(n.Comments, 0, b.keep(b.bare.text)), scored{}
	}
	n.Comments = append(n.Comments, b.keep(text))
}

// passOnAnalyses gives each analyst's score to the nodes that follow its comment,
// unless they have a player's.
func (b *builder) passOnAnalyses() {
	for i, a := range b.analyses {
		if i > 0 && a.node == b.analyses[i-1].node {
			continue // a second-best line
		}
		for _, next := range a.node.Next {
			if !next.HasScore {
				next.Score, next.HasScore, next.Analysed = a.score, true, true
			}
		}
	}
}

// commentsOf returns the lines of comment to write for n, from which a reader gets
// the scores that the game has now. It must see n before the nodes that follow it.
func (e *encoder) commentsOf(n *game.Node) []string {
	var lines []string
	for _, comment := range n.Comments {
		lines = append(lines, splitLines(comment)...)
	}
	if score, ok, others := cutScores(lines, analystsScore); ok {
		outdated := func(next *game.Node) bool {
			return next == nil || !next.HasScore || next.Analysed && next.Score != score
		}
		if slices.ContainsFunc(n.Next, outdated) {
			lines = others
		} else {
			for _, next := range n.Next {
				e.analysed[next] = next.Analysed
			}
		}
	}
	score, ok, others := cutScores(lines, playersScore)
	switch {
	case !n.HasScore || e.analysed[n]:
		return others
	case ok && score == n.Score:
		return lines
	}
	return slices.Insert(others, 0, scoreComment(n.Score, e.format))
}

// cutScores returns the first score of a kind in lines, and the lines that give none.
func cutScores(lines []string, kind scoreKind) (first int, found bool, others []string) {
	previous := ""
	for _, text := range lines {
		score, k := scoreIn(text, previous)
		if k == kind && !found {
			first, found = score, true
		}
		if _, _, isLine := cutMark(text); k != kind {
			others = append(others, text)
		} else if isLine { // the score is the line before
			others[len(others)-1] = text
		}
		previous = text
	}
	return first, found, others
}
