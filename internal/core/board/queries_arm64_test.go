//go:build !purego

package board

import "github.com/idaten-go/shogi/bitboard"

func init() {
	kernels[bitboard.NEON] = Kernels{allAttackersNEON, unsafeNEON, exchangeNEON, surveyNEON, adjacentMateNEON}
}
