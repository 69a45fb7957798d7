package game

import "github.com/idaten-go/shogi/position"

// occurrences is a Bloom filter of the positions of one game. The first, second
// and third occurrence of a position each set a mark of their own, which is a few
// bits of one word. A position that finds all three set is very likely occurring
// for the fourth time, and one that does not is certainly not.
//
// It is a filter, and not a table of keys, so that it stays in the processor's
// cache in the longest game. It goes by board keys, which are there without any
// hashing: a board seldom comes back three times with other hands.
type occurrences struct {
	words []uint32 // a power of two of them
	plies int      // how many positions it holds
	last  uint64   // the key of the last
}

const (
	// With so few plies to a word, about one mark in a hundred is found set by chance.
	pliesPerWord = 2
	fewestWords  = 1024
	// A filter that grows is filled anew, so it grows seldom and by much.
	growth = 8
)

// follow makes the filter that of pos's history, and reports whether pos may have
// occurred four times or more.
func (o *occurrences) follow(pos *position.Position) bool {
	ply := pos.Ply()
	if ply == 0 || ply != o.plies || ply >= pliesPerWord*len(o.words) || o.last != pos.BoardKeyAt(ply-1) {
		o.refill(pos)
	}
	o.plies, o.last = ply+1, pos.BoardKey()
	return !o.mark(o.last) && o.recur(o.last)
}

// mark sets the mark of a hash, and reports whether it was not set yet. The low
// bits of the hash choose the word, and the top 15 three bits in it.
func (o *occurrences) mark(hash uint64) bool {
	word := &o.words[hash&uint64(len(o.words)-1)]
	before := *word
	*word |= 1<<(hash>>59) | 1<<(hash>>54&31) | 1<<(hash>>49&31)
	return *word != before
}

// recur sets the second mark of a key or else its third, and reports whether both
// were set already.
func (o *occurrences) recur(key uint64) bool {
	const odd = 0x9e3779b97f4a7c15 // any with well-mixed bits
	second := (key ^ key>>32) * odd
	return !o.mark(second) && !o.mark((second^second>>32)*odd)
}

// refill leaves in the filter the positions before pos, and room for pos.
func (o *occurrences) refill(pos *position.Position) {
	size := fewestWords
	for pos.Ply() >= pliesPerWord*size {
		size *= growth
	}
	o.words = append(o.words[:0], make([]uint32, size)...)
	for ply := range pos.Ply() {
		if key := pos.BoardKeyAt(ply); !o.mark(key) {
			o.recur(key)
		}
	}
}
