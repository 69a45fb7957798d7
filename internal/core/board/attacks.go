package board

import "github.com/idaten-go/shogi"

// Reach is the bits of the line that its slider attacks. For a diagonal, some may
// be off the board. blockers is the occupied squares: their [Set.Half] for a file,
// and their [Set.Inner] for any other line.
func (l *Line) Reach(blockers uint64) uint64 {
	return uint64(T.Reach[l.Place+l.Blockers.From(blockers, InnerBits)])
}

// Across gathers the nine bits of a rank or a diagonal, which crosses both words of s.
func (l *Line) Across(s Set) uint64 {
	return l.Lo.From(s.Lo, LoFiles) | l.Hi.From(s.Hi, RowBits-LoFiles)<<LoFiles
}

// lineAttacks turns a slider's reach back into squares: span has the files or ranks
// of its bits, and they cross the line in the squares attacked.
func lineAttacks(kind int, sq uint, blockers uint64, span *[RowPatterns]Set) Set {
	return span[T.Lines[0][kind][sq].Reach(blockers)&RowMask].And(T.LineSquares[sq][kind])
}

// BishopAttacks is a bishop's attacks from sq.
func BishopAttacks(sq uint, occupied Set) Set {
	inner := occupied.Inner()
	return lineAttacks(FallingLine, sq, inner, &T.Span[SpanOfFiles]).Or(lineAttacks(RisingLine, sq, inner, &T.Span[SpanOfFiles]))
}

// RookAttacks is a rook's attacks from sq.
func RookAttacks(sq uint, occupied Set) Set {
	return lineAttacks(FileLine, sq, occupied.Half(sq), &T.Span[SpanOfRanks]).Or(lineAttacks(RankLine, sq, occupied.Inner(), &T.Span[SpanOfFiles]))
}

// Attacks is the attacks of a piece on sq.
func Attacks(piece shogi.Piece, sq uint, occupied Set) Set {
	steps := T.StepAttacks[sq+1][piece&31]
	switch piece.Type() {
	case shogi.Lance:
		return RookAttacks(sq, occupied).And(T.Kings[piece.Color()&1][sq+1].Ahead)
	case shogi.Bishop, shogi.Horse:
		return steps.Or(BishopAttacks(sq, occupied))
	case shogi.Rook, shogi.Dragon:
		return steps.Or(RookAttacks(sq, occupied))
	default:
		return steps
	}
}

// ReverseSteps is, by type, where c's pieces attack a square from by a step or a
// jump: the squares that the other colour's same piece would attack from there.
// king is that square plus one, as in [Board.Kings].
func ReverseSteps(c shogi.Color, king uint) *[16]Set {
	return (*[16]Set)(T.StepAttacks[king][(c&1^1)<<4:])
}

// CheckSquares fills squares with where each type of the mover's would attack
// the enemy king. A king gives no check.
func (b *Board) CheckSquares(occupied Set, squares *[16]Set) {
	them := b.Turn&1 ^ 1
	*squares = *ReverseSteps(b.Turn, uint(b.Kings[them]))
	if b.Kings[them] == 0 {
		return
	}
	king := uint(b.King(them))
	diagonals, straights := BishopAttacks(king, occupied), RookAttacks(king, occupied)
	squares[shogi.King] = Set{}
	squares[shogi.Lance] = straights.And(b.View(them).Ahead)
	squares[shogi.Bishop], squares[shogi.Horse] = diagonals, diagonals.Or(squares[shogi.Horse])
	squares[shogi.Rook], squares[shogi.Dragon] = straights, straights.Or(squares[shogi.Dragon])
}
