package kernels

import (
	"reflect"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// place is a Go value in memory. Its offsets and sizes come from the real type.
type place struct {
	isa.Mem
	typ reflect.Type
}

func placeOf[T any](at isa.Mem) place { return place{at, reflect.TypeFor[T]()}.sized() }

// local reserves a T in the frame.
func local[T any](m isa.Machine) place { return placeOf[T](m.Local(sizeOf[T]())) }

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

func (p place) sized() place {
	p.Size = min(int(p.typ.Size()), 8)
	return p
}

func (p place) field(name string) place {
	f, ok := p.typ.FieldByName(name)
	if !ok {
		panic(p.typ.String() + " has no field " + name)
	}
	return place{p.Plus(int(f.Offset)), f.Type}.sized()
}

// at is an element of an array, or of nested arrays.
func (p place) at(indices ...int) place {
	for _, i := range indices {
		p = place{p.Plus(i * int(p.typ.Elem().Size())), p.typ.Elem()}.sized()
	}
	return p
}

// next is p moved on by a number of values of its own type, of at most eight bytes.
func (p place) next(n isa.Reg) place {
	p.Mem = p.Indexed(n, int(p.typ.Size()))
	return p
}

// next is p moved on by a number of values of its own type, of any size.
func (k *kernel) next(p place, n isa.Value) place {
	return k.moved(p, k.Mul(n, isa.Imm(p.typ.Size())))
}

// moved is p moved on by a number of bytes.
func (k *kernel) moved(p place, bytes isa.Reg) place {
	p.Base = k.Add(bytes, p.Base)
	return p
}

// A set is two words, each in a register, in memory or constant.
type set [2]isa.Value

// lane picks a word of a set.
type lane int

const (
	lo lane = iota
	hi
)

var lanes = [2]lane{lo, hi}

// start is the square of the lane's bit 0.
func (l lane) start() int { return int(l) * board.HiStart }

func (p place) word(l lane) isa.Mem { return p.field([2]string{"Lo", "Hi"}[l]).Mem }

func (p place) set() set { return set{p.word(lo), p.word(hi)} }

func constant(s board.Set) set { return set{isa.Imm(s.Lo), isa.Imm(s.Hi)} }

var (
	wholeBoard = constant(board.Set{Lo: board.LoAll, Hi: board.HiAll})
	// own keeps each square in its own lane only, so that a loop meets it once.
	own = constant(board.Set{Lo: board.LoOwn, Hi: board.HiOwn})
	// everywhere is cheaper than wholeBoard, and as good for a mask.
	everywhere = set{^isa.Imm(0), ^isa.Imm(0)}
	nowhere    = set{isa.Imm(0), isa.Imm(0)}
)

// both builds a set a word at a time.
func both(word func(l lane) isa.Value) set { return set{word(lo), word(hi)} }

func (k *kernel) and(a, b set) set {
	return both(func(l lane) isa.Value { return k.And(a[l], b[l]) })
}

func (k *kernel) andNot(a, b set) set {
	return both(func(l lane) isa.Value { return k.AndNot(a[l], b[l]) })
}

func (k *kernel) or(a, b set) set { return both(func(l lane) isa.Value { return k.Or(a[l], b[l]) }) }

func (k *kernel) xor(a, b set) set {
	return both(func(l lane) isa.Value { return k.Xor(a[l], b[l]) })
}

// union is not zero if s has a square.
func (k *kernel) union(s set) isa.Reg { return k.Or(s[lo], s[hi]) }

// load puts s in registers that assign can change.
func (k *kernel) load(s set) set { return both(func(l lane) isa.Value { return k.Load(s[l]) }) }

// assign changes a set that is in registers or in memory.
func (k *kernel) assign(dst, src set) {
	for _, l := range lanes {
		if r, ok := dst[l].(isa.Reg); ok {
			k.Set(r, src[l])
		} else {
			k.Store(dst[l].(isa.Mem), src[l])
		}
	}
}

// count is the number of squares in s.
func (k *kernel) count(s set) isa.Reg {
	return k.Add(k.Count(s[lo]), k.Count(k.Shr(s[hi], isa.Imm(board.HiShared))))
}

func piece(c shogi.Color, t shogi.PieceType) int { return int(shogi.NewPiece(c, t)) }

// pieces is c's pieces of any of the types.
func (k *kernel) pieces(c shogi.Color, l lane, types ...shogi.PieceType) isa.Value {
	var word isa.Value = k.board.field("Sets").at(piece(c, types[0])).word(l)
	for _, t := range types[1:] {
		word = k.Or(word, k.pieces(c, l, t))
	}
	return word
}

func (k *kernel) setOf(c shogi.Color, types ...shogi.PieceType) set {
	return both(func(l lane) isa.Value { return k.pieces(c, l, types...) })
}

// pieceOn is the piece on a bit of a lane.
func (k *kernel) pieceOn(l lane, bit isa.Reg) isa.Mem {
	return k.board.field("Squares").at(l.start()).next(bit).Mem
}

// kingRow is c's king's square plus one.
func (k *kernel) kingRow(c shogi.Color) isa.Mem { return k.board.field("Kings").at(int(c)).Mem }

func (k *kernel) view(c shogi.Color) place {
	return k.next(k.tables.field("Kings").at(int(c), 0), k.kingRow(c))
}

// withKing is the entry of a table of pairs for c's king and a bit of a lane.
// first is the entry for square 0 and square 0.
func (k *kernel) withKing(first place, c shogi.Color, l lane, bit isa.Value) set {
	first.Mem = first.Plus((l.start() - shogi.NumSquares) * sizeOf[board.Set]())
	return k.next(first, k.Add(k.Mul(k.kingRow(c), isa.Imm(shogi.NumSquares)), bit)).set()
}

func (k *kernel) between(c shogi.Color, l lane, bit isa.Value) set {
	return k.withKing(k.tables.field("Between").at(board.BetweenPad), c, l, bit)
}

func (k *kernel) through(c shogi.Color, l lane, bit isa.Value) set {
	return k.withKing(k.tables.field("Through").at(0), c, l, bit)
}

func (k *kernel) square(l lane, bit isa.Value) set {
	return k.next(k.tables.field("Square").at(l.start()), bit).set()
}

// gather does the gather of a line that has this name.
func (k *kernel) gather(word isa.Value, line place, name string, width int) isa.Reg {
	g := line.field(name)
	return k.Gather(word, line.field("Pext").field(name).Mem, g.field("Mask").Mem, g.field("Magic").Mem, width)
}

// multiply is the top width bits of word under the Mask of p, times its Magic.
func (k *kernel) multiply(word isa.Value, p place, width int) isa.Reg {
	return k.Shr(k.Mul(k.And(word, p.field("Mask").Mem), p.field("Magic").Mem), isa.Imm(64-width))
}
