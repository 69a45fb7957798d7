package game

import "github.com/idaten-go/shogi/position"

// occurrences is a hash table of the positions of one game. Those of a bucket
// form a chain from the latest to the earliest, so the latest can be taken out.
type occurrences struct {
	plies []occurrence // indexed by ply
	// The buckets, a power of two of them, are split in two arrays so that the
	// one on which every call waits is small.
	latest []int32 // a bucket's latest ply plus one, or 0
	sizes  []uint8 // how many plies it has; a size that reaches 255 stays there
}

type occurrence struct {
	key     uint64
	earlier int32 // the bucket's latest before this one
}

// With this many buckets for a ply, few fill up to a fourth occurrence by chance.
const bucketsPerPly = 4

// follow makes the table that of pos's history, and reports whether pos has
// occurred four times or more.
func (o *occurrences) follow(pos *position.Position) bool {
	ply := pos.Ply()
	if ply != len(o.plies) || ply*bucketsPerPly >= len(o.sizes) || ply > 0 && o.plies[ply-1].key != pos.KeyAt(ply-1) {
		o.catchUp(pos)
	}
	key := pos.Key()
	if o.push(key) < sennichite {
		return false
	}
	count := 0
	for i := int32(len(o.plies)); i != 0 && count < sennichite; i = o.plies[i-1].earlier {
		if o.plies[i-1].key == key {
			count++
		}
	}
	return count == sennichite
}

func (o *occurrences) bucket(key uint64) int { return int(key & uint64(len(o.sizes)-1)) }

// push adds the next ply, and returns the size of its bucket.
func (o *occurrences) push(key uint64) uint8 {
	i := o.bucket(key)
	o.plies = append(o.plies, occurrence{key, o.latest[i]})
	o.latest[i], o.sizes[i] = int32(len(o.plies)), min(o.sizes[i], 254)+1
	return o.sizes[i]
}

func (o *occurrences) pop() {
	last := o.plies[len(o.plies)-1]
	i := o.bucket(last.key)
	o.plies, o.latest[i] = o.plies[:len(o.plies)-1], last.earlier
	if o.sizes[i] < 255 {
		o.sizes[i]--
	}
}

// catchUp leaves in the table the positions before pos, and room for pos.
func (o *occurrences) catchUp(pos *position.Position) {
	ply := pos.Ply()
	if ply*bucketsPerPly >= len(o.sizes) {
		size := 1024 * bucketsPerPly
		for size <= ply*bucketsPerPly {
			size *= 4
		}
		o.plies, o.latest, o.sizes = o.plies[:0], make([]int32, size), make([]uint8, size)
	}
	shared := 0
	for shared < min(ply, len(o.plies)) && o.plies[shared].key == pos.KeyAt(shared) {
		shared++
	}
	if shared*64 < len(o.plies) && len(o.plies)*64 > len(o.sizes) { // starting afresh is quicker
		clear(o.latest)
		clear(o.sizes)
		o.plies = o.plies[:0]
	}
	for len(o.plies) > shared {
		o.pop()
	}
	for len(o.plies) < ply {
		o.push(pos.KeyAt(len(o.plies)))
	}
}
