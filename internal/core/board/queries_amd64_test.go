//go:build !purego

package board

import "github.com/idaten-go/shogi/bitboard"

func init() {
	kernels[bitboard.AVX2] = Kernels{allAttackersAVX2, unsafeAVX2, exchangeAVX2, surveyAVX2, adjacentMateAVX2}
	kernels[bitboard.SSE2] = Kernels{allAttackersSSE2, unsafeSSE2, exchangeSSE2, surveySSE2, adjacentMateSSE2}
}
