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

var (
	legalOnly  = variant{"legal", board.LegalMoves, board.Unpromoted}
	anyTarget  = variant{"targets", 0, ^board.Checks}
	checksOnly = variant{"checks", board.Checks | board.Quiets, board.AllStages | board.Captures | board.Unpromoted | board.Legal}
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
	request             isa.Mem
	danger, checkDanger isa.Mem
	occupied            place
	blockers, answers   set
	wanted              set
	// target is for board moves; kings take it without answers.
	target, pawnTarget set
	// special is the pieces that still need a pass of their own.
	special, discoverers set
	// These belong to the pass that is running.
	movers, passPawnTarget, discovering set
	// scratch is the check squares or the drop squares; no kernel needs both.
	scratch isa.Mem
}

func newFrame(m isa.Machine) *frame {
	f := &frame{request: m.Local(8), danger: m.Local(8), checkDanger: m.Local(8), occupied: local[board.Set](m)}
	for _, s := range []*set{
		&f.blockers, &f.answers, &f.wanted, &f.target, &f.pawnTarget,
		&f.special, &f.discoverers, &f.movers, &f.passPawnTarget, &f.discovering,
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

	others, checks := m.Label("others"), m.Label("checks")
	m.JumpIfNotZero(m.And(m.Xor(request, isa.Imm(board.LegalMoves)), ^isa.Imm(board.Unpromoted)), others)
	k.eitherSide(legalOnly)
	m.Mark(others)
	m.JumpIfAny(k.request, isa.Imm(board.Checks), checks)
	k.eitherSide(anyTarget)
	m.Mark(checks)
	k.eitherSide(checksOnly)
}

func (k kernel) eitherSide(v variant) {
	white := k.Label(v.name + "White")
	k.JumpIfNotZero(placeOf[board.Board](isa.At(k.Arg("b"), 0)).field("Turn").Mem, white)
	k.forSide(v, shogi.Black)
	k.Mark(white)
	k.forSide(v, shogi.White)
}

func (k kernel) forSide(v variant, us shogi.Color) {
	k.variant, k.us, k.them = v, us, us.Opponent()
	k.Comment("Kernel: " + v.name + ", " + us.String() + " to move")
	// Sharing no register with the other kernels keeps allocation quick.
	k.board, k.tables = placeOf[board.Board](isa.At(k.Arg("b"), 0)), placeOf[board.Tables](isa.At(k.Arg("t"), 0))
	k.out = k.Load(k.start())
	k.generate()
	for i := 0; i < len(k.asides); i++ {
		k.asides[i]()
	}
}

func (k *kernel) generate() {
	done := k.Label("done")
	k.assign(k.occupied.set(), k.or(k.setOf(k.us, board.Side), k.setOf(k.them, board.Side)))
	k.assign(k.answers, everywhere)
	k.assign(k.blockers, nowhere)
	if k.variant != legalOnly {
		k.Store(k.danger, isa.Imm(0))
	}
	k.asked(board.Legal|board.Evasions, func() {
		k.kingSafety()
		k.asked(board.InCheck, func() { k.JumpIfNone(k.danger, isa.Imm(board.Centre), done) })
		k.asked(board.Evasions, func() {
			k.Store(k.danger, k.checkDanger)
			k.assign(k.blockers, nowhere)
		})
	})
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

func (k *kernel) empty() set { return k.xor(k.occupied.set(), wholeBoard) }

func (k *kernel) farRanks(n int) set { return constant(board.Ranks(board.FarRanks(k.us, n))) }

// targets works out where board moves may end.
func (k *kernel) targets() {
	k.Comment("targets")
	if k.variant == legalOnly {
		k.assign(k.target, k.xor(k.setOf(k.us, board.Side), wholeBoard))
		return
	}
	destination := k.Xor(k.Shr(k.request, isa.Imm(board.DestinationShift)), isa.Imm(board.Anywhere))
	k.assign(k.wanted, k.square(lo, destination))
	target := k.load(nowhere)
	k.asked(board.Captures, func() { k.assign(target, k.setOf(k.them, board.Side)) })
	k.asked(board.Quiets, func() { k.assign(target, k.or(target, k.empty())) })
	k.assign(k.target, k.narrowed(target))
	if k.maybe&board.SwapPawnZone != 0 {
		k.asked(board.SwapPawnZone, func() { k.assign(target, k.xor(target, k.andNot(k.farRanks(3), k.occupied.set()))) })
		k.assign(k.pawnTarget, k.and(k.narrowed(target), k.answers))
	}
}

func (k *kernel) kingMoves() {
	k.Comment("kingMoves")
	emit := func(target set) {
		view := k.view(k.us)
		bits := k.AndNot(k.window(view, target), k.danger)
		k.row(board.Window, bits, view.field("Step").field("Base"), k.ours(shogi.King))
	}
	if k.variant != checksOnly {
		emit(k.target)
		return
	}
	k.rarely(k.union(k.and(k.discoverers, k.setOf(k.us, shogi.King))), func() {
		line := k.through(k.them, lo, k.Sub(k.kingRow(k.us), isa.Imm(1)))
		k.assign(k.target, k.andNot(k.target, line))
		emit(k.target)
	})
}

// kingLane is the word of s, which is in memory, that holds a king's window.
func (k *kernel) kingLane(view place, s set) isa.Mem {
	return s[lo].(isa.Mem).Indexed(k.Load(view.field("Lane").Mem), 1)
}

func (k *kernel) window(view place, s set) isa.Reg {
	return k.multiply(k.kingLane(view, s), view.field("Step"), 9)
}
