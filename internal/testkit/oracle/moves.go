package oracle

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// Candidates returns, in ascending order, every move that the rules allow when
// the safety of the mover's king is ignored.
func (p Position) Candidates() []shogi.Move {
	moves := append(p.boardMoves(), p.drops()...)
	slices.Sort(moves)
	return moves
}

func (p Position) boardMoves() []shogi.Move {
	b, us := (*board)(&p.Squares), p.Turn
	var moves []shogi.Move
	for from := range shogi.Square(shogi.NumSquares) {
		if !b.holds(us, from) {
			continue
		}
		for to := range shogi.Square(shogi.NumSquares) {
			if b.holds(us, to) || !b.attacks(from, to) {
				continue
			}
			if !isDead(b[from], to) {
				moves = append(moves, shogi.NewMove(from, to))
			}
			if mayPromote(b[from], from, to) {
				moves = append(moves, shogi.NewPromotion(from, to))
			}
		}
	}
	return moves
}

func (p Position) drops() []shogi.Move {
	b := (*board)(&p.Squares)
	var moves []shogi.Move
	for _, t := range handOrder {
		if p.Hands[p.Turn].Held(t) == 0 {
			continue
		}
		for to := range shogi.Square(shogi.NumSquares) {
			if b.accepts(shogi.NewPiece(p.Turn, t), to) && (t != shogi.Pawn || !p.pawnDropMates(to)) {
				moves = append(moves, shogi.NewDrop(t, to))
			}
		}
	}
	return moves
}

// accepts reports whether sq is empty and piece would be neither dead there nor
// a second pawn on the file.
func (b *board) accepts(piece shogi.Piece, sq shogi.Square) bool {
	if b[sq] != shogi.NoPiece || isDead(piece, sq) {
		return false
	}
	if piece.Type() == shogi.Pawn {
		for rank := range 9 {
			if b[shogi.NewSquare(sq.File(), rank)] == piece {
				return false
			}
		}
	}
	return true
}

// pawnDropMates reports whether a pawn dropped on to checks and leaves no reply.
// It makes no difference whether the drop leaves the mover's own king attacked.
func (p Position) pawnDropMates(to shogi.Square) bool {
	next := p.After(shogi.NewDrop(shogi.Pawn, to))
	king := next.King(next.Turn)
	if king == shogi.NoSquare || !next.Attacks(to, king) {
		return false
	}
	// No drop answers a pawn's check, and taking the other king is no answer either.
	return !slices.ContainsFunc(next.boardMoves(), func(m shogi.Move) bool {
		return next.Squares[m.To()].Type() != shogi.King && next.isSafe(m)
	})
}

// ranksAhead returns the number of ranks between sq and the edge that c plays towards.
func ranksAhead(c shogi.Color, sq shogi.Square) int {
	if c == shogi.Black {
		return sq.Rank()
	}
	return 8 - sq.Rank()
}

func inZone(c shogi.Color, sq shogi.Square) bool { return ranksAhead(c, sq) < 3 }

func mayPromote(piece shogi.Piece, from, to shogi.Square) bool {
	return piece.Type().CanPromote() && (inZone(piece.Color(), from) || inZone(piece.Color(), to))
}

// isDead reports whether piece could never move again from sq.
func isDead(piece shogi.Piece, sq shogi.Square) bool {
	switch piece.Type() {
	case shogi.Pawn, shogi.Lance:
		return ranksAhead(piece.Color(), sq) < 1
	case shogi.Knight:
		return ranksAhead(piece.Color(), sq) < 2
	}
	return false
}

// isSafe reports whether the candidate m leaves the mover's king unattacked.
func (p Position) isSafe(m shogi.Move) bool { return !p.After(m).InCheck(p.Turn) }

// GivesCheck reports whether, after the candidate m, a piece other than the
// mover's king attacks the enemy king.
func (p Position) GivesCheck(m shogi.Move) bool {
	next := p.After(m)
	return slices.ContainsFunc(next.Checkers(), func(sq shogi.Square) bool {
		return next.Squares[sq].Type() != shogi.King
	})
}

// MatesInOne returns, in ascending order, every legal check that leaves no legal reply.
func (p Position) MatesInOne() []shogi.Move {
	return filter(p.Moves("legal-checks-all", shogi.NoSquare), func(m shogi.Move) bool {
		next := p.After(m)
		return !slices.ContainsFunc(next.Candidates(), next.isSafe)
	})
}

// Perft returns the number of sequences of depth legal moves.
func (p Position) Perft(depth int) uint64 {
	if depth == 0 {
		return 1
	}
	var nodes uint64
	for _, m := range p.Moves("legal-all", shogi.NoSquare) {
		nodes += p.After(m).Perft(depth - 1)
	}
	return nodes
}
