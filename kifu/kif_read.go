package kifu

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

// kifParser reads one game of KIF or KI2, which differ only in their move lines.
type kifParser struct {
	*builder
	bod        bod
	inMoves    bool
	recognized bool // some line is one that only a game record has
	skipped    int  // by how much the numbers of the moves exceed their places
	repeated   int  // by how much they fall short, after a number that came twice
	trailer    int  // the last line of the headers that follow the moves
}

func readKIF(b *builder) {
	p := kifParser{builder: b}
	for text, ok := b.in.next(); ok; text, ok = b.in.next() {
		l := classify(text)
		if p.startsAnother(l) {
			b.in.unread(text)
			break
		}
		if l.kind > remark {
			b.begin()
		}
		p.recognized = p.recognized || l.kind >= handicapLine || l.kind == headerLine && isPlayerKey(l.key)
		if p.inMoves = p.inMoves || l.kind >= columnTitles && l.kind != variationLine; b.err == nil {
			p.take(l)
		}
	}
	if b.firstLine == 0 {
		return
	}
	if !p.recognized && b.err == nil {
		b.err = &ParseError{b.firstLine, errors.New("this is not KIF or KI2: it has no 手合割, diagram, players or moves")}
		if b.garbled != 0 {
			b.err = &ParseError{b.garbled, ErrEncoding}
		}
	}
	p.open(nil)
	p.finish()
}

// startsAnother reports whether l belongs to the next game. KIF has no separator,
// but people join files, and headers after the moves mostly mean that.
func (p *kifParser) startsAnother(l kifLine) bool {
	switch {
	case l.kind == signature:
		return p.recognized
	case !p.inMoves || l.kind < headerLine || l.kind > columnTitles:
		return false
	case l.kind == columnTitles:
		return p.started || p.err != nil
	case l.kind != headerLine:
		return true
	case p.in.number <= p.trailer:
		return false
	}
	another := false
	p.in.lookAhead(func(text string) bool {
		next := classify(text)
		another = next.kind >= handicapLine && next.kind <= columnTitles || next.kind == markedMoves ||
			next.kind == numberedMove && next.number == 1 && p.length() > 0
		p.trailer = p.in.number
		return next.kind <= headerLine && next.kind != signature
	})
	return another
}

func (p *kifParser) take(l kifLine) {
	if l.kind >= handicapLine && l.kind < columnTitles && p.bod.line == 0 {
		p.bod.line = p.in.number
	}
	switch l.kind {
	case commentLine:
		p.comment(l.value)
	case headerLine:
		p.header(l.key, unescape(l.key, l.value))
	case handicapLine:
		p.bod.handicap = l.value
	case handLine:
		p.failOn(l.value, p.bod.hand(l.color, l.value))
	case rankLine:
		p.failOn(l.value, p.bod.rank(l.value))
	case turnLine:
		p.bod.setup.Turn, p.bod.hasTurn = l.color, true
	case playedLine:
		p.bod.played = l.number
	case numberedMove:
		p.numbered(l.number, l.value)
	case markedMoves:
		p.marked(l.value)
	case variationLine:
		if p.started { // some programs have written one among the headers
			p.repeated = 0
			p.goBefore(l.number)
		}
	case summaryLine:
		p.open(nil)
		if v, ok := parseSummary(l.value); ok {
			p.summarize(v)
		}
	case unknownLine:
		if p.inMoves && !p.hasEnded() {
			p.reject(l.value, "a move, a comment or a header")
		}
		p.comment(l.value) // a title, or a note under the game
	}
}

// failOn blames the encoding, and not err, if text was not decoded.
func (p *kifParser) failOn(text string, err error) {
	if err != nil && !p.in.IsSound(text) {
		err = ErrEncoding
	}
	p.fail(err)
}

// open sets the start position, if that is still to do.
func (p *kifParser) open(first *written) {
	if p.started || p.err != nil {
		return
	}
	setup, err := p.bod.finish(first, p.game.Header(game.HeaderSite))
	if p.fail(err); err == nil {
		p.start(setup)
	}
	if p.err != nil && p.bod.line != 0 {
		p.err.Line = p.bod.line
	}
}

// goBefore makes the move with that number the next.
func (p *kifParser) goBefore(number int) {
	if before := number - p.skipped + p.repeated - 1; before < 0 || before > p.length() {
		p.failf("move %d cannot follow move %d", number, p.length()+p.skipped)
	} else {
		p.rewind(before)
	}
}

// numbered reads a line of KIF after its number: a move or an end, and a time.
func (p *kifParser) numbered(number int, text string) {
	w, rest, isMove := cutJapaneseMove(text)
	first := &w
	var v verdict
	if !isMove {
		var ok bool
		if v, rest, ok = cutEndWord(text); !ok {
			p.reject(text, "a move or an ending")
			return
		}
		first = nil
	}
	if !p.started {
		if number > 1 && p.bod.ranks > 0 { // the diagram is from the middle of a game
			p.skipped, p.bod.played = number-1, number-1
		}
		p.open(first)
	}
	if number-p.skipped == p.length()+1 {
		p.repeated = 0 // the numbers are right again
	}
	// A number that comes twice starts a variation, unless the piece shows that
	// this is the other player's reply.
	if isMove && number-p.skipped+p.repeated == p.length() && p.last().IsPlayed() && p.pos.Side(p.pos.Turn()).Has(w.from) {
		p.repeated++
	}
	if p.goBefore(number); isMove {
		p.move(w, text[:len(text)-len(rest)])
	} else {
		p.end(v)
	}
	spent, rest, timed := cutTime(skipSpace(rest))
	if timed {
		p.last().Time, p.last().HasTime = spent, true
		_, rest, _ = cutTime(skipSpace(rest)) // some programs write it twice
	}
	// A + says that a variation will follow.
	switch rest = skipSpace(strings.TrimPrefix(skipSpace(rest), "+")); {
	case strings.HasPrefix(rest, "*"):
		p.comment(rest[1:])
	case rest != "" && rest[0] != '#' && trim(rest) != "":
		p.reject(rest, "a time such as ( 0:16/00:00:16)")
	}
}

// marked reads a line of KI2, which has any number of moves.
func (p *kifParser) marked(text string) {
	for text != "" && p.err == nil {
		w, rest, ok := cutJapaneseMove(text)
		if ok {
			p.open(&w)
			p.move(w, text[:len(text)-len(rest)])
		} else if v, after, ok := cutEndWord(text); ok {
			p.open(nil)
			p.end(v)
			rest = after
		} else if summary, ok := strings.CutPrefix(text, "まで"); ok {
			p.take(kifLine{kind: summaryLine, value: summary})
			return
		} else {
			p.reject(text, "a move")
		}
		text = skipSpace(strings.TrimLeft(rest, "、,"))
	}
}

// dojoEndings are the comments with which 81Dojo ends a game in place of a word.
var dojoEndings = []endWord{
	{"時間切れにて終局", verdict{game.Timeout, moverLoses, ""}},
	{"反則手にて終局", verdict{game.Foul, moverWins, ""}},
	{"接続切れにて終局", verdict{game.Interrupted, unstated, ""}},
}

func (p *kifParser) finish() {
	for _, comment := range slices.Backward(p.last().Comments) {
		if v, ok := lookUp(trim(comment), dojoEndings); ok {
			p.end(v)
		}
	}
	p.finishLine()
}

func cutEndWord(text string) (v verdict, rest string, ok bool) {
	_, text, _ = cutMark(text)
	end := strings.IndexAny(text, " \t　\u00a0(（+\x1a")
	if end < 0 {
		end = len(text)
	}
	v, ok = lookUp(text[:end], kifWords, otherKIFWords)
	return v, text[end:], ok
}

// cutTime reads "( 0:16/00:00:16)": the move's own time, then the player's total.
func cutTime(text string) (spent time.Duration, rest string, ok bool) {
	open, rest := cutRune(text)
	if open != '(' && open != '（' {
		return 0, text, false
	}
	var seconds int64
	for range 3 { // hours, minutes and seconds at most
		var n int
		if n, rest, ok = cutNumber(skipSpace(rest)); !ok {
			return 0, text, false
		}
		seconds = 60*seconds + int64(n)
		if rest, ok = strings.CutPrefix(rest, ":"); !ok {
			break
		}
	}
	fraction, rest := cutFraction(rest)
	for rest != "" && (rest[0]-'.' <= ':'-'.' || rest[0] == ' ') { // ., /, the digits and :
		rest = rest[1:]
	}
	if closing, rest := cutRune(rest); (closing == ')' || closing == '）') && seconds <= maxSeconds {
		return time.Duration(seconds)*time.Second + fraction, rest, true
	}
	return 0, text, false
}

// maxSeconds is the longest that a move may take: over thirty years.
const maxSeconds = 1_000_000_000

// cutFraction reads the ".25" after a number of seconds, if there is one.
func cutFraction(text string) (fraction time.Duration, rest string) {
	rest, ok := strings.CutPrefix(text, ".")
	for unit := time.Second / 10; ok && rest != "" && rest[0]-'0' <= 9; unit, rest = unit/10, rest[1:] {
		fraction += unit * time.Duration(rest[0]-'0')
	}
	return fraction, rest
}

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
