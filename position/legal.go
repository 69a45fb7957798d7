package position

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// IllegalMoveError is what [Position.Play] returns.
type IllegalMoveError struct {
	Move shogi.Move
	// Reason names the rule that the move breaks, for people to read.
	Reason string
}

func (e *IllegalMoveError) Error() string { return fmt.Sprintf("%v is illegal: %s", e.Move, e.Reason) }

// Play makes m if it is legal. Otherwise it changes nothing and returns an
// [*IllegalMoveError].
func (p *Position) Play(m shogi.Move) error {
	reason := p.flaw(m)
	if reason == "" && p.board.Exposes(m) {
		reason = "it leaves the king in check"
	}
	if reason != "" {
		return &IllegalMoveError{m, reason}
	}
	p.Do(m)
	return nil
}

// IsLegal reports whether m, which may be any value, is among the LegalAll moves.
func (p *Position) IsLegal(m shogi.Move) bool { return p.flaw(m) == "" && !p.board.Exposes(m) }

// IsPseudoLegal reports whether m, which may be any value, is a candidate: a
// move that is legal apart from the safety of the mover's king.
func (p *Position) IsPseudoLegal(m shogi.Move) bool { return p.flaw(m) == "" }

// flaw is why m is not a candidate, or "" if it is one.
func (p *Position) flaw(m shogi.Move) string {
	switch {
	case !m.IsValid():
		return "it is not a move of a piece"
	case m.IsDrop():
		return dropFlaw(&p.board, m.DropType(), uint(m.To()))
	default:
		return boardFlaw(&p.board, uint(m.From()), uint(m.To()), m.IsPromotion())
	}
}

const deadPiece = "the piece could never move again"

// isFar reports whether sq is in the last n ranks for c.
func isFar(c shogi.Color, n int, sq uint) bool { return board.FarRanks(c, n)>>(sq%9)&1 != 0 }

func dropFlaw(b *board.Board, t shogi.PieceType, to uint) string {
	us := b.Turn & 1
	switch {
	case b.Hands[us]&board.HandMask[t&7] == 0:
		return "the piece is not in hand"
	case b.Squares[to] != shogi.NoPiece:
		return "the square is occupied"
	case isFar(us, board.DeadRanks[t], to):
		return deadPiece
	case t != shogi.Pawn:
		return ""
	case !b.PawnFiles(us).Has(to):
		return "two pawns on a file"
	case b.View(us^1).Front.Has(to) && b.PawnDropMates():
		return "pawn-drop mate"
	default:
		return ""
	}
}

func boardFlaw(b *board.Board, from, to uint, promotes bool) string {
	us, piece, captured := b.Turn, b.Squares[from], b.Squares[to]
	switch {
	case piece == shogi.NoPiece || piece.Color() != us:
		return "the mover has no piece on the origin"
	case captured != shogi.NoPiece && captured.Color() == us:
		return "the mover's own piece is on the destination"
	case captured.Type() == shogi.King:
		return "a king cannot be captured"
	case promotes && !piece.Type().CanPromote():
		return "the piece cannot promote"
	case !board.Attacks(piece, from, b.Occupied()).Has(to):
		return "the piece cannot get there"
	case promotes && !isFar(us, 3, from) && !isFar(us, 3, to):
		return "promotion outside the promotion zone"
	case !promotes && isFar(us, board.DeadRanks[piece.Type()], to):
		return deadPiece
	default:
		return ""
	}
}
