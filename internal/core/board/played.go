package board

import "github.com/idaten-go/shogi"

// A Played is one move of a position's history, with what it takes to undo it.
type Played struct {
	Key      uint64     // the board key before the move
	Hand     shogi.Hand // the mover's, before the move
	Move     shogi.Move
	Piece    shogi.Piece // before the move; NoPiece for a null move
	Captured shogi.Piece
}

// Landed is the piece as it stands after the move, whose top bit is its promotion.
func (s *Played) Landed() shogi.Piece { return s.Piece | shogi.Piece(s.Move>>15*Promoted) }

// IsDrop reports whether Piece came from the hand.
func (s *Played) IsDrop() bool { return s.Move&DropFlag != 0 }
