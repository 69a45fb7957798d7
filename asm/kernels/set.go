package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// A set is the two words of a [board.Set], each in a register, in memory or constant.
type set [2]isa.Value

const (
	// nextFile is how many bits apart the files of a set are.
	nextFile = 9
	// setLanes is the width of a vector that holds a set.
	setLanes = 8
	// laneBytes is the size of a lane.
	laneBytes = 2
)

// half picks a word of a set.
type half int

const (
	lo half = iota
	hi
)

var halves = [2]half{lo, hi}

// start is the square of the half's bit 0.
func (h half) start() int { return int(h) * board.HiStart }

func (p ref) word(h half) isa.Mem { return p.field([2]string{"Lo", "Hi"}[h]).Mem }

func (p ref) set() set { return set{p.word(lo), p.word(hi)} }

func (s set) word(h half) isa.Value { return s[h] }

// inMemory is where a set of the frame starts, to load or store it as a vector.
func (s set) inMemory() isa.Mem { return s[lo].(isa.Mem) }

var (
	wholeBoard = set{isa.Imm(board.LoAll), isa.Imm(board.HiAll)}
	// everywhere has the bits off the board too. As a mask it is as good as
	// wholeBoard, and it fits in an instruction.
	everywhere = set{^isa.Imm(0), ^isa.Imm(0)}
	nowhere    = set{isa.Imm(0), isa.Imm(0)}
)

// own is the mask that keeps each square in its own half only, so that a loop
// over both words meets it once.
func (k *kernel) own() set { return k.tables.field("Own").set() }

// both builds a set a word at a time.
func both(word func(h half) isa.Value) set { return set{word(lo), word(hi)} }

func (k *kernel) and(a, b set) set { return both(func(h half) isa.Value { return k.And(a[h], b[h]) }) }

func (k *kernel) andNot(a, b set) set {
	return both(func(h half) isa.Value { return k.AndNot(a[h], b[h]) })
}

func (k *kernel) or(a, b set) set { return both(func(h half) isa.Value { return k.Or(a[h], b[h]) }) }

func (k *kernel) xor(a, b set) set { return both(func(h half) isa.Value { return k.Xor(a[h], b[h]) }) }

// any is not zero if s has a square.
func (k *kernel) any(s set) isa.Reg { return k.Or(s[lo], s[hi]) }

// load puts s in registers that assign can change.
func (k *kernel) load(s set) set { return both(func(h half) isa.Value { return k.Load(s[h]) }) }

// assign changes a set that is in registers or in memory.
func (k *kernel) assign(dst, src set) {
	for _, h := range halves {
		if r, ok := dst[h].(isa.Reg); ok {
			k.Set(r, src[h])
		} else {
			k.Store(dst[h].(isa.Mem), src[h])
		}
	}
}

// count is the number of squares in s.
func (k *kernel) count(s set) isa.Reg {
	return k.Add(k.Count(s[lo]), k.Count(k.Shr(s[hi], isa.Imm(board.HiShared))))
}

// only is the set of one square.
func (k *kernel) only(sq square) set { return k.bySquare(k.tables.field("Square"), sq).set() }

// setsByType is one side's part of [board.Board.Sets].
type setsByType = [16]board.Set

// pieces is one half of a side's pieces of any of the types.
func (k *kernel) pieces(side ref, h half, types ...shogi.PieceType) isa.Value {
	var word isa.Value = side.at(int(types[0])).word(h)
	for _, t := range types[1:] {
		word = k.Or(word, side.at(int(t)).word(h))
	}
	return word
}

// setOf is a side's pieces of any of the types.
func (k *kernel) setOf(side ref, types ...shogi.PieceType) set {
	return both(func(h half) isa.Value { return k.pieces(side, h, types...) })
}

// vector loads a set into one register.
func (k *kernel) vector(s ref) isa.Vec { return k.LoadLanes(s.Mem, setLanes) }

// vectorOf is setOf in one register.
func (k *kernel) vectorOf(side ref, types ...shogi.PieceType) isa.Vec {
	v := k.vector(side.at(int(types[0])))
	for _, t := range types[1:] {
		v = k.OrWords(v, side.at(int(t)).Mem)
	}
	return v
}

// split takes a set out of a vector.
func (k *kernel) split(v isa.Vec) set {
	low, high := k.SplitPair(v)
	return set{low, high}
}

// ownHalves is split, with each square in its own half only.
func (k *kernel) ownHalves(v isa.Vec) set { return k.split(k.AndWords(v, k.tables.field("Own").Mem)) }

// withCopies adds to a set's high word the squares that it shares with the low one.
func (k *kernel) withCopies(s isa.Vec) isa.Vec {
	return k.OrWords(k.LowWords(k.Constant(0, 0), k.ShrWords(s, board.HiStart)), s)
}

// joined puts a set into a vector a word at a time. One load of words that were
// just stored apart would have to wait until they reach the cache.
func (k *kernel) joined(s set) isa.Vec {
	return k.LowWords(k.SplatWord(s[lo], setLanes), k.SplatWord(s[hi], setLanes))
}

// notRankA and notRankI are the board less one rank: where each colour's pawns can stand.
func (k *kernel) notRankA() isa.Mem {
	return k.tables.field("Forward").at(int(shogi.Black)).field("PawnRanks").Mem
}

func (k *kernel) notRankI() isa.Mem {
	return k.tables.field("Forward").at(int(shogi.White)).field("PawnRanks").Mem
}

// towardsA and towardsI move a set by one rank. The mask drops what wraps into the next file.
func (k *kernel) towardsA(s isa.Vec) isa.Vec { return k.AndWords(k.ShrWords(s, 1), k.notRankI()) }

func (k *kernel) towardsI(s isa.Vec) isa.Vec { return k.AndWords(k.ShlWords(s, 1), k.notRankA()) }

// between is the squares strictly between the king of a view and sq.
func (k *kernel) between(view ref, sq square) set {
	return k.index(k.tables.field("Between"), board.BetweenPad+sq.start, k.pair(view, sq)).set()
}

// through is the whole line through the king of a view and sq.
func (k *kernel) through(view ref, sq square) ref {
	return k.index(k.tables.field("Through"), sq.start, k.pair(view, sq))
}

// pair is the index of the king of a view and sq in a table of pairs of squares.
// It lacks sq.start, which the caller puts into the displacement.
func (k *kernel) pair(view ref, sq square) isa.Reg {
	return k.Add(k.Mul(view.field("Square").Mem, isa.Imm(shogi.NumSquares)), sq.bit)
}
