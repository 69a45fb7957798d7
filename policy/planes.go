package policy

import (
	"fmt"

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

// handGroups is in dlshogi's order, with the gold before the bishop.
var handGroups = [...]struct {
	of     shogi.PieceType
	planes int
}{
	{shogi.Pawn, pawnPlanes}, {shogi.Lance, 4}, {shogi.Knight, 4}, {shogi.Silver, 4},
	{shogi.Gold, 4}, {shogi.Bishop, 2}, {shogi.Rook, 2},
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
	turn := pos.Turn()
	both := func(t shogi.PieceType) bitboard.Bitboard {
		return pos.Pieces(shogi.Black, t).Or(pos.Pieces(shogi.White, t))
	}
	turned := func(squares bitboard.Bitboard) bitboard.Bitboard {
		if turn == shogi.White {
			return squares.FlipSide()
		}
		return squares
	}
	// seen is the piece on a square and that square, once the mover is made Black.
	seen := func(sq shogi.Square) (shogi.Piece, shogi.Square) {
		return pos.Piece(sq) ^ shogi.Piece(turn<<4), seenBy(turn, sq)
	}

	// No pawn stands on its last rank, so a shift keeps each on its file.
	us, them := s[:sidePlanes], s[sidePlanes:]
	us[0], them[0] = turned(pos.Pieces(turn, shogi.Pawn)), turned(pos.Pieces(turn^1, shogi.Pawn))
	lo, hi := us[0].Lanes()
	us[attackPlanes] = bitboard.Masked(lo>>1, hi>>1)
	lo, hi = them[0].Lanes()
	them[attackPlanes] = bitboard.Masked(lo<<1, hi<<1)
	us[countPlanes], them[countPlanes] = us[attackPlanes], them[attackPlanes]

	occupied := turned(pos.Occupied())
	bishops := both(shogi.Bishop).Or(both(shogi.Horse))
	rooks := both(shogi.Rook).Or(both(shogi.Dragon))
	lances := both(shogi.Lance)
	for at := range pos.Occupied().AndNot(both(shogi.Pawn).Or(bishops).Or(rooks).Or(lances)).Squares() {
		piece, sq := seen(at)
		s.add(piece, sq, bitboard.Bitboard{})
	}
	for at := range bishops.Squares() {
		piece, sq := seen(at)
		s.add(piece, sq, bitboard.BishopAttacks(sq, occupied))
	}
	for at := range rooks.Squares() {
		piece, sq := seen(at)
		s.add(piece, sq, bitboard.RookAttacks(sq, occupied))
	}
	for at := range lances.Squares() {
		piece, sq := seen(at)
		s.add(piece, sq, bitboard.LanceAttacks(piece.Color(), sq, occupied))
	}
	return !us[shogi.King-1].And(them[countPlanes]).IsEmpty()
}

// add enters a piece and its attacks, of which the caller gives the sliding ones.
func (s *boardSets) add(piece shogi.Piece, sq shogi.Square, slides bitboard.Bitboard) {
	attacks := board.T.StepAttacks[sq+1][piece&31].Bitboard().Or(slides)
	side, t := (*[sidePlanes]bitboard.Bitboard)(s[int(piece.Color())*sidePlanes:]), int(piece.Type())-1
	side[t] = side[t].Or(board.T.Square[sq].Bitboard())
	side[attackPlanes+t] = side[attackPlanes+t].Or(attacks)
	once, twice, thrice := side[countPlanes], side[countPlanes+1], side[countPlanes+2]
	side[countPlanes], side[countPlanes+1], side[countPlanes+2] = once.Or(attacks), twice.Or(once.And(attacks)), thrice.Or(twice.And(attacks))
}

// fillFeatures2 clears everything in one go, since few of the planes are set.
func fillFeatures2[T uint8 | float32](dst, ones []T, pos *position.Position, inCheck bool) {
	clear(dst)
	for side := range shogi.Color(2) {
		hand := pos.Hand(pos.Turn() ^ side)
		for _, group := range &handGroups {
			if n, _ := hand.Count(group.of); n > 0 {
				copy(dst, ones[:min(n, group.planes)*shogi.NumSquares])
			}
			dst = dst[group.planes*shogi.NumSquares:]
		}
	}
	if inCheck {
		copy(dst, ones)
	}
}
