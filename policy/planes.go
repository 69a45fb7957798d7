package policy

import (
	"fmt"
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/position"
)

// The numbers of planes in dlshogi's two inputs. A plane is 81 values in square order.
const (
	Features1Planes = 62
	Features2Planes = 57
	// EnteringKingPlanes takes the place of Features2Planes in the entering-king layout.
	EnteringKingPlanes = 119
)

// FloatPlanes overwrites features1 and features2 with dlshogi's input for pos.
// features1 must have exactly [Features1Planes] planes of 81 values. features2 must
// have [Features2Planes] or [EnteringKingPlanes], which says which layout it gets.
// Otherwise it writes nothing and returns an error.
//
// features1 has 31 planes for the mover, then 31 for the opponent: where the
// pieces of each of the 14 types stand, in [shogi.PieceType] order; what each
// type attacks; and what at least one, two and three pieces attack.
//
// A plane of features2 is all 0 or all 1. There are 28 for the mover's hand, 28
// for the opponent's, and one for the mover being in check. A hand has 8 planes
// for pawns, 4 each for L N S G and 2 each for B R, of which n pieces set the first n.
//
// The entering-king layout adds 31 planes for the mover and 31 for the opponent.
// Plane 0 is set if the king is in the enemy's three ranks; plane 1+n if n more
// pieces, from 0 to 9, are needed there to make ten; and plane 11+n if n more
// points, from 0 to 19, are needed for a declaration under the 27-point rule. As
// in dlshogi, a side that has more than it needs sets no plane of that group.
func FloatPlanes(features1, features2 []float32, pos *position.Position) error {
	if err := checkSizes(len(features1), len(features2)); err != nil {
		return err
	}
	var sets planes.Features1
	inCheck := sets.Fill(board.Of(pos))
	planes.Floats(features1, sets[:])
	fillFeatures2(features2, &floatOnes, pos, inCheck)
	return nil
}

// BytePlanes is [FloatPlanes] for uint8 values.
func BytePlanes(features1, features2 []uint8, pos *position.Position) error {
	if err := checkSizes(len(features1), len(features2)); err != nil {
		return err
	}
	var sets planes.Features1
	inCheck := sets.Fill(board.Of(pos))
	planes.Bytes(features1, sets[:])
	fillFeatures2(features2, &byteOnes, pos, inCheck)
	return nil
}

func checkSizes(size1, size2 int) error {
	const n = shogi.NumSquares
	if size1 != Features1Planes*n || size2 != Features2Planes*n && size2 != EnteringKingPlanes*n {
		return fmt.Errorf("features of %d and %d values: want %d and %d, or %d for the entering-king layout",
			size1, size2, Features1Planes*n, Features2Planes*n, EnteringKingPlanes*n)
	}
	return nil
}

var byteOnes, floatOnes = ones[uint8](), ones[float32]()

func ones[T uint8 | float32]() (plane [shogi.NumSquares]T) {
	for i := range plane {
		plane[i] = 1
	}
	return plane
}

// fillFeatures2 clears everything in one go, since few of the planes are set.
func fillFeatures2[T uint8 | float32](dst []T, ones *[shogi.NumSquares]T, pos *position.Position, inCheck bool) {
	clear(dst)
	fill := func(dst []T, set uint64) {
		for ; set != 0; set &= set - 1 {
			copy(dst[bits.TrailingZeros64(set)*shogi.NumSquares:], ones[:])
		}
	}
	fill(dst, planes.BasicBits(board.Of(pos), inCheck))
	if added := dst[Features2Planes*shogi.NumSquares:]; len(added) > 0 {
		fill(added, planes.EnteringBits(board.Of(pos)))
	}
}
