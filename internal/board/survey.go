package board

import "github.com/idaten-go/shogi"

// Survey is the checks and pins around both kings.
type Survey struct {
	// Safety is of the mover's king.
	Safety Safety
	// Discoverers is the [Safety.Blockers] of the enemy king.
	Discoverers Set
	// CheckSquares is, for each piece of the mover's, where it would attack the
	// enemy king. A king gives no check.
	CheckSquares [32]Set
}

func surveyGeneric(b *Board, s *Survey) {
	us, occupied := b.Turn&1, b.Occupied()
	b.KingSafety(us, occupied, &s.Safety)
	s.Discoverers = b.Blockers(us^1, occupied)
	b.CheckSquares(occupied, (*[16]Set)(s.CheckSquares[shogi.Piece(us<<4):]))
}
