package board

import (
	"math/bits"

	"github.com/idaten-go/shogi/bitboard"
)

// Set is a set of squares in two overlapping words: Lo holds files 1-7 and Hi
// files 6-9, nine bits to a file from rank a. Thanks to the overlap, a square and
// all its neighbours always lie in one word, the square's own half: Lo for files
// 1-6, and Hi for files 7-9.
type Set struct{ Lo, Hi uint64 }

const (
	// HiStart is the square of Hi's bit 0, which is 6a.
	HiStart = 45
	// HalfSplit is the first square whose half is Hi, which is 7a.
	HalfSplit = 54

	// LoAll is the bits of Lo that are squares.
	LoAll = 1<<63 - 1
	// HiAll is those of Hi.
	HiAll = 1<<36 - 1
	// LoOwn is the squares whose half is Lo.
	LoOwn = 1<<HalfSplit - 1
	// HiOwn is the other squares, in Hi.
	HiOwn = HiAll &^ (1<<(HalfSplit-HiStart) - 1)
	// HiShared is how many of Hi's bits are in Lo too.
	HiShared = 63 - HiStart

	// wholeFile is the nine bits of a word's first file.
	wholeFile = 1<<9 - 1
	// RankA has the lowest bit of every file in a word.
	RankA = LoAll / wholeFile
)

// Ranks is the given ranks, bit 0 for rank a, on every file.
func Ranks(ranks uint64) Set { return Set{ranks * RankA, ranks * RankA & HiAll} }

// SetOf converts from the public layout.
func SetOf(b bitboard.Bitboard) Set {
	lo, hi := b.Lanes()
	return Set{lo, lo>>HiStart | hi<<HiShared}
}

// Bitboard converts to the public layout.
func (s Set) Bitboard() bitboard.Bitboard { return bitboard.FromLanesMasked(s.Lo, s.Hi>>HiShared) }

// And is the intersection.
func (s Set) And(t Set) Set { return Set{s.Lo & t.Lo, s.Hi & t.Hi} }

// Or is the union.
func (s Set) Or(t Set) Set { return Set{s.Lo | t.Lo, s.Hi | t.Hi} }

// Xor is the squares in one set but not both.
func (s Set) Xor(t Set) Set { return Set{s.Lo ^ t.Lo, s.Hi ^ t.Hi} }

// AndNot is s without t.
func (s Set) AndNot(t Set) Set { return Set{s.Lo &^ t.Lo, s.Hi &^ t.Hi} }

// Not is the rest of the board.
func (s Set) Not() Set { return Set{s.Lo ^ LoAll, s.Hi ^ HiAll} }

// Flip toggles the squares of t in place.
func (s *Set) Flip(t Set) {
	s.Lo ^= t.Lo
	s.Hi ^= t.Hi
}

// Any reports whether s has a square.
func (s Set) Any() bool { return s.Lo|s.Hi != 0 }

// Has reports whether s has sq.
func (s Set) Has(sq uint) bool { return s.And(T.Square[sq&127]).Any() }

// Count is the number of squares.
func (s Set) Count() int { return bits.OnesCount64(s.Lo) + bits.OnesCount64(s.Hi>>HiShared) }

// Several reports whether s, which lies on one line, has more than one square.
// It lays files 8 and 9 over the low word, one bit up. That puts squares 62 apart
// on one bit, and no line has such a pair.
func (s Set) Several() bool {
	folded := s.Lo | s.Hi>>HiShared<<1
	return folded&(folded-1) != 0
}

// Inner is files 2-8 in one word, from bit 0: all that can block a rank or a
// diagonal. It drops the nine bits of file 1.
func (s Set) Inner() uint64 { return s.Lo>>9 | s.Hi<<(HiStart-9) }

// WithCopies completes a set that has some of the squares that both words share
// in one of them only.
func (s Set) WithCopies() Set { return Set{s.Lo | s.Hi<<HiStart&LoAll, s.Hi | s.Lo>>HiStart} }

// Half is the word that holds sq and its neighbours.
func (s Set) Half(sq uint) uint64 {
	if sq >= HalfSplit {
		return s.Hi
	}
	return s.Lo
}

// Walk is a set being taken apart, lowest square first. Bit 0 of word is the
// square start, and rest waits until word is used up.
type Walk struct {
	word, rest uint64
	start      uint
}

// Walk starts on the squares of s, each taken from its own half.
func (s Set) Walk() Walk { return Walk{s.Lo & LoOwn, s.Hi >> (HalfSplit - HiStart), 0}.refill() }

// More reports whether a square is left.
func (w Walk) More() bool { return w.word != 0 }

// Square is the lowest square that is left.
func (w Walk) Square() uint { return uint(bits.TrailingZeros64(w.word)) + w.start }

// Next leaves the lowest square behind.
func (w Walk) Next() Walk { return Walk{w.word & (w.word - 1), w.rest, w.start}.refill() }

func (w Walk) refill() Walk {
	if w.word == 0 {
		return Walk{w.rest, 0, HalfSplit}
	}
	return w
}
