package movegen

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// movesOf adds the moves of movers, which holds no king.
func (g *generator) movesOf(movers, target, pawnTarget board.Set) {
	sets := (*[16]board.Set)(g.b.Sets[g.us&1<<4:])
	g.pawnPushes(sets[shogi.Pawn].And(movers), pawnTarget)
	g.steppers(movers.AndNot(sets[shogi.Pawn].Or(sets[shogi.Lance]).Or(sets[shogi.Bishop]).Or(sets[shogi.Rook])), target)
	// Only a silver on the last four ranks, or a knight on the last five, can promote.
	g.promotingSteppers(sets[shogi.Silver].And(silverPromotes[g.us&1]).Or(sets[shogi.Knight].And(knightPromotes[g.us&1])).And(movers), target)
	if lances := sets[shogi.Lance].And(movers); lances.Any() {
		g.lances(lances, target)
	}
	for _, t := range [...]shogi.PieceType{shogi.Bishop, shogi.Rook, shogi.Horse, shogi.Dragon} {
		if sliders := sets[t&15].And(movers); sliders.Any() {
			g.sliders(t, sliders, target)
		}
	}
}

var (
	silverPromotes = [2]board.Set{board.Ranks(board.FarRanks(shogi.Black, 4)), board.Ranks(board.FarRanks(shogi.White, 4))}
	knightPromotes = [2]board.Set{board.Ranks(board.FarRanks(shogi.Black, 5)), board.Ranks(board.FarRanks(shogi.White, 5))}
)

func (g *generator) pawnPushes(pawns, target board.Set) {
	us := g.us & 1
	ahead := board.Set{Lo: pawns.Lo >> 1, Hi: pawns.Hi >> 1}
	if us == shogi.White {
		ahead = board.Set{Lo: pawns.Lo << 1, Hi: pawns.Hi << 1}
	}
	target = target.And(ahead)
	plain, zone := g.aim(shogi.Pawn, target), farRanks[us][3]
	if plain.Any() {
		groups := &board.T.PawnGroups[us]
		g.row(&pawnRows[groups[0].Hash(plain.Lo)], lanes(&groups[0].Base))
		g.row(&pawnRows[groups[1].Hash(plain.Lo)], lanes(&groups[1].Base))
		g.row(&pawnRows[groups[2].Hash(plain.Hi)], lanes(&groups[2].Base))
	}
	if !target.And(zone).Any() {
		return
	}
	for w := g.aim(shogi.ProPawn, target).And(zone).Walk(); w.More(); w = w.Next() {
		g.one(board.T.PawnPush[us][1][w.Square()])
	}
	if g.pointless == 0 {
		for w := plain.And(zone).AndNot(farRanks[us][1]).Walk(); w.More(); w = w.Next() {
			g.one(board.T.PawnPush[us][0][w.Square()])
		}
	}
}

// steppers adds unpromoted one-square moves and jumps, a horse's and a dragon's too.
func (g *generator) steppers(pieces, target board.Set) {
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		piece := g.b.Squares[sq&127] & 31
		step := &board.T.Steps[0][sq][piece]
		g.row(&rows[board.Window][step.Window(g.aim(piece.Type(), target).Lane(sq))], lanes(&step.Base))
	}
}

func (g *generator) promotingSteppers(pieces, target board.Set) {
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		piece := g.b.Squares[sq&127] & 31
		step := &board.T.Steps[1][sq][piece]
		g.row(&rows[board.Window][step.Window(g.aim(shogi.Gold, target).Lane(sq))], lanes(&step.Base)+promoting)
	}
}

func (g *generator) lances(pieces, target board.Set) {
	plain, promoted := g.aim(shogi.Lance, target), g.aim(shogi.ProLance, target)
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		g.file(&board.T.Lines[g.us&1][board.LanceLine][sq], sq, plain, promoted, true)
	}
}

// sliders adds the slides of bishops, horses, rooks or dragons.
func (g *generator) sliders(t shogi.PieceType, pieces, target board.Set) {
	lines, inner := &board.T.Lines[g.us&1], g.occupied.Inner()
	plain, promoted, promotes := g.aim(t, target), g.aim(t|board.Promoted, target), t&board.Promoted == 0
	for w := pieces.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		kind, last := board.FallingLine, board.RisingLine
		if t&^board.Promoted == shogi.Rook {
			g.file(&lines[board.FileLine][sq], sq, plain, promoted, promotes)
			kind, last = board.RankLine, board.RankLine
		}
		for ; kind <= last; kind++ {
			line, shape := &lines[kind][sq], &rows[board.LineShapes[kind]]
			reach := line.Reach(inner)
			bits := reach & line.Across(plain) & line.Plain
			if promotes && reach&line.Promoting != 0 {
				g.row(&shape[reach&line.Promoting&line.Across(promoted)&511], lanes(&line.Base)+promoting)
				bits &^= line.Pointless & g.pointless
			}
			g.row(&shape[bits&511], lanes(&line.Base))
		}
	}
}

// file adds the moves along a file, which lies in one lane.
func (g *generator) file(line *board.Line, sq uint, plain, promoted board.Set, promotes bool) {
	reach := line.Reach(g.occupied.Lane(sq))
	bits := reach & line.Lo.From(plain.Lane(sq), 9) & line.Plain
	if promotes && reach&line.Promoting != 0 {
		g.row(&rows[board.File][reach&line.Promoting&line.Lo.From(promoted.Lane(sq), 9)], lanes(&line.Base)+promoting)
		bits &^= line.Pointless & g.pointless
	}
	g.row(&rows[board.File][bits], lanes(&line.Base))
}
