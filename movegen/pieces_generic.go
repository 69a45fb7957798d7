package movegen

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// movesOf adds the moves of movers, which holds no king.
func (g *generator) movesOf(o output, movers, target, pawnTarget board.Set) output {
	sets := (*[16]board.Set)(g.b.Sets[g.us&1<<4:])
	o = g.pawnPushes(o, sets[shogi.Pawn].And(movers), pawnTarget)
	steppers := movers.AndNot(sets[shogi.Pawn].Or(sets[shogi.Lance]).Or(sets[shogi.Bishop]).Or(sets[shogi.Rook]))
	if g.checkSquares == nil {
		o = g.steppers(o, steppers, target)
	} else {
		o = g.checkingSteppers(o, steppers, target)
	}
	// Only a silver on the last four ranks, or a knight on the last five, can promote.
	far := &farRanks[g.us&1]
	if pieces := sets[shogi.Silver].And(far[4]).Or(sets[shogi.Knight].And(far[5])).And(movers); pieces.Any() {
		o = g.promotingSteppers(o, pieces, target)
	}
	if pieces := sets[shogi.Lance].And(movers); pieces.Any() {
		o = g.lances(o, pieces, target)
	}
	if pieces := sets[shogi.Bishop].And(movers); pieces.Any() {
		o = g.bishops(o, shogi.Bishop, pieces, target)
	}
	if pieces := sets[shogi.Rook].And(movers); pieces.Any() {
		o = g.rooks(o, shogi.Rook, pieces, target)
	}
	if pieces := sets[shogi.Horse].And(movers); pieces.Any() {
		o = g.bishops(o, shogi.Horse, pieces, target)
	}
	if pieces := sets[shogi.Dragon].And(movers); pieces.Any() {
		o = g.rooks(o, shogi.Dragon, pieces, target)
	}
	return o
}

func (g *generator) pawnPushes(o output, pawns, target board.Set) output {
	us := g.us & 1
	ahead := board.Set{Lo: pawns.Lo >> 1, Hi: pawns.Hi >> 1}
	if us == shogi.White {
		ahead = board.Set{Lo: pawns.Lo << 1, Hi: pawns.Hi << 1}
	}
	target = target.And(ahead)
	plain, zone := g.aim(shogi.Pawn, target), farRanks[us][3]
	if plain.Any() {
		groups := &board.T.Forward[us].PawnGroups
		o = o.pawns(&groups[0], plain.Lo).pawns(&groups[1], plain.Lo).pawns(&groups[2], plain.Hi)
	}
	if !target.And(zone).Any() {
		return o
	}
	for w := g.aim(shogi.ProPawn, target).And(zone).Walk(); w.More(); w = w.Next() {
		o = o.one(board.T.Forward[us].PawnPush[1][w.Square()])
	}
	if g.pointless == 0 {
		for w := plain.And(zone).AndNot(farRanks[us][1]).Walk(); w.More(); w = w.Next() {
			o = o.one(board.T.Forward[us].PawnPush[0][w.Square()])
		}
	}
	return o
}

// steppers adds unpromoted one-square moves and jumps, a horse's and a dragon's too.
func (g *generator) steppers(o output, pieces, target board.Set) output {
	// This is the hottest loop, and a lane at a time it needs the fewest registers.
	squares := &g.b.Squares
	for word := pieces.Lo & board.LoOwn; word != 0; word &= word - 1 {
		sq := bits.TrailingZeros64(word) & 63
		step := &board.T.Steps[0][squares[sq]&31][sq]
		o = o.row(&rows[board.Window][step.Window(target.Lo)], lanes(&step.Base))
	}
	for word := uint32(pieces.Hi >> (board.HalfSplit - board.HiStart)); word != 0; word &= word - 1 {
		sq := bits.TrailingZeros32(word) + board.HalfSplit
		step := &board.T.Steps[0][squares[sq]&31][sq]
		o = o.row(&rows[board.Window][step.Window(target.Hi)], lanes(&step.Base))
	}
	return o
}

// checkingSteppers is steppers with a target for each piece.
func (g *generator) checkingSteppers(o output, pieces, target board.Set) output {
	b := g.b
	if !g.discovering.Any() {
		// Far from their king, only a step that opens a line or lands on one can check.
		pieces = pieces.And(b.View(g.us ^ 1).Checking.Or(b.Of(g.us, shogi.Horse)).Or(b.Of(g.us, shogi.Dragon)))
	}
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		piece := b.Squares[sq] & 31
		step := &board.T.Steps[0][piece][sq]
		o = o.row(&rows[board.Window][step.Window(g.aim(piece.Type(), target).Half(sq))], lanes(&step.Base))
	}
	return o
}

func (g *generator) promotingSteppers(o output, pieces, target board.Set) output {
	target = g.aim(shogi.Gold, target)
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		step := &board.T.Steps[1][g.b.Squares[sq]&31][sq]
		o = o.row(&rows[board.Window][step.Window(target.Half(sq))], lanes(&step.Base)+promoting)
	}
	return o
}
