package oracle

import (
	"slices"
	"strings"

	"github.com/idaten-go/shogi"
)

// Moves returns, in ascending order, the moves of a mode, or nil if there are
// none. The modes are legal, legal-evasions, legal-checks, non-evasions,
// evasions, captures, quiets, capture-plus-pro, quiets-pro-minus, checks,
// quiet-checks and recaptures, each with or without the suffix "-all". Any other
// name panics.
//
// A target other than [shogi.NoSquare] keeps only the moves to that square.
// Recaptures need one, as a Position has no last move.
func (p Position) Moves(mode string, target shogi.Square) []shogi.Move {
	name, all := strings.CutSuffix(mode, "-all")
	inMode := p.modeFilter(name, target)
	return filter(p.Candidates(), func(m shogi.Move) bool {
		return (target == shogi.NoSquare || m.To() == target) && (all || !p.isOnlyInAll(m)) && inMode(m)
	})
}

// modeFilter returns the test that picks a mode's "-all" form from the candidates.
func (p Position) modeFilter(name string, target shogi.Square) func(shogi.Move) bool {
	checkers := p.Checkers()
	switch name {
	case "legal":
		return p.isSafe
	case "legal-evasions":
		return func(m shogi.Move) bool { return len(checkers) > 0 && p.isSafe(m) }
	case "legal-checks":
		return func(m shogi.Move) bool { return p.GivesCheck(m) && p.isSafe(m) }
	case "non-evasions":
		return func(shogi.Move) bool { return true }
	case "evasions":
		return func(m shogi.Move) bool { return len(checkers) > 0 && p.escapes(m, checkers) }
	case "captures":
		return p.captures
	case "quiets":
		return func(m shogi.Move) bool { return !p.captures(m) }
	case "capture-plus-pro":
		return func(m shogi.Move) bool { return p.captures(m) || p.pushesPawnToZone(m) }
	case "quiets-pro-minus":
		return func(m shogi.Move) bool { return !p.captures(m) && !p.pushesPawnToZone(m) }
	case "checks":
		return p.GivesCheck
	case "quiet-checks":
		return func(m shogi.Move) bool { return !p.captures(m) && p.GivesCheck(m) }
	case "recaptures":
		return func(m shogi.Move) bool { return !m.IsDrop() && m.To() == target }
	}
	panic("oracle: no mode " + name)
}

// escapes reports whether none of the present checkers attacks the king after m.
// Other enemies do not count, so the king may walk into their attack and a
// pinned piece may leave its line.
func (p Position) escapes(m shogi.Move, checkers []shogi.Square) bool {
	next := p.After(m)
	return !slices.ContainsFunc(next.Attackers(next.King(p.Turn), next.Turn), func(sq shogi.Square) bool {
		return slices.Contains(checkers, sq)
	})
}

func (p Position) captures(m shogi.Move) bool { return p.Squares[m.To()] != shogi.NoPiece }

func (p Position) pushesPawnToZone(m shogi.Move) bool {
	return !m.IsDrop() && p.Squares[m.From()].Type() == shogi.Pawn && inZone(p.Turn, m.To())
}

// isOnlyInAll reports whether m declines a promotion that would cost nothing.
func (p Position) isOnlyInAll(m shogi.Move) bool {
	if m.IsDrop() || m.IsPromotion() {
		return false
	}
	switch piece := p.Squares[m.From()]; piece.Type() {
	case shogi.Pawn, shogi.Bishop, shogi.Rook:
		return mayPromote(piece, m.From(), m.To())
	case shogi.Lance:
		return ranksAhead(p.Turn, m.To()) == 1
	}
	return false
}
