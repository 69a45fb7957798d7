package board

import "github.com/idaten-go/shogi"

// Survey is the checks and pins around both kings.
type Survey struct {
	// Checks has, for each square, a bit for each piece of the mover's that would
	// attack the enemy king from there. A king gives no check.
	Checks [128]uint32
	// Safety is of the mover's king. Its CheckDanger may be left out.
	Safety Safety
	// Discoverers is the [Safety.Blockers] of the enemy king.
	Discoverers Set
}

func surveyGeneric(b *Board, s *Survey) {
	us, them, occupied := b.Turn&1, b.Turn&1^1, b.Occupied()
	b.KingSafety(us, occupied, &s.Safety)
	if b.Kings[them] == 0 {
		return
	}
	s.Discoverers = b.Blockers(them, occupied)
	king := uint(b.King(them))
	knights := T.StepAttacks[king+1][shogi.NewPiece(them, shogi.Knight)]
	for w := BishopAttacks(king, occupied).Or(RookAttacks(king, occupied)).Or(knights).Walk(); w.More(); w = w.Next() {
		s.Checks[w.Square()] = T.Checks[them][king][w.Square()]
	}
}

func fillChecks() {
	for them := range shogi.Color(2) {
		for king := range uint(shogi.NumSquares) {
			for t := shogi.Pawn; t <= shogi.Dragon; t++ {
				if t == shogi.King {
					continue
				}
				// A piece attacks the king from where its enemy twin there would attack it.
				for w := Attacks(shogi.NewPiece(them, t), king, Set{}).Walk(); w.More(); w = w.Next() {
					T.Checks[them][king][w.Square()] |= 1 << shogi.NewPiece(them^1, t)
				}
			}
		}
	}
}
