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

// fill takes empty sets, and reports whether the mover is in check.
func (s *boardSets) fill(pos *position.Position) (inCheck bool) {
	occupied := pos.Occupied()
	if pos.Turn() == shogi.White {
		occupied = occupied.FlipSide()
	}
	us, them := (*sideSets)(s[:sidePlanes]), (*sideSets)(s[sidePlanes:])
	us.fill(pos, shogi.Black, board.SetOf(occupied))
	them.fill(pos, shogi.White, board.SetOf(occupied))
	return !us[shogi.King-1].And(them[countPlanes]).IsEmpty()
}

type sideSets [sidePlanes]bitboard.Bitboard

// fill describes the side that has the colour seen once the mover is made Black.
// It turns each piece before looking up its attacks, which is far cheaper than
// turning 31 sets afterwards.
func (s *sideSets) fill(pos *position.Position, seen shogi.Color, occupied board.Set) {
	turn := pos.Turn()
	pawns := pos.Pieces(turn^seen, shogi.Pawn)
	others := board.SetOf(pos.Side(turn ^ seen).AndNot(pawns))
	if turn == shogi.White {
		pawns = pawns.FlipSide()
	}
	// No pawn stands on its last rank, so a shift keeps each on its file.
	lo, hi := pawns.Lanes()
	once := bitboard.Masked(lo>>1, hi>>1)
	if seen == shogi.White {
		once = bitboard.Masked(lo<<1, hi<<1)
	}
	s[0], s[attackPlanes] = pawns, once

	var twice, thrice bitboard.Bitboard
	for w := others.Walk(); w.More(); w = w.Next() {
		at := shogi.Square(w.Square())
		t, sq := pos.Piece(at).Type(), uint(seenBy(turn, at))
		attacks := board.Attacks(shogi.NewPiece(seen, t), sq, occupied).Bitboard()
		s[t-1] = s[t-1].Or(board.T.Square[sq].Bitboard())
		s[attackPlanes+int(t)-1] = s[attackPlanes+int(t)-1].Or(attacks)
		once, twice, thrice = once.Or(attacks), twice.Or(once.And(attacks)), thrice.Or(twice.And(attacks))
	}
	s[countPlanes], s[countPlanes+1], s[countPlanes+2] = once, twice, thrice
}

// fillFeatures2 clears everything in one go, since few of the planes are set.
func fillFeatures2[T uint8 | float32](dst, ones []T, pos *position.Position, inCheck bool) {
	clear(dst)
	for side := range shogi.Color(2) {
		hand := pos.Hand(pos.Turn() ^ side)
		for _, group := range &handGroups {
			if held := hand & board.HandMask[group.of]; held != 0 {
				n := min(int(held/board.HandUnit[group.of]), group.planes)
				copy(dst, ones[:n*shogi.NumSquares])
			}
			dst = dst[group.planes*shogi.NumSquares:]
		}
	}
	if inCheck {
		copy(dst, ones)
	}
}
