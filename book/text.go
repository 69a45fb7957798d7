package book

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi/internal/textio"
	"github.com/idaten-go/shogi/position"
)

// How much is read at a time.
const (
	entrySize = 1 << 10  // enough for a typical entry and the start of the next
	passSize  = 32 << 10 // in a pass over the whole book
)

// text is a book's bytes, on disk or in memory.
type text struct {
	r    io.ReaderAt
	size int64
}

// scanner reads the lines that are neither blank nor a comment.
type scanner struct {
	lines  textio.Scanner
	start  int64  // where lines began to read
	line   string // without its comment and indent
	offset int64  // where that line starts
	err    error  // why the scan ended before the book did
}

// scan starts at the first line that begins at or after offset.
func (t text) scan(offset int64, chunk int) *scanner {
	s := new(scanner)
	s.seek(t, offset, chunk)
	return s
}

// seek is scan with the buffer that s has.
func (s *scanner) seek(t text, offset int64, chunk int) {
	// From one byte earlier, a line that does begin at offset follows an empty torn one.
	s.start = max(offset-1, 0)
	s.lines.Reset(io.NewSectionReader(t.r, s.start, t.size-s.start), chunk, textio.MaxLen)
	if offset > 0 {
		_, _ = s.lines.Next() // the next call meets any error of reading again
	}
}

// Scan moves to the next line, and returns false at the end or on an error.
func (s *scanner) Scan() bool {
	for s.advance() {
		if s.tidy() {
			return true
		}
	}
	return false
}

// advance is Scan, but takes any line as it is.
func (s *scanner) advance() bool {
	line, err := s.lines.Next()
	switch s.line, s.offset = line, s.start+s.lines.Offset; {
	case err == nil:
		return true
	case errors.Is(err, textio.ErrTooLong):
		s.err = fmt.Errorf("the line at byte %d is longer than 1 MiB", s.offset)
	case !errors.Is(err, io.EOF):
		s.err = err
	}
	return false
}

// tidy drops the line's comment and indent, and reports whether anything is left.
func (s *scanner) tidy() bool {
	s.line = strings.TrimLeft(s.line, " \t")
	for _, marker := range [...]string{"#", "//"} {
		if before, _, found := strings.Cut(s.line, marker); found {
			s.line = strings.TrimSpace(before)
		}
	}
	return strings.TrimSpace(s.line) != ""
}

// atPosition reports whether the line starts an entry.
func (s *scanner) atPosition() bool { return strings.HasPrefix(s.line, "sfen") }

// nextPosition moves to the next line that starts an entry.
func (s *scanner) nextPosition() bool {
	for s.Scan() {
		if s.atPosition() {
			return true
		}
	}
	return false
}

// key returns what the book is sorted by, and the move number or 0.
func (s *scanner) key() (key string, number int) {
	key = strings.TrimSpace(s.line[len("sfen"):])
	last := strings.LastIndexAny(key, " \t") + 1
	if last < len(key) && '0' <= key[last] && key[last] <= '9' {
		// A hand may start with a digit too, but is no number.
		if number, err := strconv.Atoi(key[last:]); err == nil {
			return strings.TrimSpace(key[:last]), number
		}
	}
	return key, 0
}

// keyOf returns the SFEN of pos without its move number.
func keyOf(pos *position.Position) string {
	sfen := pos.SFEN()
	return sfen[:strings.LastIndexByte(sfen, ' ')]
}

// eachMove yields the moves of the entry at offset, legal or not.
func (t text) eachMove(offset int64, yield func(Move)) error {
	s := t.scan(offset, entrySize)
	s.Scan() // the position
	for s.Scan() && !s.atPosition() {
		m, err := parseMove(s.line)
		if err != nil {
			return fmt.Errorf("the line at byte %d: %w", s.offset, err)
		}
		yield(m)
	}
	return s.err
}
