package replies

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// weighRays counts their slides, and adds to each square's weight the slides
// that hang on its being empty.
//
// A ray that ends at once, on the edge or on a piece of their own, is left out.
func (r *Counter) weighRays() (total tally) {
	r.rays = 0
	open := r.theirs.Not()
	for word := r.sliders.Lo & board.LoOwn; word != 0; word &= word - 1 {
		total += r.weighSlider(uint(bits.TrailingZeros64(word)), open.Lo)
	}
	for word := r.sliders.Hi & board.HiOwn; word != 0; word &= word - 1 {
		total += r.weighSlider(board.HiStart+uint(bits.TrailingZeros64(word)), open.Hi)
	}
	return total
}

// weighSlider is weighRays for one piece. open is its half of the squares that are not theirs.
func (r *Counter) weighSlider(from uint, open uint64) tally {
	from &= 127
	directions := uint32(board.T.Steps[0][shogi.King][from].Window(open)) & uint32(slideDirections[r.b.Squares[from]&31])
	for r.weights[from] = 0; directions != 0; directions &= directions - 1 {
		r.weighRay(from, uint(bits.TrailingZeros32(directions)))
	}
	return r.weights[from]
}

// weighRay is weighRays for one ray.
func (r *Counter) weighRay(from, direction uint) {
	from &= 127
	pieces, step, end := &r.b.Squares, directionSteps[direction&15], uint(rayEnds[from][direction&15])
	ways, mark := waysOf(pieces[from], from), uint32(1)<<(r.rays&31)
	r.marks[from] |= mark
	r.rayStarts[r.rays&31], r.rayDirections[r.rays&31] = uint8(from), uint8(direction)
	r.rays++

	// Out to the first piece or the edge.
	sq := (from + step) & 127
	for sq != end && pieces[sq] == shogi.NoPiece {
		sq = (sq + step) & 127
	}
	r.marks[sq] |= mark
	var beyond tally
	if piece := pieces[sq]; piece == shogi.NoPiece {
		beyond = ways[sq]
	} else if piece.Color() == r.us {
		beyond = ways[sq] + ways[sq].captures()
		// Without that piece of ours, the ray would go on to the next one.
		for behind := sq; behind != end; {
			behind = (behind + step) & 127
			r.marks[behind] |= mark
			if pieces[behind] == shogi.NoPiece {
				r.weights[sq] += ways[behind]
				continue
			}
			if pieces[behind].Color() == r.us {
				r.weights[sq] += ways[behind] + ways[behind].captures()
			}
			break
		}
	}
	// And back: filling a square takes away everything beyond it.
	for sq = (sq - step) & 127; sq != from; sq = (sq - step) & 127 {
		r.marks[sq] |= mark
		r.weights[sq] += beyond
		r.emptyWeight += beyond
		beyond += ways[sq]
	}
	r.weights[from] += beyond
}

// excessAlong is what the two weights count too much for a quiet move along some
// of their rays.
//
// If our piece was the first on such a ray, the weight of from runs the ray on to
// the next piece. The weight of to takes back none of what lies beyond the
// farther of the two squares, and the ray now stops short of all that. If our
// piece was the second, the ray has a part in neither weight, and does not change.
func (r *Counter) excessAlong(rays uint32, from, to uint) (n tally) {
	pieces := &r.b.Squares
	for ; rays != 0; rays &= rays - 1 {
		ray := bits.TrailingZeros32(rays) & 31
		start, direction := uint(r.rayStarts[ray]&127), r.rayDirections[ray]&15
		nearer := board.Between(start, from)
		if nearer.And(r.occupied).Any() {
			continue
		}
		sq, ways := to&127, waysOf(pieces[start], start)
		if nearer.Has(to) {
			sq = from & 127
		}
		n -= ways[sq].captures() // a capture there is lost twice, or never gained
		for end := uint(rayEnds[start][direction]); sq != end; {
			sq = (sq + directionSteps[direction]) & 127
			if pieces[sq] != shogi.NoPiece {
				if pieces[sq].Color() == r.us {
					n += ways[sq] + ways[sq].captures()
				}
				break
			}
			n += ways[sq]
		}
	}
	return n
}

// A direction is the number of a bit in the window around a square.
var (
	// directionSteps is what each direction adds to a square.
	directionSteps [16]uint
	// slideDirections is the directions in which each piece slides.
	slideDirections [32]uint16
	// rayEnds is the last square in each direction.
	rayEnds [128][16]uint8
)

func init() {
	const middle = 40 // 5e, which has a neighbour in every direction
	for piece := range shogi.Piece(32) {
		slides := board.Attacks(piece, middle, board.Set{}).AndNot(board.T.StepAttacks[middle+1][piece])
		slideDirections[piece] = uint16(board.T.Steps[0][shogi.King][middle].Window(slides.Lo))
	}
	for direction := range 9 {
		files, ranks := direction/3-1, direction%3-1
		step := 9*files + ranks
		directionSteps[direction] = uint(step)
		for sq := range shogi.NumSquares {
			for file, rank := sq/9+files, sq%9+ranks; step != 0 && uint(file) < 9 && uint(rank) < 9; file, rank = file+files, rank+ranks {
				rayEnds[sq][direction] = uint8(9*file + rank)
			}
		}
	}
}
