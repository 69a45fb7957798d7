package kernels

import (
	"github.com/idaten-go/shogi/asm/isa"
)

// stage heads the code that follows with the name of its twin in Go.
func (k *kernel) stage(name string) {
	k.current = name
	k.Comment(name)
}

// label makes a label named after the stage. Labels of one name are numbered,
// so a new one renumbers no other stage's.
func (k *kernel) label(name string) isa.Label { return k.Label(k.current + "_" + name) }

// when runs body if v is not zero.
func (k *kernel) when(v isa.Value, body func()) {
	skip := k.label("skip")
	k.JumpIfZero(v, skip)
	body()
	k.Mark(skip)
}

// whenAny runs body if a and b have a bit in common.
func (k *kernel) whenAny(a, b isa.Value, body func()) {
	skip := k.label("skip")
	k.JumpIfNone(a, b, skip)
	body()
	k.Mark(skip)
}

// aside places body under a heading at the end of the function, out of the usual
// path. jump emits the branch that goes there.
func (k *kernel) aside(heading string, jump func(to isa.Label), body func()) {
	stage, there, back := k.current, k.label("aside"), k.label("back")
	jump(there)
	k.Mark(back)
	k.asides = append(k.asides, func() {
		k.current = stage
		k.Comment(stage + ", out of line: " + heading)
		k.Mark(there)
		body()
		k.Jump(back)
	})
}

// placeAsides emits the asides, which may have asides of their own.
func (k *kernel) placeAsides() {
	for i := 0; i < len(k.asides); i++ {
		k.asides[i]()
	}
}

// rarely is when, for a v that is usually zero.
func (k *kernel) rarely(heading string, v isa.Value, body func()) {
	k.aside(heading, func(to isa.Label) { k.JumpIfNotZero(v, to) }, body)
}

// rarelyAny is whenAny, for an a and a b that seldom have a bit in common.
func (k *kernel) rarelyAny(heading string, a, b isa.Value, body func()) {
	k.aside(heading, func(to isa.Label) { k.JumpIfAny(a, b, to) }, body)
}

// eachBit runs body on the index of each set bit, lowest first.
func (k *kernel) eachBit(word isa.Value, body func(bit isa.Reg)) {
	rest := k.Load(word)
	k.when(rest, func() {
		loop := k.label("loop")
		k.Mark(loop)
		body(k.Lowest(rest))
		k.Set(rest, k.ClearLowest(rest))
		k.JumpIfNotZero(rest, loop)
	})
}

// A square is a bit of a word whose bit 0 is the square start. start is known when
// generating, and so goes into the displacement of an address for free.
type square struct {
	start int
	bit   isa.Reg
	// half picks, of the two words that word gives, the one that holds the square and
	// its neighbours. Only the squares of a loop have it.
	half func(word func(half) isa.Value) isa.Value
}

// eachSquare runs body on the squares of a set, lowest first. word gives the set
// a half at a time, with each square in its own half only.
func (k *kernel) eachSquare(word func(half) isa.Value, body func(square)) {
	if k.unrolled {
		k.eachSquareByHalves(word, body)
		return
	}
	// One loop serves both halves: it takes from the high one once the low one is empty.
	low, high := k.Load(word(lo)), k.Load(word(hi))
	k.when(k.Or(low, high), func() {
		loop := k.label("loop")
		k.Mark(loop)
		inHigh := k.Add(k.Lowest(high), isa.Imm(hi.start()))
		body(square{0, k.IfZero(low, inHigh, k.Lowest(low)), func(word func(half) isa.Value) isa.Value { return k.IfZero(low, word(hi), word(lo)) }})
		k.Set(high, k.IfZero(low, k.ClearLowest(high), high))
		k.Set(low, k.ClearLowest(low))
		k.JumpIfNotZero(k.Or(low, high), loop)
	})
}

// eachSquareByHalves is eachSquare with a copy of the loop for each half. That
// takes about ten instructions fewer a square, for twice the text.
func (k *kernel) eachSquareByHalves(word func(half) isa.Value, body func(square)) {
	for _, h := range halves {
		k.eachBit(word(h), func(bit isa.Reg) {
			body(square{h.start(), bit, func(word func(half) isa.Value) isa.Value { return word(h) }})
		})
	}
}
