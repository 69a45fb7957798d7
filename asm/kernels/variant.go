package kernels

import (
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// A variant is a kernel for one class of requests. A flag that all of them
// have, or that none has, costs no test at run time.
type variant struct {
	name, moves string
	// Each request of the class has all the flags in always, and none outside
	// always and maybe.
	always, maybe board.Request
}

const (
	// destination is the bits of a request that narrow it to one square.
	destination = board.Anywhere << board.DestinationShift
	// options is what any class of requests may vary in.
	options = board.AllStages | board.Unpromoted
)

var (
	legal    = variant{"Legal", "all legal moves", board.LegalMoves, board.Unpromoted}
	captures = variant{"Captures", "captures", board.PieceStage | board.KingStage | board.Captures, board.Unpromoted | board.SwapPawnZone}
	checks   = variant{"Checks", "checks", board.Checks | board.Quiets, options | board.Captures | board.Legal | destination}
	evasions = variant{"Evasions", "the answers to a check", board.InCheck | board.Captures | board.Quiets, options | board.Legal | board.Evasions | destination}
	general  = variant{"General", "the moves of the requests that are left", 0, options | board.Captures | board.Quiets | board.SwapPawnZone | board.Legal | destination}
)

// may reports whether some request of the class has any of flags.
func (v variant) may(flags board.Request) bool { return (v.always|v.maybe)&flags != 0 }

// restricted reports whether a check, a pin or a destination can limit where pieces go.
func (v variant) restricted() bool { return v.may(board.Legal | board.Evasions | destination) }

// chooseVariant jumps to the first of the variants that takes the request.
func chooseVariant(m isa.Machine, variants []variant, nameOf func(variant) string) {
	request, last := m.Arg("request"), len(variants)-1
	var labels []isa.Label
	for i, v := range variants[:last] {
		labels = append(labels, m.Label(v.name))
		m.JumpIfZero(m.Xor(m.AndNot(request, isa.Imm(v.maybe)), isa.Imm(v.always)), labels[i])
	}
	isa.TailCall(m, nameOf(variants[last]))
	for i, label := range labels {
		m.Mark(label)
		isa.TailCall(m, nameOf(variants[i]))
	}
}

// asked runs body if the request has any of flags.
func (k *kernel) asked(flags board.Request, body func()) {
	switch {
	case k.always&flags != 0:
		body()
	case k.maybe&flags != 0:
		skip := k.label("unasked")
		k.JumpIfNone(k.request, isa.Imm(flags), skip)
		body()
		k.Mark(skip)
	}
}

// rarelyAsked is asked, for flags that most requests of the class lack.
func (k *kernel) rarelyAsked(heading string, flags board.Request, body func()) {
	if k.maybe&flags != 0 {
		k.aside(heading, func(to isa.Label) { k.JumpIfAny(k.request, isa.Imm(flags), to) }, body)
	}
}

// unasked runs body if the request has none of flags.
func (k *kernel) unasked(flags board.Request, body func()) {
	switch {
	case !k.may(flags):
		body()
	case k.always&flags == 0:
		skip := k.label("asked")
		k.JumpIfAny(k.request, isa.Imm(flags), skip)
		body()
		k.Mark(skip)
	}
}
