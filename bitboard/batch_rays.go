package bitboard

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/raymask"
)

// rayMasks is what the sliders in assembly read.
var rayMasks = buildRayMasks()

func buildRayMasks() (table [shogi.NumSquares]raymask.Square) {
	for sq := range table {
		table[sq] = raymask.Of(func(files, ranks int) (lo, hi uint64) {
			var ray Bitboard
			for n := 1; n < 9; n++ {
				ray.Set(shogi.NewSquare(sq/9+n*files, sq%9+n*ranks))
			}
			return ray.Lanes()
		})
	}
	return table
}
