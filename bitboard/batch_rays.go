//go:build !purego && (amd64 || arm64)

package bitboard

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/raymask"
)

// rayMasks is what the sliders in assembly read.
var rayMasks = buildRayMasks()

func buildRayMasks() (table [shogi.NumSquares]raymask.Square) {
	for sq := range table {
		row, from := &table[sq], &rays[sq]
		line := func(rising compass) (low, high [2]uint64) {
			up, down := from[rising], from[rising^1]
			return [2]uint64{up.lo, bits.ReverseBytes64(down.hi)}, [2]uint64{up.hi, bits.ReverseBytes64(down.lo)}
		}
		row.DiagonalsLow[0], row.DiagonalsHigh[0] = line(northWest)
		row.DiagonalsLow[1], row.DiagonalsHigh[1] = line(southWest)
		row.RankLow, row.RankHigh = line(west)
		row.North = [2]uint64{from[north].lo, from[north].hi}
		row.South = [2]uint64{from[south].lo, from[south].hi}
	}
	return table
}
