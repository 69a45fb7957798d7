package position

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// DeclarationRule says how many points a player needs to declare a win with an
// entered king.
type DeclarationRule uint8

// The rules of declaration.
const (
	Points27 DeclarationRule = iota // Black needs 28 points and White 27, as in computer shogi
	Points24                        // either needs 31 points, as in professional play
)

var pointsToDeclare = [...][2]int{Points27: {28, 27}, Points24: {31, 31}}

const (
	piecesToDeclare = 10 // in the enemy's camp, besides the king
	majorPoints     = 5  // any other piece scores 1
)

// String returns "27-point" or "24-point".
func (r DeclarationRule) String() string {
	switch r {
	case Points27:
		return "27-point"
	case Points24:
		return "24-point"
	}
	return fmt.Sprintf("DeclarationRule(%d)", uint8(r))
}

// CanDeclare reports whether the mover may declare a win. Its king must be in
// the enemy's three ranks and not in check, with at least ten other pieces of
// its side there. Those pieces and the hand must have the points that the rule
// asks for, at 5 for a rook or a bishop, promoted or not, and 1 for any other.
// Under an unknown rule nobody may declare.
func (p *Position) CanDeclare(rule DeclarationRule) bool {
	us := p.Turn()
	camp := bitboard.PromotionZone(us)
	if !camp.Has(p.King(us)) || int(rule) >= len(pointsToDeclare) {
		return false
	}
	entered := p.Side(us).And(camp)
	entered.Clear(p.King(us))
	if entered.Count() < piecesToDeclare || p.InCheck() {
		return false
	}
	points := 0
	for sq := range entered.Squares() {
		points += declarationPoints(p.Piece(sq).BaseType())
	}
	for _, t := range handOrder {
		n, _ := p.Hand(us).Count(t) // a hand holds every type of handOrder
		points += n * declarationPoints(t)
	}
	return points >= pointsToDeclare[rule][us]
}

func declarationPoints(base shogi.PieceType) int {
	if base == shogi.Bishop || base == shogi.Rook {
		return majorPoints
	}
	return 1
}
