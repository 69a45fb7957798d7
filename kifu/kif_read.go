package kifu

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// kifParser reads one game of KIF or KI2, which differ only in their move lines.
type kifParser struct {
	*builder
	bod        bod
	inMoves    bool
	recognized bool     // some line is one that only a game record has
	skipped    int      // by how much the numbers of the moves exceed their places
	repeated   int      // by how much they fall short, after a number that came twice
	trailer    int      // the last line of the headers that follow the moves
	areNotes   bool     // those headers have more moves after them
	previous   lineKind // of the last line that was a rule, moves or a summary
}

func readKIF(b *builder) {
	p := kifParser{builder: b}
	for text, ok := b.in.next(); ok; text, ok = b.in.next() {
		l := classify(text)
		if p.startsAnother(l) {
			b.in.unread(text)
			break
		}
		if l.kind > ruleLine {
			b.begin()
		}
		p.recognized = p.recognized || l.kind >= handicapLine || l.kind == headerLine && isPlayerKey(l.key)
		if p.inMoves = p.inMoves || l.kind >= columnTitles && l.kind != variationLine; b.err == nil {
			p.take(l)
		}
		if l.kind == ruleLine || l.kind >= numberedMove {
			p.previous = l.kind
		}
	}
	if b.looksLikeGame = p.recognized; b.firstLine == 0 {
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
	// Moves of KI2 have no numbers to show whether a line with a colon before them is
	// a note or a header of the next game.
	another, areHeaders := false, p.hasEnded() || p.previous == summaryLine || opensGame(l.key)
	p.in.lookAhead(func(text string) bool {
		next := classify(text)
		areHeaders = areHeaders || opensGame(next.key)
		another = next.kind >= handicapLine && next.kind <= columnTitles || next.kind == markedMoves && areHeaders ||
			next.kind == numberedMove && next.number == 1 && p.length() > 0
		p.trailer, p.areNotes = p.in.number, p.started && (next.kind == markedMoves || next.kind == numberedMove)
		return next.kind <= headerLine && next.kind != signature
	})
	return another
}

// opensGame reports whether key is that of a header that games begin with.
func opensGame(key string) bool {
	return isPlayerKey(key) || slices.Contains([]string{
		game.HeaderEvent, game.HeaderSite, game.HeaderStartTime, game.HeaderTimeLimit, "対局日", "表題", "作品名", "作品番号",
	}, key)
}

// otherPlayer matches the second half of "先手: a / 後手: b".
var otherPlayer = regexp.MustCompile(`[ 　\t/／、,]+([▲△☗☖]?[先後上下]手 ?[:：].*)`)

// headerOrNote takes a line with a colon.
func (p *kifParser) headerOrNote(key, value string) {
	if r, _ := cutRune(key); p.inMoves && !p.hasEnded() && unicode.IsDigit(r) {
		p.reject(key+":"+value, "a move, a comment or a header")
	} else if p.areNotes {
		p.comment(key + "：" + value)
		return
	}
	if isPlayerKey(key) && strings.ContainsAny(value, "：:") {
		if at := otherPlayer.FindStringSubmatchIndex(value); at != nil {
			p.in.unread(value[at[2]:])
			value = value[:at[0]]
		}
	}
	p.header(key, unescape(key, value))
}

// prose takes a line of no known kind. A title, or a note under the game, is kept as
// a comment. Among the moves, or if it looks like a part of the game, it is an error.
func (p *kifParser) prose(text string) {
	var rank bod
	switch {
	case p.inMoves && !p.hasEnded() && p.previous != ruleLine || hasLabelledMove(text):
		p.reject(text, "a move, a comment or a header")
	case p.recognized && (otherNotation.MatchString(text) || usiLike.MatchString(text)):
		p.reject(text, "KIF or KI2: put * before it to keep it as a comment")
	case !p.inMoves && p.bod.line != 0 && isHand(text):
		p.reject(text, "a hand such as 先手の持駒：金")
	case rank.rank("|"+strings.TrimRight(text, "一二三四五六七八九")) == nil && rank.setup != position.Setup{}:
		p.reject(text, "a rank of a diagram, which has a | at each end")
	}
	p.comment(text)
}

func (p *kifParser) take(l kifLine) {
	if l.kind >= handicapLine && l.kind < columnTitles && p.bod.line == 0 {
		p.bod.line = p.in.number
	}
	switch l.kind {
	case commentLine:
		p.comment(l.value)
	case headerLine:
		p.headerOrNote(l.key, l.value)
	case handicapLine:
		p.bod.handicap = l.value
	case handLine:
		p.failOn(l.value, p.bod.hand(l.key, l.value))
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
			if p.repeated = 0; l.number-p.skipped > p.length() {
				p.returnTo(l.number - p.skipped - 1)
			}
			p.goBefore(l.number)
		}
	case summaryLine:
		p.open(nil)
		if v, ok := parseSummary(l.value); ok {
			p.summarize(v)
		}
	case unknownLine:
		p.prose(l.value)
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
