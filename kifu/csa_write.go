package kifu

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/diagram"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

// csa writes version 2.2, which more programs read, unless the game needs 3.0.
func (e *encoder) csa() error {
	if e.follows {
		e.add("/\n")
	}
	e.add("'CSA encoding=UTF-8\n")
	version := len(e.text)
	e.add("V2.2\n")
	need3 := func(needed bool) {
		if needed {
			copy(e.text[version:], "V3.0")
		}
	}
	var names [2]string
	for c, p := range e.game.Players {
		if names[c] = e.oneLine("", p.Name); names[c] != "" {
			e.add("N", glyph.Signs[c], names[c], "\n")
		}
	}
	for _, h := range e.game.Headers {
		key := csaKey(h)
		if key == "START_TIME" || key == "END_TIME" {
			if h.Value = e.csaTime(h.Value); h.Value == "" {
				continue
			}
		}
		if key != "" {
			e.add("$", key, ":", e.oneLine(h.Key, h.Value), "\n")
			need3(slices.Contains([]string{"TIME", "TIME+", "TIME-", "MAX_MOVES", "JISHOGI", "NOTE"}, key))
		} else {
			e.drop(droppedHeaders)
		}
	}
	e.add(diagram.CSA(e.pos))
	for c, p := range e.game.Players {
		if rating := ratingText(p); rating != "" {
			e.add("'", shogi.Color(c).String(), "_rate:", names[c], ":", rating, "\n")
		}
	}
	e.csaComments(&e.game.Root)
	fouled := false
	return e.mainLine(func(n *game.Node) {
		summary := ""
		if n.Move != shogi.EndMove {
			e.text = append(appendCSAMove(e.text, e.pos, n.Move), '\n')
			fouled = n.Foul
		} else {
			word, read := e.csaWord(n, fouled)
			if read != n.Outcome {
				summary = e.csaSummary(n.Outcome, read, names)
			}
			e.add("%", word.word, "\n")
			need3(word.ending == game.MoveLimit)
			n = e.withoutNote(n, word)
		}
		if n.HasTime {
			seconds := float64(e.spent(n, time.Millisecond).Milliseconds()) / 1000
			e.add("T", strconv.FormatFloat(seconds, 'f', -1, 64), "\n")
			need3(seconds != math.Trunc(seconds))
		}
		e.csaComments(n)
		e.add(summary)
	})
}

// csaWord is wordFor for CSA and JKF.
func (e *encoder) csaWord(end *game.Node, fouled bool) (endWord, game.Outcome) {
	if fouled {
		// Programs disagree on who loses by ILLEGAL_MOVE after the move itself.
		return endWord{word: glyph.Signs[e.pos.Turn()] + "ILLEGAL_ACTION"}, end.Outcome
	}
	return wordFor(end, e.pos, csaWords)
}

// csaSummary is a line in floodgate's form, for an outcome that no word says.
func (e *encoder) csaSummary(o, read game.Outcome, names [2]string) string {
	if (verdict{ending: o.Ending, winner: victor(o.Winner)}).refine(read, e.pos) != o || o.Winner > game.Draw {
		e.drop(droppedEndings)
		return ""
	}
	results := [...][2]string{game.BlackWins: {" win", " lose"}, game.WhiteWins: {" lose", " win"}, game.Draw: {" draw", " draw"}}[o.Winner]
	return "'summary:" + o.Ending.String() + ":" + names[0] + results[0] + ":" + names[1] + results[1] + "\n"
}

func (e *encoder) csaComments(n *game.Node) {
	for _, text := range e.commentsOf(n) {
		e.add("'*", text, "\n")
	}
}

var (
	ownCSAKey = regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`)
	// csaClocks are the keys whose values CSA prescribes: 00:25+30, and 900+0+5.
	csaClocks = map[string]*regexp.Regexp{
		"TIME_LIMIT": regexp.MustCompile(`^\d+:\d+\+\d+$`), "TIME": csaClock, "TIME+": csaClock, "TIME-": csaClock,
	}
	csaClock = regexp.MustCompile(`^[\d.]+\+[\d.]+\+[\d.]+$`)
)

// dateAndTime matches "2024/3/5(火) 9:05", "2024-03-05T09:05:00" and "2024年3月5日 9時5分".
var dateAndTime = regexp.MustCompile(`^(\d{4}) ?[/.年-] ?(\d\d?) ?[/.月-] ?(\d\d?)日? ?(?:\(\D+\))?` +
	`(?:[ T]*(\d\d?)[:時](\d\d?)?[:分]?(\d\d?)?秒?)?`)

// csaTime gives KIF's free text the form that CSA prescribes, or returns "".
func (e *encoder) csaTime(text string) string {
	text = strings.TrimSpace(width.Fold.String(text))
	match := dateAndTime.FindStringSubmatch(text)
	if match == nil {
		match = make([]string, 7) // which is no date below
	}
	var n [6]any
	for i, digits := range match[1:] {
		n[i], _, _ = cutNumber(digits)
	}
	value := fmt.Sprintf("%04d/%02d/%02d %02d:%02d:%02d", n[:]...)
	if _, err := time.Parse("2006/01/02 15:04:05", value); err != nil {
		value = ""
	} else if match[4] == "" || strings.Contains(strings.ToUpper(text), "PM") {
		value, _, _ = strings.Cut(value, " ")
	}
	if match[0] != text || value == "" && text != "" {
		e.drop(droppedHeaders)
	}
	return value
}

// csaKey returns "" for a header that CSA cannot hold.
func csaKey(h game.Header) string {
	for _, pair := range csaKeys {
		if form := csaClocks[pair.csa]; h.Key == pair.kif && (form == nil || form.MatchString(h.Value)) {
			return pair.csa
		}
	}
	if ownCSAKey.MatchString(h.Key) {
		return h.Key
	}
	return ""
}

func appendCSAMove(text []byte, pos *position.Position, m shogi.Move) []byte {
	text = append(text, glyph.Signs[pos.Turn()]...)
	if m.IsDrop() {
		text = append(text, "00"...)
	} else {
		text = appendDigits(text, m.From())
	}
	t := movedType(pos, m)
	if m.IsPromotion() {
		t = t.Promote()
	}
	return append(appendDigits(text, m.To()), glyph.CSA[t]...)
}
