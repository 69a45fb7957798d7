package textio

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
)

// MaxLen is the length of the longest line in bytes, without its end, for a file
// that has no reason to allow more.
const MaxLen = 1 << 20

// maxDropped is how much of a refused line is read in search of its end, so that
// input without one, such as a device or a disk image, does not go on for ever.
const maxDropped = 256 << 20

var (
	// ErrTooLong refuses one line. The lines after it can still be read.
	ErrTooLong = errors.New("the line is longer than 1 MiB")
	errEndless = errors.New("gave up on a line with no end in its first 256 MiB")
)

// Scanner hands out lines, which may end in LF, CRLF or CR, as soon as they have
// arrived. They are parts of a larger string, so whoever keeps one must copy it.
type Scanner struct {
	Number int   // of the last line, from 1
	Offset int64 // of the byte at which the last line starts

	r             io.Reader
	chunk, maxLen int
	text          string // whole lines that are not handed out yet; a lone CR has become LF
	end           int64  // the offset of the end of text
	partial       []byte // what has been read of the line after them
	afterCR       bool   // the last byte read was CR, so an LF may still belong to it
	tooLong       bool   // the next line is refused
	dropped       int    // bytes of a refused line whose end has not come
	err           error  // why no more can be read
}

// Reset starts on r, reading chunk bytes at a time. It refuses a line over maxLen.
func (s *Scanner) Reset(r io.Reader, chunk, maxLen int) {
	*s = Scanner{r: r, chunk: chunk, maxLen: maxLen, partial: s.partial[:0]}
}

// Next returns the next line, or io.EOF after the last. For a line that is too
// long it returns ErrTooLong, without waiting for its end. Any other error is final.
func (s *Scanner) Next() (string, error) {
	for s.text == "" {
		if s.err != nil {
			return "", s.err
		}
		if s.fill(); s.tooLong {
			s.Number, s.tooLong = s.Number+1, false
			return "", ErrTooLong
		}
	}
	line, rest := s.text, ""
	if end := strings.IndexByte(line, '\n'); end >= 0 { // strings.Cut is slower on short lines
		line, rest = line[:end], line[end+1:]
	}
	s.Number, s.Offset, s.text = s.Number+1, s.end-int64(len(s.text)), rest
	// Joining files leaves their byte-order marks at the starts of lines.
	return strings.TrimPrefix(strings.TrimSuffix(line, "\r"), "\uFEFF"), nil
}

// Ahead is some or none of the coming lines, with their ends of LF or CRLF, for a
// parser that is faster on many at once.
func (s *Scanner) Ahead() string { return s.text }

// Skip passes over the first lines of Ahead, which have size bytes.
func (s *Scanner) Skip(lines, size int) { s.Number, s.text = s.Number+lines, s.text[size:] }

// fill reads once, and moves any whole lines into text.
func (s *Scanner) fill() {
	old := len(s.partial)
	buffer := slices.Grow(s.partial, s.chunk)
	n, err := s.r.Read(buffer[old : old+s.chunk])
	if buffer = buffer[:old+n]; n > 0 {
		if s.afterCR && buffer[0] == '\n' {
			buffer, s.end = slices.Delete(buffer, 0, 1), s.end+1
		}
		s.afterCR = bytes.HasSuffix(buffer, []byte{'\r'})
	}
	fresh := buffer[old:]
	for rest := fresh; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			break
		}
		if i+1 == len(rest) || rest[i+1] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
	// Only the first line can be longer than a chunk.
	first, _, ended := bytes.Cut(fresh, []byte{'\n'})
	if s.dropped > 0 || old+len(bytes.TrimSuffix(first, []byte{'\r'})) > s.maxLen {
		size := min(old+len(first)+1, len(buffer))
		if s.tooLong, s.dropped = s.dropped == 0, s.dropped+size; ended {
			s.dropped = 0
		}
		s.Offset, s.end = s.end, s.end+int64(size)
		buffer, old = buffer[size:], 0
	}
	whole := 0
	if errors.Is(err, io.EOF) {
		whole = len(buffer)
	} else if i := bytes.LastIndexByte(buffer[old:], '\n'); i >= 0 {
		whole = old + i + 1
	}
	s.text, s.end, s.err = string(buffer[:whole]), s.end+int64(whole), err
	if s.partial = slices.Delete(buffer, 0, whole); s.dropped > maxDropped {
		s.Number, s.err = s.Number-1, errEndless // which is about the refused line again
	}
}
