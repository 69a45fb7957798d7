package movegen

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// movesOf adds the moves of one pass. movers holds no king.
func (g *generator) movesOf(o output, movers, target, pawnTarget board.Set) output {
	sets := g.ours()
	o = g.pawnPushes(o, sets[shogi.Pawn].And(movers), pawnTarget)
	steppers := movers.AndNot(sets[shogi.Pawn].Or(sets[shogi.Lance]).Or(sets[shogi.Bishop]).Or(sets[shogi.Rook]))
	lances := sets[shogi.Lance].And(movers)
	if g.request&(board.Quiets|board.Checks|board.InCheck) != board.Quiets { // most pieces have no such move
		steppers = steppers.And(g.findSteppers(target))
		if !g.lanceSees(lances, g.aim(shogi.Lance, target).Or(g.aim(shogi.ProLance, target))) {
			lances = board.Set{}
		}
	}
	if g.checks == nil {
		o = g.steppers(o, steppers, target)
	} else {
		o = g.checkingSteppers(o, steppers, target)
	}
	// A silver enters the zone from one rank before it, and a knight from two.
	nearZone := sets[shogi.Silver].And(g.far(board.ZoneRanks + 1)).Or(sets[shogi.Knight].And(g.far(board.ZoneRanks + 2)))
	if pieces := nearZone.And(steppers); pieces.Any() {
		o = g.promotingSteppers(o, pieces, target)
	}
	if lances.Any() {
		o = g.lances(o, lances, target)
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

// pawnPushes adds the pushes outside the promotion zone by rows, and then the
// few into it one by one.
func (g *generator) pawnPushes(o output, pawns, target board.Set) output {
	us := g.us & 1
	ahead := board.Set{Lo: pawns.Lo >> 1, Hi: pawns.Hi >> 1}
	if us == shogi.White {
		ahead = board.Set{Lo: pawns.Lo << 1, Hi: pawns.Hi << 1}
	}
	target = target.And(ahead)
	plain, zone := g.aim(shogi.Pawn, target), g.far(board.ZoneRanks)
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
		for w := plain.And(board.T.Forward[us].ZoneBeforeLast).Walk(); w.More(); w = w.Next() {
			o = o.one(board.T.Forward[us].PawnPush[0][w.Square()])
		}
	}
	return o
}

// findSteppers is the squares from which a step or a jump may have a move, where few do.
func (g *generator) findSteppers(target board.Set) board.Set {
	if g.checks != nil {
		return g.nearTheirKing()
	}
	knights := g.ours()[shogi.Knight]
	near := board.Set{Lo: stepOrigins(target.Lo, knights.Lo) & board.LoOwn, Hi: stepOrigins(target.Hi, knights.Hi) & board.HiOwn}
	return near.WithCopies()
}

// stepOrigins has every square from which a step, or a jump by one of knights,
// ends in word, and a few more where a shift wraps into the next file.
func stepOrigins(word, knights uint64) uint64 {
	const nextFile = 9
	column, twoRanksOff := word|word<<1|word>>1, word<<2|word>>2
	return column | column<<nextFile | column>>nextFile | knights&(twoRanksOff<<nextFile|twoRanksOff>>nextFile)
}

// steppers adds unpromoted one-square moves and jumps, a horse's and a dragon's too.
func (g *generator) steppers(o output, pieces, target board.Set) output {
	// This is the hottest loop, and a half at a time it needs the fewest registers.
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

// promotingSteppers adds the promotions of silvers and knights.
func (g *generator) promotingSteppers(o output, pieces, target board.Set) output {
	target = g.aim(shogi.Gold, target)
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		step := &board.T.Steps[1][g.b.Squares[sq]&31][sq]
		o = o.row(&rows[board.Window][step.Window(target.Half(sq))], lanes(&step.Base)+promoting)
	}
	return o
}
