//go:build !purego

package board

import "github.com/idaten-go/shogi/bitboard"

// Survey fills s, which is zero.
func (b *Board) Survey(s *Survey) {
	switch bitboard.CurrentBackend() {
	case bitboard.AVX2:
		surveyAVX2(b, &T, s)
	case bitboard.SSE2:
		surveySSE2(b, &T, s)
	default:
		surveyGeneric(b, s)
	}
}
