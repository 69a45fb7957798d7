//go:build !purego

package board

import "github.com/idaten-go/shogi/bitboard"

// Survey fills s, which is zero.
func (b *Board) Survey(s *Survey) {
	if bitboard.CurrentBackend() == bitboard.NEON {
		surveyNEON(b, &T, s)
	} else {
		surveyGeneric(b, s)
	}
}
