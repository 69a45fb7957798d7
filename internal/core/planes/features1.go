package planes

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Where each group starts among one side's planes.
const (
	attackPlanes = int(shogi.Dragon)
	countPlanes  = 2 * attackPlanes
	sidePlanes   = countPlanes + 3
)

// Features1 is dlshogi's first input as sets of squares. Package policy describes it.
type Features1 [2 * sidePlanes]bitboard.Bitboard

// Fill takes empty sets, and reports whether the mover is in check. It turns
// each piece for White before looking up its attacks, which is far cheaper than
// turning 62 sets afterwards. Each way of moving has a loop over both sides'
// pieces, because a branch on a piece's type cannot be predicted.
func (s *Features1) Fill(b *board.Board) (inCheck bool) {
	turn := b.Turn & 1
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

// stepAttacks is board.T.StepAttacks, and squareSets board.T.Square, in the layout of the sets.
var stepAttacks, squareSets = func() (steps [128][32]bitboard.Bitboard, squares [128]bitboard.Bitboard) {
	for sq := range shogi.NumSquares {
		squares[sq] = bitboard.FromSquare(shogi.Square(sq))
		for piece := range steps[sq] {
			steps[sq][piece] = board.T.StepAttacks[sq+1][piece].Bitboard()
		}
	}
	return steps, squares
}()

// add enters a piece and its attacks, of which the caller gives the sliding ones.
func (s *Features1) add(piece shogi.Piece, sq shogi.Square, slides bitboard.Bitboard) {
	attacks := stepAttacks[sq&127][piece&31].Or(slides)
	side, t := (*[sidePlanes]bitboard.Bitboard)(s[uint(piece)>>4&1*uint(sidePlanes):]), uint(piece-1)&15
	side[t] = side[t].Or(squareSets[sq&127])
	side[uint(attackPlanes)+t] = side[uint(attackPlanes)+t].Or(attacks)
	once, twice := side[countPlanes], side[countPlanes+1]
	side[countPlanes+2] = side[countPlanes+2].Or(twice.And(attacks))
	side[countPlanes], side[countPlanes+1] = once.Or(attacks), twice.Or(once.And(attacks))
}
