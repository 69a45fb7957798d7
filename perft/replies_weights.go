package perft

import (
	"encoding/binary"
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// weighDrops sets each square's weight to the number of types that the enemy may drop there.
func (r *replies) weighDrops(them shogi.Color) {
	types := uint32(r.b.Hands[them&1]+board.HandCarry) & board.HandTypes
	if types == 0 && !r.pawnSquares.Any() {
		clear(r.weight[:shogi.NumSquares])
		return
	}
	// A file's weights are a byte a rank: eight in one word, and rank i apart.
	const everyRank = 0x0101010101010101
	all := uint64(bits.OnesCount32(types))
	knight := uint64(types >> (4*shogi.Knight + 3) & 1)
	stuck := knight + uint64(types>>(4*shogi.Lance+3)&1) // on the last rank
	front, last := all*everyRank-stuck-knight<<8, all
	pawnFront, pawnLast := uint64(everyRank-1), uint64(1)
	if them == shogi.White {
		front, last = all*everyRank-knight<<56, all-stuck
		pawnFront, pawnLast = everyRank, 0
	}
	open := board.T.Lines[0][board.RankLine][4].Across(r.pawnSquares)
	for file := range 9 {
		pawn := open >> file & 1
		binary.LittleEndian.PutUint64(r.weight[9*file:], front+pawn*pawnFront)
		r.weight[9*file+8] = uint8(last + pawn*pawnLast)
	}
}

// weighRays adds the enemy sliders' moves that hang on each square to its
// weight, and returns our pieces that end a ray.
func (r *replies) weighRays(them shogi.Color, pinned board.Set) (unblocking board.Set) {
	b := r.b
	sliders := b.Of(them, shogi.Lance).Or(b.Of(them, shogi.Bishop)).Or(b.Of(them, shogi.Rook)).
		Or(b.Of(them, shogi.Horse)).Or(b.Of(them, shogi.Dragon))
	ray := uint32(1) // at most twenty: four lances, and four each for four others
	for w := sliders.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := b.Squares[from&127]
		ways := &waysTo[them&1][slideKind(piece, from)]
		if pinned.Has(from) {
			// All the squares that it may move to are delicate.
			ways = &noWays
		}
		for _, d := range slideDirections[piece&31] {
			step, left := directions[d&7], rayLengths[from][d&7]
			// Out to the first piece, which is a destination if it is ours.
			sq, free := from, 0
			for ; left > 0 && b.Squares[(sq+step)&127] == shogi.NoPiece; left-- {
				sq += step
				free++
			}
			beyond := uint8(0)
			if stop := (sq + step) & 127; left > 0 && b.Squares[stop].Color() != them {
				beyond = ways[stop]
				unblocking = unblocking.Or(board.T.Square[stop])
				r.weighBehind(stop, step, left-1, ways, ray)
			}
			// And back: filling a square takes away everything beyond it.
			for ; free > 0; free-- {
				r.weight[sq&127] += beyond
				r.rays[sq&127] |= ray
				beyond += ways[sq&127]
				sq -= step
			}
			ray <<= 1
		}
	}
	return unblocking
}

// weighBehind adds to our piece on stop the moves that a ray would gain without it.
func (r *replies) weighBehind(stop, step uint, left uint8, ways *[128]uint8, ray uint32) {
	r.rays[stop&127] |= ray
	for sq := stop + step; left > 0; sq, left = sq+step, left-1 {
		piece := r.b.Squares[sq&127]
		if piece == shogi.NoPiece || piece.Color() == r.b.Turn {
			r.weight[stop&127] += ways[sq&127]
		}
		if piece != shogi.NoPiece {
			return
		}
		r.rays[sq&127] |= ray
	}
}

// The kinds of slider, by the ways in which they can make a move.
const (
	promotedSlider = iota
	sliderOutsideZone
	sliderInZone
	lanceSlider
	sliderKinds
)

func slideKind(piece shogi.Piece, from uint) int {
	switch {
	case piece.IsPromoted():
		return promotedSlider
	case piece.Type() == shogi.Lance:
		return lanceSlider
	default:
		return int(waysTo[piece.Color()&1][sliderOutsideZone][from&127]) // 1, or 2 in the zone
	}
}

var (
	// waysTo is how many moves a slide to each square makes: with promotion, without, or both.
	waysTo [2][sliderKinds][128]uint8
	noWays [128]uint8

	// directions is the eight steps between squares, rayLengths how often each
	// fits on the board, and slideDirections those of each piece.
	directions      [8]uint
	rayLengths      [shogi.NumSquares][8]uint8
	slideDirections [32][]uint8
)

func init() {
	for d, v := range [8][2]int{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		directions[d] = uint(9*v[0] + v[1])
		for sq := range shogi.Square(shogi.NumSquares) {
			for n := 1; shogi.NewSquare(sq.File()+n*v[0], sq.Rank()+n*v[1]).IsValid(); n++ {
				rayLengths[sq][d]++
			}
		}
	}
	straight, diagonal := []uint8{0, 1, 2, 3}, []uint8{4, 5, 6, 7}
	for c := range shogi.Color(2) {
		for t, dirs := range map[shogi.PieceType][]uint8{
			shogi.Lance: straight[c : c+1], shogi.Bishop: diagonal, shogi.Horse: diagonal, shogi.Rook: straight, shogi.Dragon: straight,
		} {
			slideDirections[shogi.NewPiece(c, t)] = dirs
		}
		for sq := range shogi.NumSquares {
			zone, last := uint8(board.FarRanks(c, 3)>>(sq%9)&1), uint8(board.FarRanks(c, 1)>>(sq%9)&1)
			for kind, ways := range [sliderKinds]uint8{1, 1 + zone, 2, 1 + zone - last} {
				waysTo[c][kind][sq] = ways
			}
		}
	}
}
