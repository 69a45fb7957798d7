package kifu

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/glyph"
)

// handicapSides are the players of a handicap game, indexed by colour.
var handicapSides = [2]string{"下手", "上手"}

const ratingKey = "レーティング" // after the name of a side

// cutSide reads the 先手, 後手, 下手 or 上手 with which text begins.
func cutSide(text string) (c shogi.Color, rest string, ok bool) {
	for c := range shogi.Color(2) {
		if strings.HasPrefix(text, glyph.Sides[c]) || strings.HasPrefix(text, handicapSides[c]) {
			return c, text[len("先手"):], true
		}
	}
	return 0, text, false
}

// isPlayerKey reports whether a header of KIF or JKF belongs in game.Player.
func isPlayerKey(key string) bool {
	_, rest, ok := cutSide(key)
	return ok && (rest == "" || rest == ratingKey || rest == "レート")
}

// header takes a header with one of KIF's keys.
func (b *builder) header(key, value string) {
	if c, rest, _ := cutSide(key); isPlayerKey(key) {
		if rest == "" {
			b.name(c, value)
			return
		}
		if rating := parseRating(value); rating != 0 {
			b.game.Players[c].Rating = rating
			return
		}
	}
	b.game.Headers = append(b.game.Headers, game.Header{Key: b.keep(key), Value: b.keep(value)})
}

func (b *builder) name(c shogi.Color, name string) {
	p := &b.game.Players[c]
	if name != "" {
		p.Name = b.keep(name)
	}
	if p.Rating == 0 {
		p.Rating = ratingIn(name)
	}
}

// ratingIn finds the rating in a name such as "a(1600)", "a (R990)" or "a (1500?)".
func ratingIn(name string) float64 {
	name, closed := strings.CutSuffix(name, ")")
	open := strings.LastIndexByte(name, '(')
	if !closed || open < 0 {
		return 0
	}
	return parseRating(strings.TrimSuffix(strings.TrimPrefix(name[open+1:], "R"), "?"))
}

// parseRating returns 0 for anything but a number.
func parseRating(text string) float64 {
	rating, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(rating) || math.IsInf(rating, 0) {
		return 0
	}
	return rating
}

// ratingText is p's rating if it must be written, and "" if there is none or
// the name gives it.
func ratingText(p game.Player) string {
	if p.Rating == 0 || p.Rating == ratingIn(p.Name) {
		return ""
	}
	return strconv.FormatFloat(p.Rating, 'f', -1, 64)
}

// KIF and CSA write a line break in a note as \n.
var (
	noteEscaper   = strings.NewReplacer(`\`, `\\`, "\n", `\n`)
	noteUnescaper = strings.NewReplacer(`\\`, `\`, `\n`, "\n")
)

// unescape undoes what encoder.oneLine does to a note.
func unescape(key, value string) string {
	if key == game.HeaderNote {
		return noteUnescaper.Replace(value)
	}
	return value
}

// oneLine makes a name, or the value of the header key, fit on a line.
func (e *encoder) oneLine(key, value string) string {
	lines := splitLines(value)
	if key == game.HeaderNote {
		return noteEscaper.Replace(strings.Join(lines, "\n"))
	}
	if len(lines) > 1 {
		e.drop("line breaks in names and headers")
	}
	return strings.Join(lines, " ")
}

// japaneseHeaders returns the game's headers and then its players, as KIF and
// JKF have them.
func (e *encoder) japaneseHeaders() []game.Header {
	headers := slices.DeleteFunc(slices.Clone(e.game.Headers), func(h game.Header) bool {
		_, rest, _ := cutSide(h.Key)
		clashes := isPlayerKey(h.Key) && (rest == "" || parseRating(h.Value) != 0)
		if clashes {
			e.drop(droppedHeaders)
		}
		return clashes
	})
	for c, p := range e.game.Players {
		if p.Name != "" {
			headers = append(headers, game.Header{Key: e.sides()[c], Value: p.Name})
		}
		if rating := ratingText(p); rating != "" {
			headers = append(headers, game.Header{Key: e.sides()[c] + ratingKey, Value: rating})
		}
	}
	return headers
}
