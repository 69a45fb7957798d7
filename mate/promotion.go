package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// A pawn, bishop or rook, or a lance on the second rank, only gains moves by
// promoting. So whatever defence holds against the promotion also holds against
// the same move without it, unless the rule against pawn-drop mates had a part
// in that defence. Both searches note when it does, and only then try such a
// non-promotion.

// pawnDropBarred reports whether the rule may have kept the mover from a check.
// checks is its checks, of which a pawn drop would be the last.
func pawnDropBarred(b *board.Board, checks []shogi.Move) bool {
	us := b.Turn & 1
	if b.Hands[us]&board.PawnsInHand == 0 || len(checks) > 0 && isPawnDrop(checks[len(checks)-1]) {
		return false
	}
	return b.View(us ^ 1).Front.AndNot(b.Occupied()).And(b.PawnFiles(us)).Any()
}

// pawnDropChecks reports whether the mover's m checks by dropping a pawn. The
// rule would forbid that defence if a weaker attacker had no answer to it.
func pawnDropChecks(b *board.Board, m shogi.Move) bool {
	return isPawnDrop(m) && b.View(b.Turn^1).Front.Has(uint(m&127))
}

func isPawnDrop(m shogi.Move) bool { return m&^127 == shogi.NewDrop(shogi.Pawn, 0) }

// outranksNonPromotion reports whether m promotes where its piece could also
// stay as it is, but would gain no move by that.
func outranksNonPromotion(b *board.Board, m shogi.Move) bool {
	if !m.IsPromotion() {
		return false
	}
	ranksAhead := m.To() % 9
	if b.Turn == shogi.White {
		ranksAhead = 8 - ranksAhead
	}
	switch b.Squares[m>>board.FromShift&127].Type() {
	case shogi.Pawn:
		return ranksAhead > 0
	case shogi.Lance:
		return ranksAhead == 1
	case shogi.Bishop, shogi.Rook:
		return true
	default:
		return false
	}
}

// checkingNonPromotion is the check that the modes without All leave out in
// favour of the check m, or NoMove.
func checkingNonPromotion(pos *position.Position, m shogi.Move) shogi.Move {
	if !outranksNonPromotion(board.Of(pos), m) || !pos.GivesCheck(m&^board.PromoteFlag) {
		return shogi.NoMove
	}
	return m &^ board.PromoteFlag
}
