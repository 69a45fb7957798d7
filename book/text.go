package book

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi/position"
)

const (
	readSize = 1 << 10 // enough for a typical entry and the start of the next
	maxLine  = 1 << 20
)

// text is a book's bytes, on disk or in memory.
type text struct {
	r    io.ReaderAt
	size int64
}

// scanner reads the lines that are neither blank nor a comment.
type scanner struct {
	lines  *bufio.Scanner
	line   []byte // without its comment and indent
	offset int64  // where that line starts
	next   int64  // where the following one does
	number int    // of the line, if the scan began at the start of the book
	torn   bool   // the next line began before the scan did
}

// scan starts at the first line that begins at or after offset. It reads into
// buffer, and takes more memory only for a longer line.
func (t text) scan(offset int64, buffer []byte) *scanner {
	// From one byte earlier, a line that does begin at offset follows an empty torn one.
	s := &scanner{next: max(offset-1, 0), torn: offset > 0}
	s.lines = bufio.NewScanner(io.NewSectionReader(t.r, s.next, t.size-s.next))
	s.lines.Buffer(buffer, maxLine)
	s.lines.Split(s.split)
	return s
}

// split cuts at LF, CRLF and CR.
func (s *scanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	advance = end + 1
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 {
		if cr+1 < end {
			advance = cr + 1
		}
		end = cr
	}
	if advance > len(data) && (!atEOF || len(data) == 0) {
		return 0, nil, nil
	}
	advance = min(advance, len(data))
	s.offset, s.next = s.next, s.next+int64(advance)
	s.number++
	return advance, data[:end], nil
}

// Scan moves to the next line, and returns false at the end or on an error.
func (s *scanner) Scan() bool {
	for s.lines.Scan() {
		if s.torn {
			s.torn = false
			continue
		}
		// Joining files leaves a byte-order mark in the middle.
		s.line = bytes.TrimLeft(bytes.TrimPrefix(s.lines.Bytes(), []byte("\ufeff")), " \t")
		for _, marker := range []string{"#", "//"} {
			if before, _, found := bytes.Cut(s.line, []byte(marker)); found {
				s.line = bytes.TrimSpace(before)
			}
		}
		if len(bytes.TrimSpace(s.line)) > 0 {
			return true
		}
	}
	return false
}

// Err returns the error that ended the scan, if any.
func (s *scanner) Err() error {
	if errors.Is(s.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("the line at byte %d is longer than 1 MiB", s.next)
	}
	return s.lines.Err()
}

// atPosition reports whether the line starts an entry.
func (s *scanner) atPosition() bool { return bytes.HasPrefix(s.line, []byte("sfen")) }

// nextPosition moves to the next line that starts an entry.
func (s *scanner) nextPosition() bool {
	for s.Scan() {
		if s.atPosition() {
			return true
		}
	}
	return false
}

// key returns what the book is sorted by, and the move number or 0. The key is
// valid until the next line is read.
func (s *scanner) key() (key []byte, number int) {
	key = bytes.TrimSpace(s.line[len("sfen"):])
	last := bytes.LastIndexAny(key, " \t") + 1
	if last < len(key) && '0' <= key[last] && key[last] <= '9' {
		// A hand may start with a digit too, but is no number.
		if number, err := strconv.Atoi(string(key[last:])); err == nil {
			return bytes.TrimSpace(key[:last]), number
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
	s := t.scan(offset, make([]byte, readSize))
	s.Scan() // the position
	for s.Scan() && !s.atPosition() {
		m, err := parseMove(string(s.line))
		if err != nil {
			return fmt.Errorf("the line at byte %d: %w", s.offset, err)
		}
		yield(m)
	}
	return s.Err()
}
