package movegen

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// generator is the kernel in Go: the fallback, and the reference for the order
// of moves. Each stage has a twin of the same name in asm/kernels, and
// docs/architecture.md explains the words used here.
type generator struct {
	slider
	b        *board.Board
	us       shogi.Color
	request  board.Request
	occupied board.Set
	inner    uint64 // [board.Set.Inner] of occupied
	// pointless has all bits if [board.Line.Pointless] moves are left out, and otherwise none.
	pointless uint64
	// safety is that of a king that nothing threatens, unless the request minds ours.
	safety board.Safety
	// checks is nil unless only checks are wanted.
	checks *checkState
}

func listMovesGeneric(b *board.Board, request board.Request, known *board.Survey, out *buffer) uint64 {
	return generate(b, request, known, (*rawBuffer)(unsafe.Pointer(out)), nil)
}

func countMovesGeneric(b *board.Board, request board.Request) uint64 {
	return generate(b, request, nil, nil, nil)
}

func listMoves32Generic(b *board.Board, request board.Request, known *board.Survey, out *buffer32) uint64 {
	return generate(b, request, known, (*rawBuffer)(unsafe.Pointer(out)), out)
}

// generate writes to out unless it is nil. If wide is not nil, it is the same
// memory, and takes the moves with their pieces. known is b's survey, or nil.
func generate(b *board.Board, request board.Request, known *board.Survey, out *rawBuffer, wide *buffer32) uint64 {
	var g generator
	g.b, g.us, g.request, g.occupied = b, b.Turn&1, request, b.Occupied()
	g.inner, g.safety.Answers = g.occupied.Inner(), board.Set{}.Not()
	if request&board.Unpromoted == 0 {
		g.pointless = ^uint64(0)
	}

	switch {
	case request&(board.Checks|board.Evasions|board.Legal) == 0:
	case request&board.Checks != 0:
		if b.Kings[g.us&1^1] == 0 {
			return 0
		}
		g.checks = new(checkState)
		g.checkSquares()
		g.findDiscoverers(known)
		if request&board.Legal != 0 {
			g.findPins(known)
		}
	case request&board.InCheck != 0 && known != nil && !known.InCheck:
		return 0
	case request&board.Evasions != 0:
		g.findCheckers()
	default:
		g.kingSafety()
	}
	if request&board.InCheck != 0 && !g.safety.InCheck() {
		return 0
	}

	o, target, wanted := output{bytes: out}, g.targets(), request.Destinations()
	allowed := wanted.And(g.safety.Answers)
	if request&board.PieceStage != 0 {
		o = g.pieceMoves(o, target, allowed)
	}
	if request&board.KingStage != 0 {
		o = g.kingMoves(o, target.And(wanted))
	}
	if wide != nil {
		widen(b, wide, o.n)
	}
	target = allowed.AndNot(g.occupied)
	switch {
	case request&board.DropStage == 0 || b.Hands[g.us&1] == 0 || !target.Any():
		return uint64(o.n)
	case wide != nil:
		return g.wideDrops(wide, o.n, target)
	}
	return g.drops(o, target)
}

// ours is the mover's sets, by type.
func (g *generator) ours() *[16]board.Set { return (*[16]board.Set)(g.b.Sets[g.us&1<<4:]) }

// far is the mover's last n ranks.
func (g *generator) far(n int) board.Set { return board.T.Forward[g.us&1].Far[n] }

// kingSafety fills safety in one pass over the enemies near our king.
func (g *generator) kingSafety() { g.b.WeighThreats(g.us, g.b.Near(g.us), g.occupied, &g.safety) }

// findCheckers is kingSafety for the mode Evasions, which minds the checkers alone.
func (g *generator) findCheckers() {
	g.b.WeighThreats(g.us, g.b.Aiming(g.us^1, g.b.View(g.us)), g.occupied, &g.safety)
	g.safety.Danger, g.safety.Blockers = g.safety.CheckDanger, board.Set{}
}

// targets is where board moves may end, before checks and pins are minded.
func (g *generator) targets() (target board.Set) {
	if g.request&board.Captures != 0 {
		target = g.b.Of(g.us^1, board.Side)
	}
	if g.request&board.Quiets != 0 {
		target = target.Or(g.occupied.Not())
	}
	return target
}

// pieceMoves makes one pass for the ordinary pieces, and then one for each piece
// that is pinned or can discover a check, with that piece's own targets. allowed
// is what a check and the request's destination leave.
func (g *generator) pieceMoves(o output, target, allowed board.Set) output {
	b, us, pawnTarget := g.b, g.us&1, target
	if g.request&board.SwapPawnZone != 0 {
		pawnTarget.Flip(g.far(board.ZoneRanks).AndNot(g.occupied))
	}
	target, pawnTarget = target.And(allowed), pawnTarget.And(allowed)
	movers, special := b.Of(us, board.Side).AndNot(b.Of(us, shogi.King)), g.safety.Blockers
	if allowed != (board.Set{}.Not()) && allowed.Count() == 1 {
		// The pieces that aim at one square are those that would aim at their king there.
		movers = movers.And(b.Aiming(us, &board.T.Kings[us^1][allowed.Lowest()+1]).WithCopies())
	}
	if g.checks != nil {
		special = special.Or(g.checks.discoverers)
	}
	o = g.movesOf(o, movers.AndNot(special), target, pawnTarget)
	for w := movers.And(special).Walk(); w.More(); w = w.Next() {
		sq, line := w.Square(), board.Set{}.Not()
		if g.safety.Blockers.Has(sq) {
			line = b.View(us).Through(sq)
		}
		if g.checks != nil {
			g.checks.uncoverFrom(sq, b.View(us^1))
		}
		o = g.movesOf(o, board.T.Square[sq], target.And(line), pawnTarget.And(line))
	}
	return o
}

// kingMoves adds the king's steps as one row.
func (g *generator) kingMoves(o output, target board.Set) output {
	view := g.b.View(g.us)
	if g.checks != nil {
		// A king checks only by stepping off the line from one of our sliders to their king.
		if !g.kingDiscovers() {
			return o
		}
		target = target.AndNot(g.b.View(g.us ^ 1).Through(uint(view.Square)))
	}
	return o.row(&rows[board.Window][view.Window(target)&^g.safety.Danger&board.RowMask], lanes(&view.Step.Base))
}
