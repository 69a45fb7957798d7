package policy

import (
	"fmt"
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/internal/planes"
	"github.com/idaten-go/shogi/position"
)

// The numbers of planes in dlshogi's two inputs. A plane is 81 values in square order.
const (
	Features1Planes = 2 * sidePlanes
	Features2Planes = 2*handPlanes + 1
)

// Where each group starts among one side's planes.
const (
	attackPlanes = int(shogi.Dragon)
	countPlanes  = 2 * attackPlanes
	sidePlanes   = countPlanes + 3
	handPlanes   = 28
	pawnPlanes   = 8
)

// handGroups is by type. In dlshogi's order the gold comes before the bishop.
var handGroups = [8]struct{ first, planes int }{
	shogi.Lance: {8, 4}, shogi.Knight: {12, 4}, shogi.Silver: {16, 4},
	shogi.Gold: {20, 4}, shogi.Bishop: {24, 2}, shogi.Rook: {26, 2},
}

var byteOnes, floatOnes = ones[uint8](), ones[float32]()

func ones[T uint8 | float32]() (run [pawnPlanes * shogi.NumSquares]T) {
	for i := range run {
		run[i] = 1
	}
	return run
}

// FloatPlanes overwrites features1 and features2 with dlshogi's input for pos.
// They must have exactly [Features1Planes] and [Features2Planes] planes of 81
// values; otherwise it writes nothing and returns an error.
//
// features1 has 31 planes for the mover, then 31 for the opponent: where the
// pieces of each of the 14 types stand, in [shogi.PieceType] order; what each
// type attacks; and what at least one, two and three pieces attack.
//
// A plane of features2 is all 0 or all 1. There are 28 for the mover's hand, 28
// for the opponent's, and one for the mover being in check. A hand has 8 planes
// for pawns, 4 each for L N S G and 2 each for B R, of which n pieces set the first n.
func FloatPlanes(features1, features2 []float32, pos *position.Position) error {
	if err := checkSizes(len(features1), len(features2)); err != nil {
		return err
	}
	var sets boardSets
	inCheck := sets.fill(pos)
	planes.Floats(features1, sets[:])
	fillFeatures2(features2, floatOnes[:], pos, inCheck)
	return nil
}

// BytePlanes is [FloatPlanes] for uint8 values.
func BytePlanes(features1, features2 []uint8, pos *position.Position) error {
	if err := checkSizes(len(features1), len(features2)); err != nil {
		return err
	}
	var sets boardSets
	inCheck := sets.fill(pos)
	planes.Bytes(features1, sets[:])
	fillFeatures2(features2, byteOnes[:], pos, inCheck)
	return nil
}

func checkSizes(size1, size2 int) error {
	const want1, want2 = Features1Planes * shogi.NumSquares, Features2Planes * shogi.NumSquares
	if size1 != want1 || size2 != want2 {
		return fmt.Errorf("features of %d and %d values: want %d and %d", size1, size2, want1, want2)
	}
	return nil
}

// boardSets is features1 as sets of squares.
type boardSets [Features1Planes]bitboard.Bitboard

// fill takes empty sets, and reports whether the mover is in check. It turns
// each piece for White before looking up its attacks, which is far cheaper than
// turning 62 sets afterwards. Each way of moving has a loop over both sides'
// pieces, because a branch on a piece's type cannot be predicted.
func (s *boardSets) fill(pos *position.Position) (inCheck bool) {
	b, turn := board.Of(pos), pos.Turn()&1
	both := func(t shogi.PieceType) board.Set { return b.Of(shogi.Black, t).Or(b.Of(shogi.White, t)) }
	turned := func(squares board.Set) bitboard.Bitboard {
		if turn == shogi.White {
			return squares.Bitboard().FlipSide()
		}
		return squares.Bitboard()
	}
	// seen is the piece on a square and that square, once the mover is made Black.
	flip, mask := shogi.Piece(turn<<4), -uint(turn)
	seen := func(sq uint) (shogi.Piece, shogi.Square) {
		return b.Squares[sq&127] ^ flip, shogi.Square(sq ^ mask + shogi.NumSquares&mask)
	}

	// No pawn stands on its last rank, so a shift keeps each on its file.
	us, them := s[:sidePlanes], s[sidePlanes:]
	us[0], them[0] = turned(b.Of(turn, shogi.Pawn)), turned(b.Of(turn^1, shogi.Pawn))
	lo, hi := us[0].Lanes()
	us[attackPlanes] = bitboard.FromLanesMasked(lo>>1, hi>>1)
	lo, hi = them[0].Lanes()
	them[attackPlanes] = bitboard.FromLanesMasked(lo<<1, hi<<1)
	us[countPlanes], them[countPlanes] = us[attackPlanes], them[attackPlanes]

	occupied := turned(b.Occupied())
	bishops, rooks, lances := both(shogi.Bishop).Or(both(shogi.Horse)), both(shogi.Rook).Or(both(shogi.Dragon)), both(shogi.Lance)
	for w := b.Occupied().AndNot(both(shogi.Pawn).Or(bishops).Or(rooks).Or(lances)).Walk(); w.More(); w = w.Next() {
		piece, sq := seen(w.Square())
		s.add(piece, sq, bitboard.Bitboard{})
	}
	for w := bishops.Walk(); w.More(); w = w.Next() {
		piece, sq := seen(w.Square())
		s.add(piece, sq, bitboard.BishopAttacks(sq, occupied))
	}
	for w := rooks.Walk(); w.More(); w = w.Next() {
		piece, sq := seen(w.Square())
		s.add(piece, sq, bitboard.RookAttacks(sq, occupied))
	}
	for w := lances.Walk(); w.More(); w = w.Next() {
		piece, sq := seen(w.Square())
		s.add(piece, sq, bitboard.LanceAttacks(piece.Color(), sq, occupied))
	}
	return !us[shogi.King-1].And(them[countPlanes]).IsEmpty()
}

// add enters a piece and its attacks, of which the caller gives the sliding ones.
func (s *boardSets) add(piece shogi.Piece, sq shogi.Square, slides bitboard.Bitboard) {
	at := uint(uint8(sq))
	attacks := board.T.StepAttacks[at+1][piece&31].Bitboard().Or(slides)
	side, t := (*[sidePlanes]bitboard.Bitboard)(s[uint(piece)>>4&1*uint(sidePlanes):]), int(piece&15)-1
	side[t] = side[t].Or(board.T.Square[at].Bitboard())
	side[attackPlanes+t] = side[attackPlanes+t].Or(attacks)
	once, twice, thrice := side[countPlanes], side[countPlanes+1], side[countPlanes+2]
	side[countPlanes], side[countPlanes+1], side[countPlanes+2] = once.Or(attacks), twice.Or(once.And(attacks)), thrice.Or(twice.And(attacks))
}

// fillFeatures2 clears everything in one go, since few of the planes are set.
// It visits only the types in hand, because a test of each cannot be predicted.
func fillFeatures2[T uint8 | float32](dst, ones []T, pos *position.Position, inCheck bool) {
	clear(dst)
	for side := range shogi.Color(2) {
		hand := uint32(pos.Hand(pos.Turn() ^ side))
		copy(dst, ones[:min(hand&board.PawnsInHand, pawnPlanes)*shogi.NumSquares])
		for types := (hand + board.HandCarry) & board.HandTypes; types != 0; types &= types - 1 {
			// A type's bit is the one above its count.
			bit := bits.TrailingZeros32(types)
			group := handGroups[bit/4&7]
			copy(dst[group.first*shogi.NumSquares:], ones[:min(int(hand>>(bit-3)&7), group.planes)*shogi.NumSquares])
		}
		dst = dst[handPlanes*shogi.NumSquares:]
	}
	if inCheck {
		copy(dst, ones)
	}
}
