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
	// EnteringKingPlanes takes the place of Features2Planes in the entering-king layout.
	EnteringKingPlanes = Features2Planes + 2*enteringPlanes
)

// Where each group starts among one side's planes.
const (
	attackPlanes = int(shogi.Dragon)
	countPlanes  = 2 * attackPlanes
	sidePlanes   = countPlanes + 3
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
	var sets boardSets
	inCheck := sets.fill(pos)
	planes.Floats(features1, sets[:])
	fillFeatures2(features2, &floatOnes, pos, inCheck)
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
