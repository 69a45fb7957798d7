package kernels

import (
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// when runs body if v is not zero.
func (k *kernel) when(v isa.Value, body func()) {
	skip := k.Label("skip")
	k.JumpIfZero(v, skip)
	body()
	k.Mark(skip)
}

// aside places body after the kernel, out of the usual path, and goes there
// when jump says so.
func (k *kernel) aside(jump func(to isa.Label), body func()) {
	there, back := k.Label("aside"), k.Label("back")
	jump(there)
	k.Mark(back)
	k.asides = append(k.asides, func() {
		k.Mark(there)
		body()
		k.Jump(back)
	})
}

// rarely is when, for a v that is usually zero.
func (k *kernel) rarely(v isa.Value, body func()) {
	k.aside(func(to isa.Label) { k.JumpIfNotZero(v, to) }, body)
}

// eachBit runs body on the index of each set bit, lowest first.
func (k *kernel) eachBit(word isa.Value, body func(bit isa.Reg)) {
	rest := k.Load(word)
	k.when(rest, func() {
		loop := k.Label("loop")
		k.Mark(loop)
		body(k.Lowest(rest))
		k.Set(rest, k.ClearLowest(rest))
		k.JumpIfNotZero(rest, loop)
	})
}

// eachSquare runs body on the squares of a set, which word gives a lane at a
// time without the other lane's squares.
func (k *kernel) eachSquare(word func(l lane) isa.Value, body func(l lane, bit isa.Reg)) {
	for _, l := range lanes {
		k.eachBit(word(l), func(bit isa.Reg) { body(l, bit) })
	}
}

// asked runs body if the request has any of flags. What the kernel's variant
// settles costs nothing at run time.
func (k *kernel) asked(flags board.Request, body func()) {
	switch {
	case k.always&flags != 0:
		body()
	case k.maybe&flags != 0:
		skip := k.Label("unasked")
		k.JumpIfNone(k.request, isa.Imm(flags), skip)
		body()
		k.Mark(skip)
	}
}

// rarelyAsked is asked, for flags that a variant may have and usually has not.
func (k *kernel) rarelyAsked(flags board.Request, body func()) {
	if k.maybe&flags != 0 {
		k.aside(func(to isa.Label) { k.JumpIfAny(k.request, isa.Imm(flags), to) }, body)
	}
}

// unasked runs body if the request has none of flags.
func (k *kernel) unasked(flags board.Request, body func()) {
	if k.always&flags != 0 {
		return
	}
	skip := k.Label("asked")
	k.JumpIfAny(k.request, isa.Imm(flags), skip)
	body()
	k.Mark(skip)
}
