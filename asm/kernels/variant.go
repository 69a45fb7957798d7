package kernels

import (
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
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
	// options is the flags that vary within most classes: iterators ask for one stage,
	// the modes with All for Unpromoted, and narrowed modes for a destination.
	options = board.AllStages | board.Unpromoted | destination
)

var (
	legal    = variant{"Legal", "all legal moves", board.LegalMoves, board.Unpromoted}
	captures = variant{"Captures", "captures", board.CaptureMoves, board.Unpromoted | board.SwapPawnZone}
	checks   = variant{"Checks", "checks", board.Checks | board.Quiets, options | board.Captures | board.Legal}
	evasions = variant{"Evasions", "the answers to a check", board.InCheck | board.Captures | board.Quiets, options | board.Legal | board.Evasions}
	general  = variant{"General", "the moves of any other request", 0, options | board.Captures | board.Quiets | board.SwapPawnZone | board.Legal}
)

// may reports whether some request of the class has any of flags.
func (v variant) may(flags board.Request) bool { return (v.always|v.maybe)&flags != 0 }

// restricted reports whether a check, a pin or a destination can limit where pieces go.
func (v variant) restricted() bool { return v.may(board.Legal | board.Evasions | destination) }

// focuses reports whether the variant keeps [frame.focus].
func (v variant) focuses() bool { return v == evasions || v == general }

// sparse reports whether so few lines have a move that it pays to test for one
// before making a row.
func (v variant) sparse() bool { return v == checks || v == evasions }

// testsOften reports whether the variant tests so many flags that it pays to
// copy the request to the frame, where x86 tests it without a load.
func (v variant) testsOften() bool { return v.maybe&options == options }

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

func (k *kernel) request() isa.Value {
	if k.testsOften() {
		return k.requestCopy
	}
	return k.Arg("request")
}

// asked runs body if the request has any of flags.
func (k *kernel) asked(flags board.Request, body func()) {
	switch {
	case k.always&flags != 0:
		body()
	case k.maybe&flags != 0:
		k.whenAny(k.request(), isa.Imm(flags), body)
	}
}

// rarelyAsked is asked, for flags that most requests of the class lack.
func (k *kernel) rarelyAsked(heading string, flags board.Request, body func()) {
	if k.maybe&flags != 0 {
		k.rarelyAny(heading, k.request(), isa.Imm(flags), body)
	}
}

// unasked runs body if the request has none of flags.
func (k *kernel) unasked(flags board.Request, body func()) {
	switch {
	case !k.may(flags):
		body()
	case k.always&flags == 0:
		skip := k.label("asked")
		k.JumpIfAny(k.request(), isa.Imm(flags), skip)
		body()
		k.Mark(skip)
	}
}
