package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// weighRays counts their slides, and adds to each square's weight the slides
// that hang on its being empty.
func (r *Replies) weighRays() (total ReplyCount) {
	sliders := r.sliders
	r.rays = 0
	for word := sliders.Lo; word != 0; word &= word - 1 {
		total += r.weighSlider(uint(bits.TrailingZeros64(word)))
	}
	for word := sliders.Hi >> HiShared; word != 0; word &= word - 1 {
		total += r.weighSlider(HiStart + HiShared + uint(bits.TrailingZeros64(word)))
	}
	return total
}

// weighSlider is weighRays for one piece. A ray that ends at once, on the edge
// or on a piece of their own, is left out.
func (r *Replies) weighSlider(from uint) (total ReplyCount) {
	piece := r.b.Squares[from&127]
	ways, first := waysOf(piece, from), r.rays
	open := T.Steps[0][shogi.King][from].Window(r.theirs.Not().Half(from))
	for left := uint32(open) & uint32(slideDirections[piece&31]); left != 0; left &= left - 1 {
		total += r.weighRay(from&127, uint(bits.TrailingZeros32(left)), ways)
	}
	r.marks[from&127] |= 1<<(r.rays&31) - 1<<(first&31)
	r.weights[from&127] = total
	return total
}

// weighRay is weighRays for one ray.
func (r *Replies) weighRay(from, direction uint, ways *[128]ReplyCount) (beyond ReplyCount) {
	pieces, step, end := &r.b.Squares, directionSteps[direction&15], uint(rayEnds[from&127][direction&15])
	mark := uint32(1) << (r.rays & 31)
	r.rayStarts[r.rays&31] = uint8(from)
	r.rays++

	// Out to the first piece or the edge.
	sq := (from + step) & 127
	for sq != end && pieces[sq] == shogi.NoPiece {
		sq = (sq + step) & 127
	}
	r.marks[sq] |= mark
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
	return beyond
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
	for piece := range slides {
		for _, v := range slides[piece] {
			slideDirections[piece] |= v.windowBit()
		}
	}
	for _, v := range around {
		direction := bits.TrailingZeros16(v.windowBit())
		directionSteps[direction] = uint(v.square())
		for sq := range shogi.NumSquares {
			for to := place(sq).plus(v); to.onBoard(); to = to.plus(v) {
				rayEnds[sq][direction] = uint8(to.square())
			}
		}
	}
}
