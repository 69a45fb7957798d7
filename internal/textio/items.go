package textio

import (
	"errors"
	"io"
	"iter"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
)

// Line is a line that holds something.
type Line struct {
	Number int    // from 1, counting blank lines and comments
	Text   string // without its comment and surrounding white space
}

// Items yields the lines of a file of one item a line, in UTF-8 or UTF-16, as
// they arrive. It leaves out blank lines and comments, which start with a # that
// is first or follows white space.
//
// A line over MaxLen comes as its number and ErrTooLong. Any other error ends the
// sequence.
func Items(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		var s Scanner
		s.Reset(decode(r, encoding.UTF8), 4<<10, MaxLen)
		for {
			text, err := s.Next()
			if err != nil && !errors.Is(err, ErrTooLong) {
				if !errors.Is(err, io.EOF) {
					yield(Line{Number: s.Number + 1}, err)
				}
				return
			}
			if text = content(text); (text != "" || err != nil) && !yield(Line{s.Number, text}, err) {
				return
			}
		}
	}
}

// content drops a line's comment and the white space around the rest.
func content(line string) string {
	afterSpace := true
	for i, r := range line {
		if r == '#' && afterSpace {
			line = line[:i]
			break
		}
		afterSpace = isSpace(r)
	}
	return strings.TrimFunc(line, isSpace)
}

// isSpace includes the byte-order mark, which joining files leaves inside one.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
