package kernels

import (
	"reflect"

	"github.com/idaten-go/shogi/asm/isa"
)

// A ref is a Go value in memory. Its offsets and sizes come from the real type.
type ref struct {
	isa.Mem
	typ reflect.Type
}

func refTo[T any](at isa.Mem) ref { return ref{at, reflect.TypeFor[T]()}.sized() }

// pointee is the T that a pointer points to.
func pointee[T any](pointer isa.Reg) ref { return refTo[T](isa.At(pointer, 0)) }

// local reserves a T in the frame.
func local[T any](m isa.Machine) ref { return refTo[T](m.Local(sizeOf[T]())) }

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// sized makes p, as an operand, its value or the first word of it.
func (p ref) sized() ref {
	p.Size = min(int(p.typ.Size()), 8)
	return p
}

func (p ref) field(name string) ref {
	f, ok := p.typ.FieldByName(name)
	if !ok {
		panic(p.typ.String() + " has no field " + name)
	}
	return ref{p.Plus(int(f.Offset)), f.Type}.sized()
}

// at is an element of an array, or of nested arrays.
func (p ref) at(indices ...int) ref {
	for _, i := range indices {
		p = ref{p.Plus(i * int(p.typ.Elem().Size())), p.typ.Elem()}.sized()
	}
	return p
}

// from is p with another register in place of its base.
func (p ref) from(base isa.Reg) ref {
	p.Base = base
	return p
}

// index is element first+n of an array. An address can scale n by at most
// eight, so a larger element takes a multiplication.
func (k *kernel) index(array ref, first int, n isa.Value) ref {
	if c, ok := n.(isa.Imm); ok {
		return array.at(first + int(c))
	}
	p := array.at(first)
	size := int(p.typ.Size())
	if size <= 8 && p.Index == (isa.Reg{}) {
		p.Mem = p.Indexed(k.inRegister(n), size)
		return p
	}
	return p.from(k.Add(k.Mul(n, isa.Imm(size)), p.Base))
}

// indexPair is index for elements of 16 bytes, in one instruction fewer.
func (k *kernel) indexPair(array ref, first int, n isa.Reg) ref {
	p := array.at(first)
	p.Mem = p.Indexed(k.Add(n, n), int(p.typ.Size())/2)
	return p
}

// bySquare is a square's element of an array.
func (k *kernel) bySquare(array ref, sq square) ref { return k.index(array, sq.start, sq.bit) }

func (k *kernel) inRegister(v isa.Value) isa.Reg {
	if r, ok := v.(isa.Reg); ok {
		return r
	}
	return k.Load(v)
}

// gather packs the bits of word that a line's gather of this name selects.
func (k *kernel) gather(word isa.Value, line ref, name string, width int) isa.Reg {
	g := line.field(name)
	return k.Gather(word, line.field("Pext").field(name).Mem, g.field("Mask").Mem, g.field("Magic").Mem, width)
}

// multiply is [board.Gather.From] for any p with a Mask and a Magic. Windows use it
// on every instruction set: a square that the piece cannot go to keeps its bit, as
// a zero, where PEXT would close the gap.
func (k *kernel) multiply(word isa.Value, p ref, width int) isa.Reg {
	return k.Shr(k.Mul(k.And(word, p.field("Mask").Mem), p.field("Magic").Mem), isa.Imm(64-width))
}
