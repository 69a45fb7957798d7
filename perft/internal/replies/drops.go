package replies

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// sumDrops counts the replies to all drops from hand on the empty squares of
// targets, without listing them, and puts off those that the sum does not cover.
// weight is that of all the targets.
//
// Apart from the drops that check or pin, and those on marked squares, a drop
// takes away its square's weight and the free squares of their king that it
// attacks. Both add up over a set of squares. The weights are the same for every
// type. And the drops that attack one free square are those on the squares that
// the piece's twin, their piece of the same type, would attack from there.
//
// A pawn drop that mates is not a legal move, but it has no reply and so adds nothing.
func (r *Counter) sumDrops(hand shogi.Hand, targets board.Set, weight int) (sum int) {
	for types := typesIn(hand); types != 0; types &= types - 1 {
		t := shogi.PieceType(bits.TrailingZeros32(types)/4) & 7
		twin, squares := shogi.NewPiece(r.them, t), targets.AndNot(board.T.Forward[r.us&1].Far[board.DeadRanks[t]&3])
		if t == shogi.Pawn {
			squares = squares.And(r.b.PawnFiles(r.us))
		}
		singly := r.marked.Or(r.checksAndPins(twin))
		if r.front != board.Nowhere {
			singly = singly.Or(board.Attacks(twin, r.front, r.occupied))
		}
		singly = singly.And(squares)
		for w := singly.Walk(); w.More(); w = w.Next() {
			r.putOff(shogi.Move(board.DropFlag | uint(t)<<board.FromShift | w.Square()))
		}

		squares = squares.AndNot(singly)
		n := squares.Count()
		sum += n*r.passed.Moves() - r.exitsTaken(twin, squares)
		const few = 24 // about half of the empty squares: weigh the smaller part
		if n < few {
			sum -= r.weigh(squares)
		} else {
			sum -= weight - r.weigh(targets.AndNot(squares))
		}
	}
	return sum
}

// exitsTaken adds up, over squares, how many free squares of their king our
// piece of twin's type would attack from there.
func (r *Counter) exitsTaken(twin shogi.Piece, squares board.Set) (n int) {
	king, free := r.enemyKing.square, r.enemyKing.free
	if slideDirections[twin&31] != 0 {
		for ; free != 0; free &= free - 1 {
			n += board.Attacks(twin, windowSquare(king, free), r.occupied).And(squares).Count()
		}
		return n
	}
	for ; free != 0; free &= free - 1 {
		exit := windowSquare(king, free)
		n += bits.OnesCount64(board.T.StepAttacks[exit+1][twin&31].And(squares).Half(exit))
	}
	return n
}

// typesIn has bit 4*type+3 for each type that hand holds. As [board.HandCarry] does for
// the other types, adding pawnCarry to any number of pawns carries into their bit.
func typesIn(hand shogi.Hand) uint32 {
	const pawnCarry, pawnBit = 1<<7 - 1, 1 << 7
	return uint32(hand+board.HandCarry+pawnCarry) & (board.HandTypes | pawnBit)
}

// checksAndPins is where our piece of twin's type would check their king or pin a piece to it.
func (r *Counter) checksAndPins(twin shogi.Piece) board.Set {
	king := r.enemyKing.square
	if slideDirections[twin&31] == 0 {
		return board.T.StepAttacks[king+1][twin&31]
	}
	checks := board.Attacks(twin, king, r.occupied)
	if shields := checks.And(r.theirs); shields.Any() {
		return board.Attacks(twin, king, r.occupied.AndNot(shields))
	}
	return checks
}

// weigh adds up the weights of squares.
func (r *Counter) weigh(squares board.Set) (sum int) {
	for word := squares.Lo; word != 0; word &= word - 1 {
		sum += r.weights[bits.TrailingZeros64(word)&127].Moves()
	}
	for word := squares.Hi >> board.HiShared; word != 0; word &= word - 1 {
		sum += r.weights[(board.HiStart+board.HiShared+bits.TrailingZeros64(word))&127].Moves()
	}
	return sum
}

// dropWeights is the number of types that one hand may drop on each rank of
// a file: without a pawn, and with one.
type dropWeights [2][9]tally

// dropWeightsOf is indexed by colour, by the number of types in hand that can
// go anywhere, and by whether there is a knight and a lance.
var dropWeightsOf [2][5][2][2]dropWeights

func init() {
	for c := range shogi.Color(2) {
		for i := range 5 * 2 * 2 * 2 {
			anywhere, knight, lance, pawn := i>>3, i>>2&1, i>>1&1, i&1
			for rank := range 9 {
				n := anywhere
				if !board.IsFar(c, board.DeadRanks[shogi.Knight], rank) {
					n += knight
				}
				if !board.IsFar(c, board.DeadRanks[shogi.Lance], rank) {
					n += lance + pawn
				}
				dropWeightsOf[c][anywhere][knight][lance][pawn][rank] = tally(n)
			}
		}
	}
}

// weighDrops counts their drops, a pawn's that mates included. It sets each
// square's weight to the number of types that they may drop there.
func (r *Counter) weighDrops() tally {
	hand := r.b.Hands[r.them&1]
	r.pawnSquares = board.Set{}
	if hand == 0 {
		r.drops = &dropWeightsOf[0][0][0][0]
		clear(r.weights[:shogi.NumSquares])
		return 0
	}
	if hand&board.PawnsInHand != 0 {
		r.pawnSquares = r.b.PawnFiles(r.them)
	}
	types := typesIn(hand)
	anywhere := bits.OnesCount32(types >> (4 * shogi.Silver)) // silver, bishop, rook and gold
	knight, lance := int(types>>(4*shogi.Knight+3)&1), int(types>>(4*shogi.Lance+3)&1)
	r.drops = &dropWeightsOf[r.them&1][anywhere][knight][lance]
	const middleRank = 4 // never the last
	openFiles := board.T.Lines[0][board.RankLine][middleRank].Across(r.pawnSquares)
	drops := *r.drops // a copy cannot overlap the weights, so that its rows move without a call
	for file := range 9 {
		*(*[9]tally)(r.weights[9*file:]) = drops[openFiles&1]
		openFiles >>= 1
	}
	empty, far := r.occupied.Not(), &board.T.Forward[r.them&1].Far
	return tally(anywhere*empty.Count() + knight*empty.AndNot(far[2]).Count() +
		lance*empty.AndNot(far[1]).Count() + empty.And(r.pawnSquares).Count())
}
