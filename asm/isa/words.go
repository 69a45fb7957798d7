package isa

import "iter"

// Words are the operations on vectors seen as 64-bit words: two, which make a
// bitboard, or on a machine with 16 lanes also four. Those that speak of a pair
// treat each pair of words alike.
type Words interface {
	// Constant is a vector of these two or four words, which must not be changed.
	// It takes a register from the start of the function to its last use.
	Constant(words ...uint64) Vec
	// SplatWord puts v in every word.
	SplatWord(v Value, lanes int) Vec
	// SplatPair puts the two words at src in every pair.
	SplatPair(src Mem, lanes int) Vec
	// FirstPair is the first two words of a, and LastPair the last two.
	FirstPair(a Vec) Vec
	LastPair(a Vec) Vec
	// SplitPair is the first two words of a, in general registers.
	SplitPair(a Vec) (low, high Reg)

	AndWords(a Vec, b VecValue) Vec
	AndNotWords(a VecValue, b Vec) Vec // a &^ b
	OrWords(a Vec, b VecValue) Vec
	XorWords(a Vec, b VecValue) Vec
	AddWords(a Vec, b VecValue) Vec
	ShlWords(a Vec, n int) Vec // n is 1 to 63
	ShrWords(a Vec, n int) Vec // n is 1 to 63
	// ZeroWords is all ones in each word of a that is zero, and zero in the others.
	ZeroWords(a Vec) Vec

	// LowWords pairs the first word of a's pair with the first of b's, and
	// HighWords the second words.
	LowWords(a, b Vec) Vec
	HighWords(a, b Vec) Vec
	// ReverseBytes reverses the 16 bytes of a pair.
	ReverseBytes(a Vec) Vec

	// SpreadBits yields, in as few vectors as it can, one element of size 1 or 4
	// bytes for each of the low count bits of v: all ones if the bit is set and
	// zero if not. count is 16, 32, 48 or 64.
	SpreadBits(v Value, count, size int) iter.Seq[Vec]
}

// repeated is the constant with the given pair in all of its lanes.
func repeated(m Words, lanes int, low, high uint64) Vec {
	return m.Constant([]uint64{low, high, low, high}[:lanes/4]...)
}

// elements is the constant whose element i, of size bytes, is value(i).
func elements(m Words, lanes, size int, value func(i int) uint64) Vec {
	words := make([]uint64, lanes/4)
	for i := range 2 * lanes / size {
		words[i*size/8] |= value(i) << (i * size % 8 * 8)
	}
	return m.Constant(words...)
}

// reversal is the shuffle of ReverseBytes.
func reversal(m Words, lanes int) Vec {
	return elements(m, lanes, 1, func(i int) uint64 { return uint64(15 - i%16) })
}

// holders is the shuffle that gives byte i the byte that holds bit from+i.
func holders(m Words, lanes, from int) Vec {
	return elements(m, lanes, 1, func(i int) uint64 { return uint64(from+i) / 8 })
}

// ownBits has in each element i the bit from+i, counted within its holder.
func ownBits(m Words, lanes, from, size int) Vec {
	return elements(m, lanes, size, func(i int) uint64 { return 1 << ((from + i) % (8 * size)) })
}

// spread is the loop of SpreadBits. piece makes the vector that starts at a bit.
func spread(count, size, maxLanes int, piece func(from, lanes int) Vec) iter.Seq[Vec] {
	if size != 1 && size != 4 || count < 16 || count > 64 || count%16 != 0 {
		refuse("cannot spread %d bits into elements of %d bytes", count, size)
	}
	return func(yield func(Vec) bool) {
		for from := 0; from < count; {
			lanes := min(maxLanes, (count-from)*size/2)
			if !yield(piece(from, lanes)) {
				return
			}
			from += 2 * lanes / size
		}
	}
}

// constant is the register of these words, which load sets at the start of the
// function the first time that they are asked for.
func (f *function) constant(words []uint64, load func() Vec) Vec {
	key := [5]uint64{uint64(len(words))}
	copy(key[1:], words)
	if _, ok := f.constants[key]; !ok {
		rest := f.Nodes
		f.Nodes = nil
		f.constants[key] = load()
		f.Nodes = append(f.Nodes, rest...)
	}
	return f.constants[key]
}
