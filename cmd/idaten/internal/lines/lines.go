// Package lines reads a text file of one item a line, as people save it: in
// UTF-8, or UTF-16 with a byte-order mark, with any line ends, blank lines and
// comments. Its memory does not grow with the file.
package lines

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLen is the length of the longest line in bytes of UTF-8, without its end.
const MaxLen = 1 << 20

// ErrTooLong refuses one line. The lines after it can still be read.
var ErrTooLong = errors.New("the line is longer than 1 MiB")

// maxSkip is how much of a refused line is read in search of its end, so that
// input without one, such as a device or a disk image, does not go on for ever.
const maxSkip = 256 << 20

var errEndless = errors.New("gave up on a line with no end in its first 256 MiB")

// Line is a line that holds something.
type Line struct {
	Number int    // from 1, counting blank lines and comments
	Text   string // without its comment and surrounding white space
}

// All yields the lines of r as they arrive, leaving out blank ones and
// comments. A comment starts with a # that is first or follows white space.
//
// A line over MaxLen comes as its number and ErrTooLong, without waiting for
// its end. Any other error ends the sequence: it is r's own, or says that such
// a line has no end in sight.
func All(r io.Reader) iter.Seq2[Line, error] { return all(r, maxSkip) }

func all(r io.Reader, maxSkip int) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		decoded := transform.NewReader(r, encoding.BOMOverride(encoding.UTF8.NewDecoder()))
		s := splitter{r: bufio.NewReader(decoded), maxSkip: maxSkip}
		for number := 1; ; number++ {
			raw, err := s.next()
			atEnd := errors.Is(err, io.EOF)
			if err != nil && !atEnd {
				if !yield(Line{Number: number}, err) || !errors.Is(err, ErrTooLong) {
					return
				}
				continue
			}
			if text := content(string(raw)); text != "" && !yield(Line{number, text}, nil) || atEnd {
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

// splitter cuts text at LF, CRLF and CR. Unlike bufio.Scanner it can go on
// after a line that is too long.
type splitter struct {
	r        *bufio.Reader
	maxSkip  int
	line     []byte
	afterCR  bool // an LF that comes next belongs to the last line end
	skipping bool // inside a line that was refused
}

// next returns the next line, with io.EOF if it is the last.
func (s *splitter) next() ([]byte, error) {
	s.line = s.line[:0]
	skipped := MaxLen
	for {
		if _, err := s.r.Peek(1); err != nil {
			return s.line, err
		}
		piece, ended := s.take()
		if s.skipping {
			if skipped += len(piece); skipped > s.maxSkip {
				return nil, errEndless
			}
			s.skipping = !ended
			continue
		}
		if len(s.line)+len(piece) > MaxLen {
			s.skipping = !ended
			return nil, ErrTooLong
		}
		s.line = append(s.line, piece...)
		if ended {
			return s.line, nil
		}
	}
}

// take consumes the buffered text up to and including the first line end.
// Peek and Discard cannot fail on what is buffered.
func (s *splitter) take() (piece []byte, ended bool) {
	buffered, _ := s.r.Peek(s.r.Buffered())
	end := bytes.IndexAny(buffered, "\r\n")
	restOfCRLF := s.afterCR && buffered[0] == '\n'
	s.afterCR = end >= 0 && buffered[end] == '\r'
	if end < 0 {
		_, _ = s.r.Discard(len(buffered))
		return buffered, false
	}
	_, _ = s.r.Discard(end + 1)
	return buffered[:end], !restOfCRLF
}
