package shogi

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var promotions = map[PieceType]PieceType{
	Pawn: ProPawn, Lance: ProLance, Knight: ProKnight, Silver: ProSilver, Bishop: Horse, Rook: Dragon,
}

func TestPieceTypeNumbersAndText(t *testing.T) {
	types := []PieceType{
		Pawn, Lance, Knight, Silver, Bishop, Rook, Gold, King, ProPawn, ProLance, ProKnight, ProSilver, Horse, Dragon,
	}
	for i, text := range strings.Fields("P L N S B R G K +P +L +N +S +B +R") {
		assert.Equal(t, i+1, int(types[i]))
		assert.Equal(t, text, types[i].String())
		assert.Equal(t, types[i], must(ParsePieceType(text)))
		assert.Equal(t, types[i], must(ParsePieceType(strings.ToLower(text))))
	}
	assert.Empty(t, NoPieceType.String())
	assert.Equal(t, "GoldLike", PieceType(15).String())
	assert.Equal(t, "PieceType(16)", PieceType(16).String())
	checkFromInt(t, PieceTypeFromInt, between(0, 14))
	checkRefused(t, ParsePieceType, "", "+", "+G", "+k", "P+", "++P", "GoldLike", "歩")
}

func TestPieceTypePromotion(t *testing.T) {
	for n := range 256 {
		pt := PieceType(n)
		up, down := pt, pt
		for base, promoted := range promotions {
			switch pt {
			case base:
				up = promoted
			case promoted:
				down = base
			}
		}
		assert.Equal(t, up, pt.Promote())
		assert.Equal(t, down, pt.Demote())
		assert.Equal(t, up != pt, pt.CanPromote(), pt)
		assert.Equal(t, down != pt, pt.IsPromoted(), pt)
	}
}
