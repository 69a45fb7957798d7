package oracle

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// board is the squares of a position. Its methods take a pointer, so that the
// innermost loops copy nothing.
type board [shogi.NumSquares]shogi.Piece

// Attacks reports whether a piece stands on from and attacks to, whatever
// stands there.
func (p Position) Attacks(from, to shogi.Square) bool {
	return (*board)(&p.Squares).attacks(from, to)
}

func (b *board) attacks(from, to shogi.Square) bool {
	piece := b[from]
	if piece == shogi.NoPiece || from == to {
		return false
	}
	files, ranks := to.File()-from.File(), to.Rank()-from.Rank()
	forward := ranks
	if piece.Color() == shogi.Black {
		forward = -ranks
	}
	if steps(piece.Type(), abs(files), forward) {
		return true
	}
	if !slides(piece.Type(), abs(files), forward) {
		return false
	}
	for i := 1; i < max(abs(files), abs(ranks)); i++ {
		if b[shogi.NewSquare(from.File()+i*sign(files), from.Rank()+i*sign(ranks))] != shogi.NoPiece {
			return false
		}
	}
	return true
}

// steps reports whether t goes that far sideways and forward in one step or jump.
func steps(t shogi.PieceType, sideways, forward int) bool {
	adjacent := sideways <= 1 && abs(forward) <= 1
	switch t {
	case shogi.Pawn:
		return sideways == 0 && forward == 1
	case shogi.Knight:
		return sideways == 1 && forward == 2
	case shogi.Silver:
		return adjacent && (forward == 1 || forward == -1 && sideways == 1)
	case shogi.Gold, shogi.ProPawn, shogi.ProLance, shogi.ProKnight, shogi.ProSilver:
		return adjacent && (forward >= 0 || sideways == 0)
	case shogi.King, shogi.Horse, shogi.Dragon:
		return adjacent
	}
	return false
}

// slides reports whether t slides that far sideways and forward on an empty board.
func slides(t shogi.PieceType, sideways, forward int) bool {
	switch t {
	case shogi.Lance:
		return sideways == 0 && forward > 0
	case shogi.Bishop, shogi.Horse:
		return sideways == abs(forward)
	case shogi.Rook, shogi.Dragon:
		return sideways == 0 || forward == 0
	}
	return false
}

// holds reports whether one of c's pieces stands on sq.
func (b *board) holds(c shogi.Color, sq shogi.Square) bool {
	return b[sq] != shogi.NoPiece && b[sq].Color() == c
}

// Attackers returns, in ascending order, the squares of the pieces of one
// colour that attack sq. Nothing attacks [shogi.NoSquare].
func (p Position) Attackers(sq shogi.Square, by shogi.Color) []shogi.Square {
	if sq == shogi.NoSquare {
		return nil
	}
	b := (*board)(&p.Squares)
	var attackers []shogi.Square
	for from := range shogi.Square(shogi.NumSquares) {
		if b.holds(by, from) && b.attacks(from, sq) {
			attackers = append(attackers, from)
		}
	}
	return attackers
}

// Checkers returns the attackers of the mover's king.
func (p Position) Checkers() []shogi.Square {
	return p.Attackers(p.King(p.Turn), p.Turn.Opponent())
}

// InCheck reports whether c has a king and any enemy piece, the other king
// included, attacks it.
func (p Position) InCheck(c shogi.Color) bool {
	king := p.King(c)
	if king == shogi.NoSquare {
		return false
	}
	b := (*board)(&p.Squares)
	for from := range shogi.Square(shogi.NumSquares) {
		if b.holds(c.Opponent(), from) && b.attacks(from, king) {
			return true
		}
	}
	return false
}

// Blockers returns, in ascending order, the pieces of either colour that alone
// shield c's king from an enemy slider: lifting one gives the king a new attacker.
func (p Position) Blockers(c shogi.Color) []shogi.Square {
	king := p.King(c)
	before := p.Attackers(king, c.Opponent())
	isNew := func(attacker shogi.Square) bool { return !slices.Contains(before, attacker) }
	var blockers []shogi.Square
	for sq := range shogi.Square(shogi.NumSquares) {
		if p.Squares[sq] == shogi.NoPiece {
			continue
		}
		lifted := p
		lifted.Squares[sq] = shogi.NoPiece
		if slices.ContainsFunc(lifted.Attackers(king, c.Opponent()), isNew) {
			blockers = append(blockers, sq)
		}
	}
	return blockers
}

// Pinned returns c's own pieces among the blockers of c's king.
func (p Position) Pinned(c shogi.Color) []shogi.Square {
	return filter(p.Blockers(c), func(sq shogi.Square) bool { return p.Squares[sq].Color() == c })
}

// filter returns the items that pass, and nil if none does.
func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return max(-1, min(n, 1)) }
