package kifu

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
)

// scanner hands out a file's lines, which may end in LF, CRLF or CR. They are
// parts of a large string, so whoever keeps one must copy it.
type scanner struct {
	decoder
	text    string // lines not yet handed out, with LF for every line end
	partial []byte // what has been read of the line after them
	afterCR bool   // an LF that comes next belongs to the last line end
	pending []line // to be handed out again, the last first
	read    int    // lines taken from text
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
	*s = scanner{decoder: s.decoder, partial: s.partial[:0]}
	s.decoder.open(r, e)
}

func (s *scanner) isUsedUp() bool { return s.err != nil && s.text == "" && len(s.pending) == 0 }

// next returns the next line, or false at the end of the file or on a failure.
func (s *scanner) next() (string, bool) {
	if n := len(s.pending) - 1; n >= 0 {
		l := s.pending[n]
		s.pending, s.number = s.pending[:n], l.number
		return l.text, true
	}
	for s.text == "" {
		if s.err != nil {
			return "", false
		}
		s.fill()
	}
	text, rest := s.text, ""
	if end := strings.IndexByte(text, '\n'); end >= 0 { // strings.Cut is slower on lines this short
		text, rest = text[:end], text[end+1:]
	}
	s.read++
	s.text, s.number = rest, s.read
	if s.size += len(text) + 1; s.size > MaxGameSize {
		s.giveUp(s.read)
		return "", false
	}
	// Joining files leaves their byte-order marks at the starts of lines.
	return strings.TrimPrefix(text, "\uFEFF"), true
}

// ahead is some or none of the coming lines, each with its LF, for a parser that
// is faster on many at once. It then says by skipTo how many it took.
func (s *scanner) ahead() string {
	if len(s.pending) > 0 || s.size+len(s.text) > MaxGameSize {
		return ""
	}
	return s.text
}

// skipTo passes over the first lines of ahead, which leave rest.
func (s *scanner) skipTo(rest string, lines int) {
	if lines > 0 {
		s.size += len(s.text) - len(rest)
		s.read += lines
		s.text, s.number = rest, s.read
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

// fill reads once from the file, and moves any whole lines into text.
func (s *scanner) fill() {
	old := len(s.partial)
	s.partial = slices.Grow(s.partial, chunkSize)
	n, err := s.Read(s.partial[old:cap(s.partial)])
	fresh := s.unifyLineEnds(s.partial[old : old+n])
	s.partial, s.err = s.partial[:old+len(fresh)], err
	whole := 0
	if errors.Is(err, io.EOF) {
		whole = len(s.partial)
	} else if i := bytes.LastIndexByte(fresh, '\n'); i >= 0 {
		whole = old + i + 1
	}
	if whole > 0 {
		s.text = string(s.partial[:whole])
		s.partial = s.partial[:copy(s.partial, s.partial[whole:])]
	} else if s.size+len(s.partial) > MaxGameSize {
		s.giveUp(s.read + 1)
	}
}

// unifyLineEnds turns CRLF and CR into LF, in place.
func (s *scanner) unifyLineEnds(text []byte) []byte {
	unified := text[:0]
	for len(text) > 0 {
		if s.afterCR && text[0] == '\n' {
			text = text[1:]
		}
		var before []byte
		before, text, s.afterCR = bytes.Cut(text, []byte{'\r'})
		if unified = append(unified, before...); s.afterCR {
			unified = append(unified, '\n')
		}
	}
	return unified
}

func (s *scanner) giveUp(number int) {
	s.text, s.partial = "", nil
	s.err = &ParseError{number, fmt.Errorf("%w, and the rest of the file is not read", errTooLarge)}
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
