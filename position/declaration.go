package position

import (
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// DeclarationRule says how a player wins with a king that has entered the
// enemy's camp.
type DeclarationRule uint8

// The rules of declaration.
const (
	Points27         DeclarationRule = iota // Black needs 28 points and White 27, as in computer shogi
	Points24                                // either needs 31 points, and 24 to 30 draw, as in professional play
	Points27Handicap                        // Points27, with the pieces out of play counted for White
	Points24Handicap                        // Points24, with the pieces out of play counted for White
	TryRule                                 // a king wins by moving to the square where the enemy king starts
)

var declarationRules = [...]struct {
	name      string
	win, draw [2]int // the least points, by colour
	handicap  bool
}{
	Points27:         {"27-point", [2]int{28, 27}, [2]int{28, 27}, false},
	Points24:         {"24-point", [2]int{31, 31}, [2]int{24, 24}, false},
	Points27Handicap: {"27-point-handicap", [2]int{28, 27}, [2]int{28, 27}, true},
	Points24Handicap: {"24-point-handicap", [2]int{31, 31}, [2]int{24, 24}, true},
	TryRule:          {name: "try"},
}

const (
	piecesToDeclare = 10 // in the enemy's camp, besides the king
	majorPoints     = 5  // of a rook or a bishop; any other piece scores 1
	pointsInASet    = 54
)

// ParseDeclarationRule reads "27", "24", "27-handicap", "24-handicap" or "try",
// or what [DeclarationRule.String] returns.
func ParseDeclarationRule(s string) (DeclarationRule, error) {
	for r, rule := range declarationRules {
		if s == rule.name || s == strings.Replace(rule.name, "-point", "", 1) {
			return DeclarationRule(r), nil
		}
	}
	return 0, fmt.Errorf("invalid declaration rule %.32q: want 27, 24, 27-handicap, 24-handicap or try", s)
}

// String returns a name such as "27-point", "24-point-handicap" or "try".
func (r DeclarationRule) String() string {
	if int(r) >= len(declarationRules) {
		return fmt.Sprintf("DeclarationRule(%d)", uint8(r))
	}
	return declarationRules[r].name
}

// DeclarationResult is what a declaration brings the player who makes it.
type DeclarationResult uint8

// The results of a declaration. Each prints as the word beside it.
const (
	DeclarationLoses DeclarationResult = iota // lose
	DeclarationDraws                          // draw
	DeclarationWins                           // win
)

// String returns "lose", "draw" or "win".
func (r DeclarationResult) String() string {
	if r > DeclarationWins {
		return fmt.Sprintf("DeclarationResult(%d)", uint8(r))
	}
	return [...]string{"lose", "draw", "win"}[r]
}

// CanDeclare reports whether the mover would win by [Position.Declaration].
func (p *Position) CanDeclare(rule DeclarationRule) bool {
	return p.Declaration(rule) == DeclarationWins
}

// Declaration is what would come of the mover's declaring now. Its king must be
// in the enemy's three ranks and not in check, with at least ten other pieces of
// its side there, and it must have the [Position.DeclarationPoints] that the
// rule asks for. Any other declaration loses, as does one under an unknown rule.
//
// Under [TryRule] the mover wins if its king can legally move to the square
// where the enemy king starts.
func (p *Position) Declaration(rule DeclarationRule) DeclarationResult {
	us := p.Turn()
	king, camp := p.King(us), bitboard.PromotionZone(us)
	switch {
	case !camp.Has(king) || int(rule) >= len(declarationRules):
		return DeclarationLoses
	case rule == TryRule:
		if p.IsLegal(shogi.NewMove(king, shogi.NewSquare(4, 8*int(us)))) { // 5a for Black, 5i for White
			return DeclarationWins
		}
		return DeclarationLoses
	case p.Side(us).And(camp).Count()-1 < piecesToDeclare || p.InCheck():
		return DeclarationLoses
	}
	switch points := p.DeclarationPoints(rule); {
	case points >= declarationRules[rule].win[us]:
		return DeclarationWins
	case points >= declarationRules[rule].draw[us]:
		return DeclarationDraws
	}
	return DeclarationLoses
}

// DeclarationPoints counts the mover's hand and its pieces in the enemy's three
// ranks, wherever its king is: 5 for a rook or a bishop, promoted or not, and 1
// for any other piece but the king. Under a handicap rule, White also scores the
// pieces of a set that are neither on the board nor in a hand.
func (p *Position) DeclarationPoints(rule DeclarationRule) int {
	us := p.Turn()
	points := p.pointsOn(p.Side(us).And(bitboard.PromotionZone(us))) + pointsIn(p.Hand(us))
	if us == shogi.White && int(rule) < len(declarationRules) && declarationRules[rule].handicap {
		points += pointsInASet - p.pointsOn(p.Occupied()) - pointsIn(p.Hand(shogi.Black)) - pointsIn(p.Hand(shogi.White))
	}
	return points
}

func (p *Position) pointsOn(squares bitboard.Bitboard) (points int) {
	for sq := range squares.Squares() {
		points += pointsOf(p.Piece(sq).BaseType())
	}
	return points
}

func pointsIn(hand shogi.Hand) (points int) {
	for _, t := range handOrder {
		points += hand.Held(t) * pointsOf(t)
	}
	return points
}

func pointsOf(base shogi.PieceType) int {
	switch base {
	case shogi.King:
		return 0
	case shogi.Bishop, shogi.Rook:
		return majorPoints
	}
	return 1
}
