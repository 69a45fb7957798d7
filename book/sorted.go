package book

import (
	"context"
	"fmt"
	"strings"
)

// isSorted reads the whole book, and reports whether [text.search] will find all
// of its positions: they are in order, and spelt as it will ask for them. Any line
// that it does not know makes the answer no, for [text.index] to read or refuse.
func (t text) isSorted(ctx context.Context) (bool, error) {
	previous := ""
	s := t.scan(0, passSize)
	for s.advance() {
		if ctx.Err() != nil {
			return false, ctx.Err()
		}
		key, ok := canonicalKey(s.line) // hardly any line needs tidying first
		if !ok {
			if !s.tidy() {
				continue
			}
			if _, err := parseMove(s.line); err == nil && previous != "" {
				s.skipMoves()
				continue
			}
			key, ok = canonicalKey(s.line)
		}
		if !ok || key < previous {
			return false, nil
		}
		previous = key
		s.skipMoves()
	}
	return previous != "", s.err
}

// skipMoves passes over the lines of moves that are already in memory. They are
// most of a book, and a look-up checks those that it uses.
func (s *scanner) skipMoves() {
	rest, lines := s.lines.Ahead(), 0
	for ; startsWithMove(rest); lines++ {
		end := strings.IndexByte(rest, '\n')
		if end < 0 {
			break
		}
		rest = rest[end+1:]
	}
	s.lines.Skip(lines, len(s.lines.Ahead())-len(rest))
}

// startsWithMove reports whether line begins as 7g7f and P*5e do.
func startsWithMove(line string) bool {
	return len(line) >= 4 && (line[1]-'a' < 9 || line[1] == '*') && line[2]-'1' < 9 && line[3]-'a' < 9
}

// canonicalKey returns the key of a line that is "sfen", a position as [keyOf]
// writes it, and perhaps a move number. Whether the position is legal does not matter.
func canonicalKey(line string) (key string, ok bool) {
	sfen, ok := strings.CutPrefix(strings.TrimRight(line, " "), "sfen ")
	end := strings.IndexByte(sfen, ' ')
	if !ok || end < 0 || !isBoard(sfen[:end]) || !strings.HasPrefix(sfen[end:], " b ") && !strings.HasPrefix(sfen[end:], " w ") {
		return "", false
	}
	end += len(" b ")
	hand, number, _ := strings.Cut(sfen[end:], " ")
	for _, c := range []byte(number) {
		ok = ok && c-'0' <= 9
	}
	return sfen[:end+len(hand)], ok && isHand(hand)
}

// isBoard reports whether text is 81 squares in nine ranks, with each run of empty
// ones as one digit. It has no branch for a byte, since none could be predicted.
func isBoard(text string) bool {
	var sum, last, twice uint64
	for _, c := range []byte(text) {
		counts := boardBytes[c]
		sum, twice, last = sum+counts, twice|counts&last, counts
	}
	return len(text) < 256 && twice&aDigit == 0 && sum%aDigit == 81*aSquare+8*aSlash
}

// What the bytes of a board count as, in four fields of a word, so that one addition counts all.
const (
	aSquare uint64 = 1 << (16 * iota)
	aSlash
	aStranger
	aDigit
)

var boardBytes = func() (table [256]uint64) {
	for c := range table {
		switch {
		case '1' <= c && c <= '9':
			table[c] = aDigit + uint64(c-'0')*aSquare
		case strings.ContainsRune("Kk"+handOrder, rune(c)):
			table[c] = aSquare
		case c == '/':
			table[c] = aSlash
		case c != '+':
			table[c] = aStranger
		}
	}
	return table
}()

const handOrder = "RBGSNLPrbgsnlp"

// isHand reports whether text has each piece once and in order, with no count of 1.
func isHand(text string) bool {
	var last, count int
	for _, c := range []byte(text) {
		if c-'0' <= 9 && (c != '0' || count > 0) {
			count = 10*count + int(c-'0')
			continue
		}
		for last < len(handOrder) && handOrder[last] != c {
			last++
		}
		if last == len(handOrder) || count == 1 {
			return text == "-"
		}
		last, count = last+1, 0
	}
	return text != "" && count == 0
}

// search finds the entries of a key in a sorted book, by halving the range of
// bytes in which the first of them can start.
func (t text) search(want string) (entries []entry, err error) {
	var below, above string // the nearest keys seen on either side
	s := new(scanner)
	low, high := int64(0), t.size
	for high-low > entrySize {
		middle := low + (high-low)/2
		s.seek(t, middle, entrySize)
		if !s.nextPosition() || s.offset >= high {
			if s.err != nil {
				return nil, s.err
			}
			high = middle
			continue
		}
		switch key, _ := s.key(); {
		case key < below || above != "" && key > above:
			return nil, fmt.Errorf("the book is not sorted: the position at byte %d or one near it is out of order", s.offset)
		case key < want:
			low, below = s.offset+1, key
		default:
			high, above = middle, key
		}
	}
	s.seek(t, low, entrySize)
	for s.nextPosition() {
		key, number := s.key()
		if key > want {
			break
		}
		if key == want {
			entries = append(entries, entry{s.offset, number})
		}
	}
	return entries, s.err
}
