package game

import "github.com/idaten-go/shogi/position"

// occurrences is a Bloom filter of the positions of one game. The first, second
// and third occurrence of a position each set a mark of their own, which is a few
// bits of one word. A position that finds all three set is very likely occurring
// for the fourth time, and one that does not is certainly not.
//
// It is a filter, and not a table of keys, so that it stays in the processor's
// cache in the longest game.
type occurrences struct {
	words []uint32     // a power of two of them
	plies []occurrence // indexed by ply
}

// occurrence is a position, and what it takes to remove its mark.
type occurrence struct {
	key        uint64
	word, bits uint32 // the bits that it was the first to set
}

// With so few plies to a word, about one mark in a hundred is found set by chance.
const (
	pliesPerWord = 2
	fewestWords  = 1024
)

// follow makes the filter that of pos's history, and reports whether pos may have
// occurred four times or more.
func (o *occurrences) follow(pos *position.Position) bool {
	ply := pos.Ply()
	if ply != len(o.plies) || ply >= pliesPerWord*len(o.words) || ply > 0 && o.plies[ply-1].key != pos.KeyAt(ply-1) {
		o.catchUp(pos)
	}
	return o.push(pos.Key())
}

// push adds the next ply, and reports whether all its marks were set already.
func (o *occurrences) push(key uint64) bool {
	hash := key
	for range sennichite - 1 {
		// The word comes from the low bits of the hash, and the mark from the top 15.
		word := uint32(hash) & uint32(len(o.words)-1)
		mark := uint32(1)<<(hash>>59) | 1<<(hash>>54&31) | 1<<(hash>>49&31)
		if bits := mark &^ o.words[word]; bits != 0 {
			o.words[word] |= bits
			o.plies = append(o.plies, occurrence{key, word, bits})
			return false
		}
		const odd = 0x9e3779b97f4a7c15 // any with well-mixed bits
		hash = (hash ^ hash>>32) * odd
	}
	o.plies = append(o.plies, occurrence{key: key})
	return true
}

// catchUp leaves in the filter the positions before pos, and room for pos.
func (o *occurrences) catchUp(pos *position.Position) {
	ply := pos.Ply()
	if ply >= pliesPerWord*len(o.words) {
		size := fewestWords
		for ply >= pliesPerWord*size {
			size *= 2
		}
		o.plies, o.words = make([]occurrence, 0, min(2*ply+256, pliesPerWord*size)), make([]uint32, size)
	}
	shared := 0
	for shared < min(ply, len(o.plies)) && o.plies[shared].key == pos.KeyAt(shared) {
		shared++
	}
	// Clearing a word costs about a sixteenth of taking out or putting in a ply.
	if len(o.words)/16+shared < len(o.plies)-shared {
		clear(o.words)
		o.plies, shared = o.plies[:0], 0
	}
	for _, gone := range o.plies[shared:] {
		o.words[gone.word] &^= gone.bits
	}
	for o.plies = o.plies[:shared]; len(o.plies) < ply; {
		o.push(pos.KeyAt(len(o.plies)))
	}
}
