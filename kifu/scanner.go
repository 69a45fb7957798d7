package kifu

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding"

	"github.com/idaten-go/shogi/internal/textio"
)

// scanner hands out a file's lines, takes some back, and limits a game's size.
// The lines are parts of a large string, so whoever keeps one must copy it.
type scanner struct {
	textio.Decoder
	lines   textio.Scanner
	pending []line // to be handed out again, the last first
	number  int    // of the line last handed out
	size    int    // of the present game so far
	err     error  // why no more can be read
}

type line struct {
	number int
	text   string
}

// open starts on a file, with the buffers of the last.
func (s *scanner) open(r io.Reader, e encoding.Encoding) {
	*s = scanner{Decoder: s.Decoder, lines: s.lines}
	s.Reset(r, e)
	s.lines.Reset(&s.Decoder, 4<<10, MaxGameSize)
}

func (s *scanner) isUsedUp() bool { return s.err != nil && len(s.pending) == 0 }

// next returns the next line, or false at the end of the file or on a failure.
func (s *scanner) next() (string, bool) {
	if n := len(s.pending) - 1; n >= 0 {
		l := s.pending[n]
		s.pending, s.number = s.pending[:n], l.number
		return l.text, true
	}
	if s.err != nil {
		return "", false
	}
	text, err := s.lines.Next()
	s.number = s.lines.Number
	if s.size += len(text) + 1; err != nil || s.size > MaxGameSize {
		if s.err = err; err == nil || errors.Is(err, textio.ErrTooLong) {
			s.err = &ParseError{s.number, fmt.Errorf("%w, and the rest of the file is not read", errTooLarge)}
		}
		return "", false
	}
	return text, true
}

// ahead is some or none of the coming lines, each with its LF or CRLF, for a parser
// that is faster on many at once. It then says by skipTo how many it took.
func (s *scanner) ahead() string {
	if len(s.pending) > 0 || s.size+len(s.lines.Ahead()) > MaxGameSize {
		return ""
	}
	return s.lines.Ahead()
}

// skipTo passes over the first lines of ahead, which leave rest.
func (s *scanner) skipTo(rest string, lines int) {
	if lines > 0 {
		size := len(s.lines.Ahead()) - len(rest)
		s.lines.Skip(lines, size)
		s.size, s.number = s.size+size, s.lines.Number
	}
}

// unread makes text, a part of the last line, the next line.
func (s *scanner) unread(text string) { s.pending = append(s.pending, line{s.number, text}) }

// lookAhead calls more with the coming lines until it returns false, and leaves
// them all to be read again.
func (s *scanner) lookAhead(more func(text string) bool) {
	var seen []line
	number := s.number
	for text, ok := s.next(); ok; text, ok = s.next() {
		if seen = append(seen, line{s.number, text}); !more(text) {
			break
		}
	}
	slices.Reverse(seen)
	s.pending, s.number = append(s.pending, seen...), number
}

// failure returns what cut the present game short, if anything did. A game that
// is too large is reported once, and is then the end of the file.
func (s *scanner) failure() error {
	err := s.err
	if _, tooLarge := err.(*ParseError); tooLarge { //nolint:errorlint // giveUp's own
		s.err, s.pending = io.EOF, nil
	} else if errors.Is(err, io.EOF) || !s.isUsedUp() {
		return nil
	}
	return err
}
