package position

import (
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
)

// Handicap names the pieces that White, the stronger player, starts without.
// Left and right are as White sees them.
type Handicap uint8

// The standard handicaps.
const (
	NoHandicap               Handicap = iota // hirate, the even game
	HandicapLance                            // the left lance, on 1a
	HandicapRightLance                       // the right lance, on 9a
	HandicapBishop                           // the bishop
	HandicapRook                             // the rook
	HandicapRookLance                        // the rook and the left lance
	HandicapTwoPieces                        // the rook and the bishop
	HandicapFourPieces                       // those and both lances
	HandicapSixPieces                        // those and both knights
	HandicapEightPieces                      // those and both silvers
	HandicapTenPieces                        // those and both golds
	HandicapThreePieces                      // the rook, the bishop and the left lance
	HandicapFivePieces                       // four pieces and the right knight, on 8a
	HandicapLeftFivePieces                   // four pieces and the left knight, on 2a
	HandicapLeftSevenPieces                  // six pieces and the left silver, on 3a
	HandicapRightSevenPieces                 // six pieces and the right silver, on 7a
)

var handicaps = [...]struct{ name, vacated string }{
	NoHandicap:          {"none", ""},
	HandicapLance:       {"lance", "1a"},
	HandicapRightLance:  {"right-lance", "9a"},
	HandicapBishop:      {"bishop", "2b"},
	HandicapRook:        {"rook", "8b"},
	HandicapRookLance:   {"rook-lance", "8b 1a"},
	HandicapTwoPieces:   {"two-pieces", "8b 2b"},
	HandicapFourPieces:  {"four-pieces", "8b 2b 1a 9a"},
	HandicapSixPieces:   {"six-pieces", "8b 2b 1a 9a 2a 8a"},
	HandicapEightPieces: {"eight-pieces", "8b 2b 1a 9a 2a 8a 3a 7a"},
	HandicapTenPieces:   {"ten-pieces", "8b 2b 1a 9a 2a 8a 3a 7a 4a 6a"},

	HandicapThreePieces:      {"three-pieces", "8b 2b 1a"},
	HandicapFivePieces:       {"five-pieces", "8b 2b 1a 9a 8a"},
	HandicapLeftFivePieces:   {"left-five-pieces", "8b 2b 1a 9a 2a"},
	HandicapLeftSevenPieces:  {"left-seven-pieces", "8b 2b 1a 9a 2a 8a 3a"},
	HandicapRightSevenPieces: {"right-seven-pieces", "8b 2b 1a 9a 2a 8a 7a"},
}

// String returns a name such as "rook-lance" or "two-pieces".
func (h Handicap) String() string {
	if int(h) >= len(handicaps) {
		return fmt.Sprintf("Handicap(%d)", uint8(h))
	}
	return handicaps[h].name
}

// StartHandicap returns the position in which a handicap game starts, with White
// to move. For [NoHandicap] it returns what [Start] does.
func StartHandicap(h Handicap) (*Position, error) {
	if int(h) >= len(handicaps) {
		return nil, fmt.Errorf("invalid handicap %d: want 0 to %d", uint8(h), len(handicaps)-1)
	}
	setup := Start().Setup()
	for sq := range shogi.Square(shogi.NumSquares) {
		if strings.Contains(handicaps[h].vacated, sq.String()) {
			setup.Squares[sq] = shogi.NoPiece
			setup.Turn = shogi.White
		}
	}
	return New(&setup)
}
