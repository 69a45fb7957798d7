package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// findDiscoverers finds the pieces that alone keep our sliders off their king.
func (k *kernel) findDiscoverers(view place) {
	k.stage("findDiscoverers")
	k.assign(k.discoverers, nowhere)
	k.eachSquare(
		func(h half) isa.Value { return k.slidersIn(k.us, h, view, "Pinning") },
		func(slider square) { k.addBlocker(k.discoverers, view, slider) })
}

// checksBy is where a piece of ours of type t would attack their king.
func (k *kernel) checksBy(t shogi.PieceType) place { return placeOf[setsByType](k.scratch).at(int(t)) }

// checkSquares fills checksBy. A piece attacks their king from where their own
// piece of that type, standing on the king's square, would attack it.
func (k *kernel) checkSquares(view place) {
	k.stage("checkSquares")
	king := square{bit: k.Load(view.field("Square").Mem)}
	steps := placeOf[setsByType](k.index(k.tables.field("StepAttacks"), 1, king.bit).Mem)
	steps = steps.from(k.Add(steps.Base, k.Sub(k.themPointer, k.Arg("b"))))
	setsInVector := shogi.PieceType(2 * k.MaxLanes() / sizeOf[board.Set]())
	for _, types := range [][2]shogi.PieceType{{shogi.Pawn, shogi.Silver}, {shogi.Gold, shogi.ProSilver}} {
		for t := types[0]; t <= types[1]; t += setsInVector {
			k.StoreLanes(k.checksBy(t).Mem, k.LoadLanes(steps.at(int(t)).Mem, k.MaxLanes()))
		}
	}

	attacks := k.kingLines(view, king)
	slide := func(t shogi.PieceType, squares isa.Vec) {
		k.StoreLanes(k.checksBy(t).Mem, squares)
		k.StoreLanes(k.checksBy(t.Promote()).Mem, k.OrWords(squares, steps.at(int(t.Promote())).Mem))
	}
	file := attacks(board.FileLine)
	k.StoreLanes(k.checksBy(shogi.Lance).Mem, k.AndWords(file, view.field("Ahead").Mem))
	slide(shogi.Rook, k.OrWords(file, attacks(board.RankLine)))
	slide(shogi.Bishop, k.OrWords(attacks(board.FallingLine), attacks(board.RisingLine)))
}

// kingLines gives, as a vector, what a slider on the square of a view's king
// attacks along each kind of line.
func (k *kernel) kingLines(view place, king square) func(kind int) isa.Vec {
	inner, lines := k.inner(), k.tables.field("Lines").at(0)
	base, squares := k.bySquare(lines.at(0), king).Base, k.bySquare(k.tables.field("LineSquares"), king)
	return func(kind int) isa.Vec {
		span, blockers := k.tables.field("Span").at(board.SpanOfFiles), isa.Value(inner)
		if kind == board.FileLine {
			span, blockers = k.tables.field("Span").at(board.SpanOfRanks), k.kingHalf(view, k.occupied)
		}
		reach := k.reach(lines.at(kind, 0).from(base), blockers)
		return k.AndWords(k.LoadLanes(k.index(span, 0, reach).Mem, 8), squares.at(kind).Mem)
	}
}

// aim narrows a word of target, if only checks are wanted, to where a piece
// that lands as type t gives one.
func (k *kernel) aim(t shogi.PieceType, target set) func(half) isa.Value {
	if k.variant != checks {
		return target.word
	}
	return func(h half) isa.Value { return k.And(k.Or(k.checksBy(t).word(h), k.discovering[h]), target[h]) }
}
