package kifu

import (
	"regexp"
	"strings"

	"github.com/idaten-go/shogi"
)

// lineKind is what a line of KIF or KI2 is. The kinds are in the order of a
// file, on which the parser relies.
type lineKind uint8

const (
	blankLine lineKind = iota
	signature          // #KIF version=2.0
	remark             // any other line with nothing to keep
	ruleLine           // ----------
	commentLine
	unknownLine
	headerLine

	handicapLine // 手合割：香落ち
	handLine     // 先手の持駒：金
	rankLine     // | ・ ・v玉 ...|一
	turnLine     // 後手番
	playedLine   // 手数＝34

	columnTitles  // 手数----指手--
	numberedMove  // 1 ７六歩(77)
	markedMoves   // ▲７六歩 △３四歩
	variationLine // 変化：3手
	summaryLine   // まで64手で後手の勝ち
)

type kifLine struct {
	kind       lineKind
	color      shogi.Color // in a turnLine
	number     int
	key, value string
}

func classify(text string) kifLine {
	if text = skipSpace(text); text == "" {
		return kifLine{}
	}
	switch text[0] {
	case '*':
		return kifLine{kind: commentLine, value: text[1:]}
	case '&': // a bookmark, which JKF too keeps as a comment
		return kifLine{kind: commentLine, value: text}
	case '#':
		if strings.HasPrefix(text, "#KIF version") || strings.HasPrefix(text, "#KI2 version") {
			return kifLine{kind: signature}
		}
		if summary, ok := strings.CutPrefix(text, "#まで"); ok { // as Writer gives an unusual one
			return kifLine{kind: summaryLine, value: summary}
		}
		return kifLine{kind: remark}
	case '|':
		return kifLine{kind: rankLine, value: text}
	}
	// Nearly every line is a numbered move. The numbers over a diagram are not.
	if number, rest, ok := cutMoveNumber(text); ok {
		if isFileNumbers(number, rest) {
			return kifLine{kind: remark}
		}
		return kifLine{kind: numberedMove, number: number, value: rest}
	}
	return classifyWords(trim(text))
}

// cutMoveNumber reads the number of a move, and the space or dot after it.
func cutMoveNumber(text string) (number int, rest string, ok bool) {
	number, rest, ok = cutNumber(text)
	if ok {
		if after := skipSpace(strings.TrimPrefix(rest, ".")); len(after) < len(rest) {
			return number, after, true
		}
		r, _ := cutRune(rest)
		return number, rest, '１' <= r && r <= '９' || r == '同' || r == '▲' || r == '△'
	}
	for r, after := cutRune(rest); '０' <= r && r <= '９' && number < 1e8; r, after = cutRune(rest) {
		number, rest = 10*number+int(r-'０'), after
	}
	return number, skipSpace(rest), number > 0 && skipSpace(rest) != rest
}

// isFileNumbers reports whether first and rest count down the files over a diagram.
// A variant's board has other than nine, and is refused for that at its first rank.
func isFileNumbers(first int, rest string) bool {
	if rest = trim(rest); !strings.HasSuffix(rest, "１") && !strings.HasSuffix(rest, "1") {
		return false
	}
	return strings.Trim(rest, "0123456789０１２３４５６７８９ \t　\u00a0") == "" && (first == 9 || len(strings.Fields(rest)) == first-1)
}

func classifyWords(text string) kifLine {
	if text == "" {
		return kifLine{}
	}
	if _, _, isMove := cutJapaneseMove(text); isMove { // as nearly every line of KI2 is
		return kifLine{kind: markedMoves, value: text}
	}
	if comment, ok := strings.CutPrefix(text, "＊"); ok {
		return kifLine{kind: commentLine, value: comment}
	}
	if summary, ok := strings.CutPrefix(text, "まで"); ok {
		return kifLine{kind: summaryLine, value: summary}
	}
	if rest, ok := strings.CutPrefix(text, "手数"); ok {
		switch r, after := cutRune(rest); r {
		case '-', '－', '―', '‑', '–':
			return kifLine{kind: columnTitles}
		case '＝', '=':
			number, _, _ := cutNumber(skipSpace(after))
			return kifLine{kind: playedLine, number: number}
		}
	}
	switch {
	case strings.HasPrefix(text, "+-") || text == "盤面反転" || text == "盤面回転":
		return kifLine{kind: remark}
	case strings.HasPrefix(text, "｜"):
		return kifLine{kind: rankLine, value: strings.ReplaceAll(text, "｜", "|")}
	case len(text) >= 3 && strings.Trim(text, "-=_~－＝―─━") == "":
		return kifLine{kind: ruleLine}
	}
	if l, ok := classifyHand(text); ok {
		return l
	}
	if strings.Contains(text, "番") {
		if match := turnWords.FindStringSubmatch(text); match != nil {
			return kifLine{kind: turnLine, color: shogi.Color(owners[match[1]+match[2]])}
		}
	}
	_, unmarked, marked := cutMark(text)
	colon := strings.IndexAny(text, "：:")
	if _, _, isSide := cutSide(unmarked); marked && isSide && colon > 0 { // ▲先手：name
		return classifyWords(unmarked)
	}
	if to, _ := cutSquare(skipSpace(unmarked)); marked && (colon < 0 || to != shogi.NoSquare || strings.HasPrefix(unmarked, "同")) {
		return kifLine{kind: markedMoves, value: text}
	}
	if l, ok := classifyLabelledHand(text); ok {
		return l
	}
	if name, ok := strings.CutPrefix(text, "手合割"); ok && colon < 0 && name != "" {
		return kifLine{kind: handicapLine, value: strings.TrimLeft(name, "り 　\t=＝")}
	}
	if colon <= 0 || hasLabelledMove(text) && !isPlayerKey(text[:colon]) { // a name may be anything
		return kifLine{kind: unknownLine, value: text}
	}
	_, value := cutRune(text[colon:])
	l := kifLine{kind: headerLine, key: strings.TrimSpace(text[:colon]), value: strings.TrimSpace(value)}
	switch l.key {
	case "手合割", "手合割り", "手合い割", "手合", "手合い":
		l.kind = handicapLine
	case "変化":
		l.kind = variationLine
		l.number, _, _ = cutMoveNumber(strings.Replace(l.value, "手", " ", 1) + " ")
	}
	return l
}

// turnWords matches 後手番, 後手の番です and 手番：後手.
var turnWords = regexp.MustCompile(`^(?:([先後上下]手|[▲△☗☖])の?手?番(?:です)?|手番[ 　：:]*([先後上下]手|[▲△☗☖])番?)$`)

// classifyHand takes a line such as "先手の持駒：金", "持ち駒　金" or "玉方持駒：なし".
// The key is what it says of the owner.
func classifyHand(text string) (l kifLine, ok bool) {
	for _, word := range [...]string{"持駒", "持ち駒", "手駒"} {
		if owner, rest, found := strings.Cut(text, word); found && !strings.ContainsAny(owner, "：:") {
			rest = strings.TrimLeft(rest, " 　\t】]")
			pieces := strings.TrimLeft(rest, " 　\t：:=＝は")
			owner = strings.TrimLeft(strings.TrimRight(owner, " 　の側"), "【[")
			_, isKnown := owners[owner]
			hasColon := strings.IndexAny(rest, "：:") == 0
			piece, _ := cutKanjiPiece(pieces)
			return kifLine{kind: handLine, key: owner, value: pieces},
				hasColon || meansNone(pieces) || isHand(pieces) || isKnown && piece != shogi.NoPieceType
		}
	}
	return l, false
}

// labelledHand matches a label and then nothing but pieces with their counts.
var labelledHand = regexp.MustCompile(`^(.+?)([ 　\t：:；;=＝（(【「]+)((?:[飛角金銀桂香歩][一二三四五六七八九十0-9０-９枚 　、，,・]*)+|残.{1,4}?)[）)】」。]?$`)

// handWord matches the end of a label that speaks of a hand.
var handWord = regexp.MustCompile(`[ 　の]*(持.{0,3}|駒台|(?i:hand))$`)

// classifyLabelledHand takes a hand by its pieces where the label is unusual, as in
// "先手の駒台：金" or "玉方：残り全部". "先手：金" is a player's name.
func classifyLabelledHand(text string) (l kifLine, ok bool) {
	if !strings.ContainsAny(text, "飛角金銀桂香歩残") { // spares most headers the search
		return l, false
	}
	match := labelledHand.FindStringSubmatch(text)
	if match == nil || !isHand(match[3]) {
		return l, false
	}
	label, separator := match[1], match[2]
	owner := handWord.ReplaceAllString(label, "")
	_, isOwner := owners[label]
	isName := isPlayerKey(label) && strings.ContainsAny(separator, "：:")
	return kifLine{kind: handLine, key: owner, value: match[3]}, owner != label || isOwner && !isName
}

// otherNotation matches a line that begins with a move of CSA or USI.
var otherNotation = regexp.MustCompile(`^([+-]\d{4}[A-Z]{2}|([1-9][a-i]|[PLNSGBR]\*)[1-9][a-i])\b`)

// hasLabelledMove reports whether text is a move behind a number, a bullet or a
// word that no format has there: "1手目 ７六歩", "(3)▲２六歩" or "棋譜：▲７六歩 △３四歩".
// A sentence about a move is none.
func hasLabelledMove(text string) bool {
	for {
		if _, rest, ok := cutJapaneseMove(text); ok {
			r, _ := cutRune(rest)
			return rest == "" || rest == "」" || strings.ContainsRune(" 　\t(（、,▲△☗☖", r)
		}
		r, rest := cutRune(text)
		if digit(r) == 0 && !strings.ContainsRune("0０十第初先後上下手目棋譜指し順 　\t.．:：()（）[]【】「・■□●○-、,>＞", r) {
			return false
		}
		text = rest
	}
}
