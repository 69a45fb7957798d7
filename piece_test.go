package shogi

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRealPieces(t *testing.T) {
	for _, c := range []Color{Black, White} {
		assert.Equal(t, NoPiece, NewPiece(c, NoPieceType))
		for pt := Pawn; pt <= Dragon; pt++ {
			p := NewPiece(c, pt)
			assert.Equal(t, int(c)*16+int(pt), int(p))
			assert.True(t, p.IsValid())
			assert.Equal(t, c, p.Color())
			assert.Equal(t, pt, p.Type())
			assert.Equal(t, pt.Demote(), p.BaseType())
			assert.Equal(t, pt.IsPromoted(), p.IsPromoted())
			assert.Equal(t, NewPiece(c, pt.Promote()), p.Promote())
			assert.Equal(t, NewPiece(c, pt.Demote()), p.Demote())

			text := pt.String()
			if c == White {
				text = strings.ToLower(text)
			}
			assert.Equal(t, text, p.String())
			assert.Equal(t, p, must(ParsePiece(text)))
		}
	}
}

func TestOtherPieceValues(t *testing.T) {
	inRange := func(n int) bool { return between(0, 14)(n) || between(17, 30)(n) }
	checkFromInt(t, PieceFromInt, inRange)
	checkRefused(t, ParsePiece, "", "+", "+g", "p+", "Q")

	assert.False(t, NoPiece.IsValid())
	assert.Empty(t, NoPiece.String())
	assert.Equal(t, NoPieceType, NoPiece.Type())
	for n := range 256 {
		if p := Piece(n); !inRange(n) {
			assert.False(t, p.IsValid() || p.IsPromoted(), n)
			assert.Equal(t, p, p.Promote())
			assert.Equal(t, p, p.Demote())
			assert.Equal(t, fmt.Sprintf("Piece(%d)", n), p.String())
		}
	}
}
