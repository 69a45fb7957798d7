package position

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/idaten-go/shogi"
)

// MaxTextLen is the length in bytes of the longest text that [Parse] reads. It
// leaves room for a game of some 200,000 moves.
const MaxTextLen = 1 << 20

// Parse reads a position in any of these forms:
//
//	8k/9/7+R1/9/9/9/9/9/9 b P 1
//	position sfen 8k/9/7+R1/9/9/9/9/9/9 b P 1 moves 2c3b
//	position startpos moves 7g7f 3c3d resign
//	moves 7g7f 3c3d
//	https://lishogi.org/analysis/8k/9/7+R1/9/9/9/9/9/9_b_P_1
//
// The words "position" and "sfen", the move number, the moves and a last
// "resign", "win", "draw", "rep_draw", "timeout" or "break" are optional. Any
// white space or underscores may separate the words, and a hand may be in any
// order and repeat letters.
//
// The moves must be legal. They stay in the history, for [Position.Undo] and
// [Position.Repetition]. An error names its cause, and quotes at most a short,
// escaped piece of the text. For an illegal move it wraps an [*IllegalMoveError].
func Parse(text string) (*Position, error) {
	if len(text) > MaxTextLen {
		return nil, fmt.Errorf("position text of %d bytes is over the limit of 1 MiB", len(text))
	}
	text, err := followLink(strings.TrimSpace(text))
	if err != nil {
		return nil, err
	}
	rest := splitWords(text)
	p, err := parseOrigin(&rest)
	if err != nil {
		return nil, err
	}
	if err := p.playWords(rest); err != nil {
		return nil, err
	}
	return p, nil
}

// words is what remains to be read of a text.
type words []string

// splitWords cuts text at white space and at underscores, which lishogi writes
// for spaces. The one word that has an underscore of its own is joined again.
func splitWords(text string) words {
	all := strings.FieldsFunc(text, func(r rune) bool { return r == '_' || unicode.IsSpace(r) })
	if i := slices.Index(all, "rep"); i >= 0 && i+1 < len(all) && all[i+1] == "draw" {
		all = slices.Replace(all, i, i+2, "rep_draw")
	}
	return all
}

// peek returns the next word, or "" at the end.
func (w *words) peek() string {
	if len(*w) == 0 {
		return ""
	}
	return (*w)[0]
}

// skip passes over the next word if it is keyword, and reports whether it was.
func (w *words) skip(keyword string) bool {
	found := w.peek() == keyword
	if found {
		*w = (*w)[1:]
	}
	return found
}

// field takes the next field of an SFEN. It returns "" where the SFEN has ended.
func (w *words) field() string {
	word := w.peek()
	if word == "" || word == "moves" || endsGame(word) {
		return ""
	}
	*w = (*w)[1:]
	return word
}

// endsGame reports whether word is one that GUIs write after the last move.
func endsGame(word string) bool {
	switch word {
	case "resign", "win", "draw", "rep_draw", "timeout", "break":
		return true
	}
	return false
}

// parseOrigin reads the position from which the moves start.
func parseOrigin(rest *words) (*Position, error) {
	if rest.peek() == "" {
		return nil, errors.New(`no position: want an SFEN or "startpos"`)
	}
	if rest.skip("position") && rest.peek() == "" {
		return nil, errors.New(`nothing after "position": want an SFEN or "startpos"`)
	}
	if rest.peek() == "fen" {
		return nil, errFairyFEN
	}
	if announced := rest.skip("sfen"); rest.skip("startpos") || !announced && rest.peek() == "moves" {
		return Start(), nil
	}
	var setup Setup
	if err := setup.parseSFEN(rest); err != nil {
		return nil, err
	}
	return New(&setup)
}

// playWords plays all that follows the origin.
func (p *Position) playWords(rest words) error {
	if next := rest.peek(); next != "" && !endsGame(next) && !rest.skip("moves") {
		return fmt.Errorf(`unexpected %.32q after the position: want "moves" or nothing`, next)
	}
	for i, word := range rest {
		if endsGame(word) {
			if i+1 < len(rest) {
				return fmt.Errorf("a move after %s: %.32q", word, rest[i+1])
			}
			break
		}
		m, err := shogi.ParseMove(word)
		if err != nil || m.IsSpecial() {
			quoted := fmt.Sprintf("%.32q", word)
			return fmt.Errorf("move %d (%s) is not a USI move such as 7g7f, 8h2b+ or P*5e", i+1, quoted[1:len(quoted)-1])
		}
		if illegal, ok := errors.AsType[*IllegalMoveError](p.Play(m)); ok {
			return numberedMoveError{i + 1, illegal}
		}
	}
	return nil
}

// numberedMoveError says which move of a text is illegal.
type numberedMoveError struct {
	number int
	cause  *IllegalMoveError
}

func (e numberedMoveError) Error() string {
	return fmt.Sprintf("move %d (%v) is illegal: %s", e.number, e.cause.Move, e.cause.Reason)
}

func (e numberedMoveError) Unwrap() error { return e.cause }
