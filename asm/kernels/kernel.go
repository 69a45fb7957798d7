package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// variant is what a kernel knows of its request when it is generated.
type variant struct {
	name          string
	always, maybe board.Request
}

// destination is the bits of a request that narrow it.
const destination = board.Anywhere << board.DestinationShift

var (
	legalOnly  = variant{"legal", board.LegalMoves, board.Unpromoted}
	candidates = variant{"candidates", 0, board.AllStages | board.Captures | board.Quiets | board.SwapPawnZone | board.Unpromoted}
	checksOnly = variant{"checks", board.Checks | board.Quiets, board.AllStages | board.Captures | board.Unpromoted | board.Legal | destination}
	general    = variant{"general", 0, ^board.Checks}
)

// kernel emits the generator for one variant and one side to move.
type kernel struct {
	isa.Machine
	variant
	*frame
	output        output
	us, them      shogi.Color
	board, tables place
	// out is the end of the list, or the count.
	out    isa.Reg
	asides []func()
}

// frame is what does not stay in registers.
type frame struct {
	request  isa.Mem
	danger   isa.Mem
	occupied place
	blockers set
	// answers is [board.Safety.Answers] within the request's destination.
	answers set
	// focus is the only square in answers plus one, if that is known, or 0.
	focus isa.Mem
	// target is for board moves; kings take it without answers.
	target set
	// special is the pieces that still need a pass of their own.
	special, discoverers set
	// These belong to the pass that is running.
	movers, discovering set
	// scratch is the check squares or the drop squares; no kernel needs both.
	scratch isa.Mem
}

func newFrame(m isa.Machine) *frame {
	f := &frame{request: m.Local(8), danger: m.Local(8), focus: m.Local(8), occupied: local[board.Set](m)}
	for _, s := range []*set{
		&f.blockers, &f.answers, &f.target,
		&f.special, &f.discoverers, &f.movers, &f.discovering,
	} {
		*s = local[board.Set](m).set()
	}
	f.scratch = m.Local(max(sizeOf[checkSquares](), sizeOf[dropSquares]()))
	return f
}

// entry emits a function: a branch to the kernel for the request and the side
// to move, and those kernels.
func entry(m isa.Machine, output output) {
	k := kernel{Machine: m, frame: newFrame(m), output: output}
	request := m.Arg("request")
	m.Store(k.request, request)

	notLegal, notCandidates, notChecks := m.Label("notLegal"), m.Label("notCandidates"), m.Label("notChecks")
	m.JumpIfNotZero(m.And(m.Xor(request, isa.Imm(legalOnly.always)), ^isa.Imm(legalOnly.maybe)), notLegal)
	k.eitherSide(legalOnly, (*kernel).generate)
	m.Mark(notLegal)
	m.JumpIfAny(k.request, ^isa.Imm(candidates.maybe), notCandidates)
	k.eitherSide(candidates, (*kernel).generate)
	m.Mark(notCandidates)
	m.JumpIfNone(k.request, isa.Imm(board.Checks), notChecks)
	k.eitherSide(checksOnly, (*kernel).generate)
	m.Mark(notChecks)
	k.eitherSide(general, (*kernel).generate)
}

func (k kernel) eitherSide(v variant, body func(*kernel)) {
	white := k.Label(v.name + "White")
	k.JumpIfNotZero(placeOf[board.Board](isa.At(k.Arg("b"), 0)).field("Turn").Mem, white)
	k.forSide(v, shogi.Black, body)
	k.Mark(white)
	k.forSide(v, shogi.White, body)
}

func (k kernel) forSide(v variant, us shogi.Color, body func(*kernel)) {
	k.variant, k.us, k.them = v, us, us.Opponent()
	k.Comment("Kernel: " + v.name + ", " + us.String() + " to move")
	// Sharing no register with the other kernels keeps allocation quick.
	k.board, k.tables = placeOf[board.Board](isa.At(k.Arg("b"), 0)), placeOf[board.Tables](isa.At(k.Arg("t"), 0))
	body(&k)
	for i := 0; i < len(k.asides); i++ {
		k.asides[i]()
	}
}

func (k *kernel) generate() {
	done := k.Label("done")
	k.out = k.Load(k.start())
	k.findOccupied()
	if k.variant != candidates {
		k.assign(k.answers, everywhere)
		k.assign(k.blockers, nowhere)
	}
	if k.variant == general {
		k.Store(k.danger, isa.Imm(0))
		k.Store(k.focus, isa.Imm(0))
	}
	k.rarelyAsked(destination, k.narrow)
	k.asked(board.Legal, k.kingSafety)
	k.asked(board.Evasions, k.findCheckers)
	k.asked(board.InCheck, func() { k.JumpIfNone(k.danger, isa.Imm(board.Centre), done) })
	if k.variant == checksOnly {
		k.JumpIfZero(k.kingRow(k.them), done)
		k.checkSquares()
		k.findDiscoverers()
	}
	k.targets()
	k.asked(board.PieceStage, k.pieceMoves)
	k.asked(board.KingStage, k.kingMoves)
	k.asked(board.DropStage, func() { k.drops(done) })
	k.Mark(done)
	k.Return(k.result())
}

func (k *kernel) findOccupied() {
	k.assign(k.occupied.set(), k.or(k.setOf(k.us, board.Side), k.setOf(k.them, board.Side)))
}

func (k *kernel) empty() set { return k.xor(k.occupied.set(), wholeBoard) }

func (k *kernel) farRanks(n int) set { return constant(board.Ranks(board.FarRanks(k.us, n))) }

func (k *kernel) destination() isa.Reg {
	return k.Xor(k.Shr(k.request, isa.Imm(board.DestinationShift)), isa.Imm(board.Anywhere))
}

// narrow limits the answers to the request's destination.
func (k *kernel) narrow() {
	sq, offBoard := k.destination(), k.Label("offBoard")
	k.assign(k.answers, k.square(lo, sq))
	k.JumpIfAbove(sq, isa.Imm(shogi.NumSquares-1), offBoard)
	k.Store(k.focus, k.Add(sq, isa.Imm(1)))
	k.Mark(offBoard)
}

// answering is the part of s where a piece other than the king may go.
func (k *kernel) answering(s set) set {
	if k.variant == candidates {
		return k.load(s)
	}
	return k.and(s, k.answers)
}

// targets works out where board moves may end.
func (k *kernel) targets() {
	k.Comment("targets")
	target := k.xor(k.setOf(k.us, board.Side), wholeBoard)
	k.unasked(board.Captures, func() { k.assign(target, k.andNot(target, k.occupied.set())) })
	k.unasked(board.Quiets, func() { k.assign(target, k.and(target, k.occupied.set())) })
	k.assign(k.target, target)
}

func (k *kernel) kingMoves() {
	k.Comment("kingMoves")
	emit := func() {
		view := k.view(k.us)
		k.rarelyAsked(destination, func() { k.assign(k.target, k.and(k.square(lo, k.destination()), k.target)) })
		bits := k.window(view, k.target)
		if k.variant == checksOnly {
			k.asked(board.Legal, func() { k.Set(bits, k.AndNot(bits, k.danger)) })
		} else if k.variant != candidates {
			bits = k.AndNot(bits, k.danger)
		}
		k.row(board.Window, bits, view.field("Step").field("Base"), k.ours(shogi.King))
	}
	if k.variant != checksOnly {
		emit()
		return
	}
	k.rarely(k.union(k.and(k.discoverers, k.setOf(k.us, shogi.King))), func() {
		line := k.through(k.them, lo, k.Sub(k.kingRow(k.us), isa.Imm(1)))
		k.assign(k.target, k.andNot(k.target, line))
		emit()
	})
}

// kingLane is the word of s, which is in memory, that holds a king's window.
func (k *kernel) kingLane(view place, s set) isa.Mem {
	return s[lo].(isa.Mem).Indexed(k.Load(view.field("Half").Mem), 1)
}

func (k *kernel) window(view place, s set) isa.Reg {
	return k.multiply(k.kingLane(view, s), view.field("Step"), 9)
}
