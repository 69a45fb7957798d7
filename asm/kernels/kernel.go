package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// kernel emits one variant for one output. The same code serves both colours:
// what depends on the side to move is reached through pointers.
type kernel struct {
	isa.Machine
	variant
	frame
	output output
	// tables is [board.T] and us the mover's sets. Their pointers and out, the
	// end of the list or the count, stay in registers throughout.
	tables, us place
	out        isa.Reg
	current    string // the stage being emitted
	asides     []func()
}

// frame is what does not stay in registers.
type frame struct {
	request isa.Mem
	// These point to the enemy's sets, to the mover's [board.Forward], to what
	// stands for the tables when they are read for the mover's Lines, and to the
	// [board.KingView] that the variant uses most.
	themPointer, forwardPointer, linesPointer, viewPointer isa.Mem

	occupied place
	// danger, blockers and answers are as in [board.Safety]. answers is also
	// narrowed to the request's destination.
	danger            isa.Mem
	blockers, answers set
	// When one square alone can answer the request, such as an adjacent
	// checker's, only pieces that aim at it are tried. focus holds that square
	// plus one, and 0 otherwise.
	focus isa.Mem
	// target is where board moves may end, before checks and pins are minded.
	target place
	// discoverers is the pieces that alone keep a slider of ours off their king.
	discoverers set
	// special is the pinned pieces and discoverers that still await their pass.
	special set
	// movers is the pieces of the running pass, and discovering is where they
	// uncover a check.
	movers, discovering set
	// scratch holds checkSquares or dropSquares. No variant needs both.
	scratch isa.Mem
}

func newKernel(m isa.Machine, v variant, out output) *kernel {
	k := &kernel{Machine: m, variant: v, output: out}
	for _, word := range []*isa.Mem{&k.request, &k.themPointer, &k.forwardPointer, &k.linesPointer, &k.viewPointer, &k.danger, &k.focus} {
		*word = m.Local(8)
	}
	k.occupied, k.target = local[board.Set](m), local[board.Set](m)
	for _, s := range []*set{&k.blockers, &k.answers, &k.discoverers, &k.special, &k.movers, &k.discovering} {
		*s = local[board.Set](m).set()
	}
	k.scratch = m.Local(max(sizeOf[setsByType](), sizeOf[dropSquares]()))
	return k
}

// generate emits the whole function.
func (k *kernel) generate() {
	k.stage("generate")
	done := k.label("done")
	k.Store(k.request, k.Arg("request"))
	k.findSides()
	if k.restricted() {
		k.assign(k.answers, everywhere)
		k.assign(k.blockers, nowhere)
		if k.always&board.Legal == 0 {
			k.Store(k.danger, isa.Imm(0))
		}
	}
	if k.focuses() {
		k.Store(k.focus, isa.Imm(0))
	}
	k.rarelyAsked("one destination", destination, k.narrow)
	k.asked(board.Evasions, k.findCheckers)
	k.asked(board.Legal, k.kingSafety)
	k.out = k.Load(k.start())
	k.asked(board.InCheck, func() { k.JumpIfNone(k.danger, isa.Imm(board.Centre), done) })
	k.asked(board.Checks, func() {
		view := k.theirView()
		k.JumpIfZero(view.field("Step").field("Mask").Mem, done) // they have no king
		k.checkSquares(view)
		k.findDiscoverers(view)
	})
	k.targets()
	k.asked(board.PieceStage, k.pieceMoves)
	k.asked(board.KingStage, k.kingMoves)
	k.asked(board.DropStage, func() { k.drops(done) })
	k.Mark(done)
	k.Return(k.result())
	k.placeAsides()
}

// findSides sets the pointers that depend on the side to move, and occupied.
func (k *kernel) findSides() {
	b := k.board()
	k.tables = pointee[board.Tables](k.Arg("t"))
	turn, sideBytes := k.Load(b.field("Turn").Mem), isa.Imm(sizeOf[setsByType]())
	sets, offset := b.field("Sets"), k.Mul(turn, sideBytes)
	k.us = placeOf[setsByType](sets.from(k.Add(offset, b.Base)).Mem)
	k.Store(k.themPointer, k.Add(k.Xor(offset, sideBytes), b.Base))
	k.Store(k.forwardPointer, k.index(k.tables.field("Forward"), 0, turn).Base)
	k.Store(k.linesPointer, k.index(k.tables.field("Lines"), 0, turn).Base)
	if k.variant == checks {
		turn = k.Xor(turn, isa.Imm(1))
	}
	k.Store(k.viewPointer, k.viewOf(b, turn).Base)
	black, white := placeOf[setsByType](sets.Mem), placeOf[setsByType](sets.Plus(int(sideBytes)))
	k.assign(k.occupied.set(), k.or(k.setOf(black, board.Side), k.setOf(white, board.Side)))
}

// The methods from here to theirView each load a pointer, so a stage calls them once.

func (k *kernel) board() place { return pointee[board.Board](k.Arg("b")) }

// them is the enemy's sets.
func (k *kernel) them() place { return k.us.from(k.Load(k.themPointer)) }

// forward is the mover's [board.Forward].
func (k *kernel) forward() place {
	return k.tables.field("Forward").at(0).from(k.Load(k.forwardPointer))
}

// viewOf is the [board.KingView] of a colour's king.
func (k *kernel) viewOf(b place, colour isa.Reg) place {
	views := k.tables.field("Kings").at(0)
	king := k.index(b.field("Kings"), 0, colour).Mem
	return k.index(views, 0, k.Add(k.Mul(colour, isa.Imm(views.typ.Len())), king))
}

func (k *kernel) keptView() place {
	return k.tables.field("Kings").at(0, 0).from(k.Load(k.viewPointer))
}

func (k *kernel) ourView() place {
	if k.variant != checks {
		return k.keptView()
	}
	b := k.board()
	return k.viewOf(b, k.Load(b.field("Turn").Mem))
}

func (k *kernel) theirView() place {
	if k.variant == checks {
		return k.keptView()
	}
	b := k.board()
	return k.viewOf(b, k.Xor(b.field("Turn").Mem, isa.Imm(1)))
}

func (k *kernel) empty() set { return k.xor(k.occupied.set(), wholeBoard) }

// focuses reports whether the variant keeps [frame.focus].
func (k *kernel) focuses() bool { return k.variant == evasions || k.variant == general }

// destination is the square that the request is narrowed to.
func (k *kernel) destination() square {
	return square{bit: k.Xor(k.Shr(k.request, isa.Imm(board.DestinationShift)), isa.Imm(board.Anywhere))}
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
	k.stage("targets")
	target := k.xor(k.setOf(k.us, board.Side), wholeBoard)
	k.unasked(board.Captures, func() { k.assign(target, k.andNot(target, k.occupied.set())) })
	k.unasked(board.Quiets, func() { k.assign(target, k.and(target, k.occupied.set())) })
	k.assign(k.target.set(), target)
}

// kingMoves adds the king's steps as one row.
func (k *kernel) kingMoves() {
	k.stage("kingMoves")
	add := func(view place) {
		target := k.target.set()
		k.rarelyAsked("one destination", destination, func() { k.assign(target, k.and(k.only(k.destination()), target)) })
		bits := k.window(view, k.target)
		if k.restricted() {
			bits = k.AndNot(bits, k.danger)
		}
		k.row(board.Window, bits, view.field("Step").field("Base"), k.ours(shogi.King))
	}
	if k.variant != checks {
		add(k.ourView())
		return
	}
	// A king checks only by stepping off the line from one of our sliders to their king.
	k.rarely("a discovered check", k.any(k.and(k.discoverers, k.setOf(k.us, shogi.King))), func() {
		view := k.ourView()
		line := k.through(k.theirView(), square{bit: k.Load(view.field("Square").Mem)})
		k.assign(k.target.set(), k.andNot(k.target.set(), line))
		add(view)
	})
}

// kingHalf is the word of a set in memory that holds the window of a view's king.
func (k *kernel) kingHalf(view, s place) isa.Mem {
	return s.word(lo).Indexed(k.Load(view.field("Half").Mem), 1)
}

// window is [board.KingView.Window].
func (k *kernel) window(view, s place) isa.Reg {
	return k.multiply(k.kingHalf(view, s), view.field("Step"), board.RowBits)
}
