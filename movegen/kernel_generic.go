package movegen

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// generator is the kernel in Go: the fallback, and the reference for the order
// of moves. Each stage has a twin of the same name in asm/kernels.
type generator struct {
	slider
	b        *board.Board
	us       shogi.Color
	occupied board.Set
	inner    uint64 // of occupied
	// pointless masks the non-promotions to leave out: all bits or none.
	pointless uint64
	// checkSquares is nil unless only checks are wanted. discovering is where
	// the pieces now moving check whatever they are.
	checkSquares *[16]board.Set
	discovering  board.Set
}

func listMovesGeneric(b *board.Board, request board.Request, _ *board.Survey, out *buffer) uint64 {
	return generate(b, request, (*rawBuffer)(unsafe.Pointer(out)), nil)
}

func countMovesGeneric(b *board.Board, request board.Request) uint64 {
	return generate(b, request, nil, nil)
}

func listMoves32Generic(b *board.Board, request board.Request, _ *board.Survey, out *buffer32) uint64 {
	return generate(b, request, (*rawBuffer)(unsafe.Pointer(out)), out)
}

// generate writes to out unless it is nil. If wide is not nil, it is the same
// memory, and takes the moves with their pieces.
func generate(b *board.Board, request board.Request, out *rawBuffer, wide *buffer32) uint64 {
	us := b.Turn & 1
	var g generator
	g.b, g.us, g.occupied = b, us, b.Occupied()
	g.inner = g.occupied.Inner()
	if request&board.Unpromoted == 0 {
		g.pointless = ^uint64(0)
	}

	safety := board.Safety{Answers: board.Set{}.Not()}
	if request&(board.Legal|board.Evasions) != 0 {
		b.KingSafety(us, g.occupied, &safety)
		if request&board.InCheck != 0 && !safety.InCheck() {
			return 0
		}
		if request&board.Evasions != 0 {
			safety.Danger, safety.Blockers = safety.CheckDanger, board.Set{}
		}
	}

	var discoverers board.Set
	if request&board.Checks != 0 {
		var squares [16]board.Set
		b.CheckSquares(g.occupied, &squares)
		g.checkSquares, discoverers = &squares, b.Blockers(us^1, g.occupied)
	}

	var target board.Set
	empty, wanted := g.occupied.Not(), request.Destinations()
	if request&board.Captures != 0 {
		target = b.Of(us^1, board.Side)
	}
	if request&board.Quiets != 0 {
		target = target.Or(empty)
	}

	o := output{bytes: out}
	if request&board.PieceStage != 0 {
		pawnTarget, allowed := target, wanted.And(safety.Answers)
		if request&board.SwapPawnZone != 0 {
			pawnTarget.Flip(empty.And(farRanks[us][3]))
		}
		o = g.pieceMoves(o, target.And(allowed), pawnTarget.And(allowed), safety.Blockers, discoverers)
	}
	if request&board.KingStage != 0 {
		o = g.kingMoves(o, target.And(wanted), safety.Danger, discoverers)
	}
	if wide != nil {
		widen(b, wide, o.n)
	}
	target = empty.And(wanted).And(safety.Answers)
	switch {
	case request&board.DropStage == 0 || b.Hands[us] == 0 || !target.Any():
		return uint64(o.n)
	case wide != nil:
		return g.wideDrops(wide, o.n, target)
	}
	return g.drops(o, target)
}

// farRanks is each side's last 0 to 5 ranks.
var farRanks = func() (sets [2][6]board.Set) {
	for c := range shogi.Color(2) {
		for n := range sets[c] {
			sets[c][n] = board.Ranks(board.FarRanks(c, n))
		}
	}
	return sets
}()

// aim narrows target, if only checks are wanted, to where a piece that lands
// as type t gives one.
func (g *generator) aim(t shogi.PieceType, target board.Set) board.Set {
	if g.checkSquares == nil {
		return target
	}
	return target.And(g.checkSquares[t&15].Or(g.discovering))
}

// pieceMoves runs once for the ordinary pieces, and then once for each piece
// that is pinned or can discover a check, with that piece's own targets.
func (g *generator) pieceMoves(o output, target, pawnTarget, pinned, discoverers board.Set) output {
	b, us := g.b, g.us
	ours := b.Of(us, board.Side).AndNot(b.Of(us, shogi.King))
	special := pinned.Or(discoverers).And(ours)
	o = g.movesOf(o, ours.AndNot(special), target, pawnTarget)
	for w := special.Walk(); w.More(); w = w.Next() {
		sq, line := w.Square(), board.Set{}.Not()
		if pinned.Has(sq) {
			line = board.Through(uint(b.King(us)), sq)
		}
		g.discovering = board.Set{}
		if discoverers.Has(sq) {
			g.discovering = board.Through(uint(b.King(us^1)), sq).Not()
		}
		o = g.movesOf(o, board.T.Square[sq], target.And(line), pawnTarget.And(line))
	}
	return o
}

func (g *generator) kingMoves(o output, target board.Set, danger uint64, discoverers board.Set) output {
	b := g.b
	if g.checkSquares != nil {
		if !discoverers.And(b.Of(g.us, shogi.King)).Any() {
			return o
		}
		target = target.AndNot(board.Through(uint(b.King(g.us^1)), uint(b.King(g.us))))
	}
	view := b.View(g.us)
	return o.row(&rows[board.Window][view.Window(target)&^danger&511], lanes(&view.Step.Base))
}
