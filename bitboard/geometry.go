package bitboard

import "github.com/idaten-go/shogi"

// File returns the squares of a file, from 0 for file 1 to 8 for file 9. Any
// other number gives the empty set.
func File(file int) Bitboard {
	first := 9 * min(uint(file), 9)
	return FromLanesMasked(firstFile<<first, firstFile<<(first-loSquares))
}

// Rank returns the squares of a rank, from 0 for rank a to 8 for rank i. Any
// other number gives the empty set.
func Rank(rank int) Bitboard {
	if uint(rank) > 8 {
		return Bitboard{}
	}
	return FromLanesMasked(firstRank<<rank, firstRank<<rank)
}

// PromotionZone returns the three ranks farthest from c, where its pieces promote.
func PromotionZone(c shogi.Color) Bitboard {
	if c > shogi.White {
		return Bitboard{}
	}
	zone := 7 * firstRank << (6 * c)
	return FromLanesMasked(zone, zone)
}

// Between returns the squares strictly between a and b. It is empty unless they
// share a file, a rank or a diagonal.
func Between(a, b shogi.Square) Bitboard {
	if max(uint8(a), uint8(b)) >= shogi.NumSquares {
		return Bitboard{}
	}
	d := directionTo[uint8(a)][uint8(b)]
	return rays[uint8(a)][d].And(rays[uint8(b)][d^1])
}

// Line returns the whole file, rank or diagonal through a and b, from edge to
// edge. It is empty if there is none, or if a and b are the same square.
func Line(a, b shogi.Square) Bitboard {
	if max(uint8(a), uint8(b)) >= shogi.NumSquares {
		return Bitboard{}
	}
	d := directionTo[uint8(a)][uint8(b)]
	return rays[uint8(a)][d].Or(rays[uint8(b)][d^1])
}

// A compass is a direction as Black sees the board: north is towards rank a and
// west towards file 9. Opposites differ in the lowest bit. 0 and 1 lead nowhere.
type compass uint8

const (
	north compass = iota + 2
	south
	west
	east
	northWest
	southEast
	northEast
	southWest
	compassEnd
)

var compassSteps = [compassEnd]struct{ file, rank int }{
	north: {0, -1}, south: {0, 1}, west: {1, 0}, east: {-1, 0},
	northWest: {1, -1}, southEast: {-1, 1}, northEast: {-1, -1}, southWest: {1, 1},
}

// rays holds the squares from a square to the edge, and directionTo the way from
// one square to another. They answer Between and Line in a tenth of the space
// that two tables of sets would take.
var rays, directionTo = buildRays()

func buildRays() (sets [shogi.NumSquares][compassEnd]Bitboard, ways [shogi.NumSquares][shogi.NumSquares]compass) {
	for from := range shogi.Square(shogi.NumSquares) {
		for d := north; d < compassEnd; d++ {
			for to := d.next(from); to != shogi.NoSquare; to = d.next(to) {
				sets[from][d].Set(to)
				ways[from][to] = d
			}
		}
	}
	return sets, ways
}

// next returns the neighbour of sq in direction d, or NoSquare beyond the edge.
func (d compass) next(sq shogi.Square) shogi.Square {
	return shogi.NewSquare(sq.File()+compassSteps[d].file, sq.Rank()+compassSteps[d].rank)
}
