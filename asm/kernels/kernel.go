package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// kernel emits one variant for one output.
type kernel struct {
	isa.Machine
	variant
	frame
	tuning
	output output
	colour shogi.Color // of the side to move, or eitherColour
	// tables is [board.T] and us the mover's sets. Their pointers and out, the
	// end of the list or the count, stay in registers throughout.
	tables, us ref
	out        isa.Reg
	current    string // the stage being emitted
	asides     []func()
}

// frame is what does not stay in registers.
type frame struct {
	// requestCopy is the request, if the variant testsOften.
	requestCopy isa.Mem
	// A kernel for either colour reaches the enemy's sets, the mover's
	// [board.Forward] and the mover's lines through these. See sides.go.
	theirPointer, forwardPointer, linesPointer isa.Mem

	occupied ref
	// danger, blockers and answers are as in [board.Safety]. answers is also
	// narrowed to the request's destination.
	danger            isa.Mem
	blockers, answers set
	// When one square alone can answer the request, such as an adjacent
	// checker's, only pieces that aim at it are tried. focus holds that square
	// plus one, and 0 otherwise.
	focus isa.Mem
	// target is where board moves may end, before checks and pins are minded. The
	// variant for checks narrows it to the answers.
	target ref
	// special is the pinned pieces and discoverers that still await a pass of their own,
	// and pending is not zero while there is one.
	special set
	pending isa.Mem
	// movers has the pieces of the running pass, each in its own half only. It
	// may have other squares, on which no piece of ours stands.
	movers set
	// scratch holds a checkFrame or a dropSquares. No variant needs both.
	scratch isa.Mem
}

func newFrame(m isa.Machine) (f frame) {
	for _, word := range []*isa.Mem{
		&f.requestCopy, &f.theirPointer, &f.forwardPointer, &f.linesPointer, &f.danger, &f.focus, &f.pending,
	} {
		*word = m.Local(8)
	}
	f.occupied, f.target = local[board.Set](m), local[board.Set](m)
	for _, s := range []*set{&f.blockers, &f.answers, &f.special, &f.movers} {
		*s = local[board.Set](m).set()
	}
	f.scratch = m.Local(max(sizeOf[checkFrame](), dropPadding+sizeOf[dropSquares]()))
	return f
}

// function emits the whole function: one copy of the kernel, or one for each colour.
func (k kernel) function() {
	k.frame, k.colour = newFrame(k.Machine), eitherColour
	if !k.perColour {
		k.generate()
		return
	}
	white := k.Label("white")
	k.JumpIfNotZero(k.board().field("Turn").Mem, white)
	k.generateFor(shogi.Black)
	isa.Align(k.Machine)
	k.Mark(white)
	k.generateFor(shogi.White)
}

func (k kernel) generateFor(colour shogi.Color) {
	k.Comment("With " + colour.String() + " to move")
	k.colour = colour
	k.generate()
}

// generate emits one copy of the kernel.
func (k *kernel) generate() {
	k.stage("generate")
	done, none := k.label("done"), k.label("none")
	k.findSides()
	if k.testsOften() {
		k.Store(k.requestCopy, k.Arg("request"))
	}
	if k.variant == checks {
		k.generateChecks(done, none)
	} else {
		k.generateMoves(done, none)
	}
	k.Mark(done)
	k.Return(k.result())
	if k.may(board.InCheck | board.Checks) {
		k.Mark(none)
		k.Return(isa.Imm(0))
	}
	if !k.perColour {
		isa.Align(k.Machine)
	}
	k.placeAsides()
}

// generateMoves is generate's part for all but checks. It leaves by none if only
// evasions are asked for and there is no check, and otherwise as drops does.
func (k *kernel) generateMoves(done, none isa.Label) {
	k.startUnrestricted()
	k.rarelyAsked("one destination", destination, k.narrow)
	k.asked(board.InCheck, func() {
		k.surveyed(func(survey ref) { k.JumpIfZero(survey.field("InCheck").Mem, none) })
	})
	k.asked(board.Evasions, k.findCheckers)
	k.asked(board.Legal, k.kingSafety)
	k.asked(board.InCheck, func() { k.JumpIfNone(k.danger, isa.Imm(board.Centre), none) })
	k.out = k.Load(k.start())
	k.targets()
	k.asked(board.PieceStage, k.pieceMoves)
	k.asked(board.KingStage, k.kingMoves)
	k.asked(board.DropStage, func() { k.drops(done) })
}

// startUnrestricted fills the frame as for a king that nothing threatens.
func (k *kernel) startUnrestricted() {
	if !k.restricted() {
		return
	}
	k.assign(k.answers, everywhere)
	k.assign(k.blockers, nowhere)
	if k.always&board.Legal == 0 {
		k.Store(k.danger, isa.Imm(0))
	}
	if k.focuses() {
		k.Store(k.focus, isa.Imm(0))
	}
}

// surveyed runs body on the caller's [board.Survey], if it has one.
func (k *kernel) surveyed(body func(survey ref)) {
	survey := k.Arg("known")
	k.rarely("from the caller's survey", survey, func() { body(pointee[board.Survey](survey)) })
}

func (k *kernel) empty() set { return k.xor(k.occupied.set(), wholeBoard) }

// destination is the square that the request is narrowed to.
func (k *kernel) destination() square {
	return square{bit: k.Xor(k.Shr(k.request(), isa.Imm(board.DestinationShift)), isa.Imm(board.Anywhere))}
}

// narrow limits the answers to the request's destination.
func (k *kernel) narrow() {
	sq := k.destination()
	k.assign(k.answers, k.only(sq))
	if k.focuses() {
		offBoard := k.label("offBoard")
		k.JumpIfAbove(sq.bit, isa.Imm(shogi.NumSquares-1), offBoard)
		k.Store(k.focus, k.Add(sq.bit, isa.Imm(1)))
		k.Mark(offBoard)
	}
}

// answering is the part of s where a piece other than the king may go, in fresh registers.
func (k *kernel) answering(s set) set {
	if !k.restricted() {
		return k.load(s)
	}
	return k.and(s, k.answers)
}

// targets works out where board moves may end.
func (k *kernel) targets() {
	if k.variant == captures || k.takesAny() {
		return
	}
	k.stage("targets")
	// Every gather masks its squares, so bits off the board do no harm.
	target := k.xor(k.setOf(k.us, board.Side), everywhere)
	k.unasked(board.Captures, func() { k.assign(target, k.andNot(target, k.occupied.set())) })
	k.unasked(board.Quiets, func() { k.assign(target, k.and(target, k.occupied.set())) })
	k.assign(k.target.set(), target)
}

// targetRef is the result of targets, which for captures is in the board already.
func (k *kernel) targetRef() ref {
	if k.variant == captures {
		return k.theirSets().at(int(board.Side))
	}
	return k.target
}

// takesAny reports whether board moves may end on any square that is not ours. Such a
// variant needs no target in the frame.
func (k *kernel) takesAny() bool { return k.variant == legal || k.variant == evasions }

// pieceTarget is where a piece that is not pinned may go, in fresh registers.
func (k *kernel) pieceTarget() set {
	if k.takesAny() {
		return k.andNot(k.answers, k.setOf(k.us, board.Side))
	}
	return k.answering(k.targetRef().set())
}

// kingMoves adds the king's steps as one row.
func (k *kernel) kingMoves() {
	k.stage("kingMoves")
	view := k.ourView()
	if k.takesAny() {
		k.kingRow(view, k.Xor(k.kingHalf(view, k.us.at(int(board.Side))), ^isa.Imm(0)))
	} else {
		k.kingRow(view, k.Load(k.kingHalf(view, k.targetRef())))
	}
}

// kingRow adds the king's safe steps to target, its half of a set, which it may change.
func (k *kernel) kingRow(view ref, target isa.Reg) {
	k.rarelyAsked("one destination", destination, func() {
		k.Set(target, k.And(target, k.kingHalf(view, k.bySquare(k.tables.field("Square"), k.destination()))))
	})
	bits := k.multiply(target, view.field("Step"), board.RowBits)
	if k.restricted() {
		bits = k.AndNot(bits, k.danger)
	}
	k.row(board.Window, bits, view.field("Step").field("Base"), k.ours(shogi.King))
}

// kingHalf is the word of a set in memory that holds a king's window. view is that
// king's [board.KingView] or [board.CheckView].
func (k *kernel) kingHalf(view, s ref) isa.Mem {
	return s.word(lo).Indexed(k.Load(view.field("Half").Mem), 1)
}

// window is [board.KingView.Window].
func (k *kernel) window(view, s ref) isa.Reg {
	return k.multiply(k.kingHalf(view, s), view.field("Step"), board.RowBits)
}
