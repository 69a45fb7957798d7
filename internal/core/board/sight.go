package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/raymask"
)

// SearchTables is what the questions of a search look up.
type SearchTables struct {
	// Sights is indexed by the square that is attacked.
	Sights [shogi.NumSquares]Sight
	// Checks has a bit for each type that would attack a king from a square of
	// an empty board: by the king's colour, its [Board.Kings] and that square.
	Checks [2][82][128]uint16
	// CheckSquares is [Survey.CheckSquares] on an empty board, indexed in the same
	// way. Its 81 squares are rounded up to whole vectors.
	CheckSquares [2][82][96]uint8
	// Movers is, by a move's top nine bits, what the exchange needs of them.
	Movers [512]Mover
	// Order lets the exchange find the cheapest attacker by an unsigned comparison,
	// whatever values its caller gives. XORed into the 32 bits of a piece's value,
	// it gives a number that is never negative, and for a king the greatest.
	Order [32]uint64
	// Rays finds a square's attackers with AVX2.
	Rays RayTables
	// Mates is for the mate in one.
	Mates MateTables
}

// Sight is the board as seen from one square.
type Sight struct {
	// Aims is, for each piece, where it would attack the square from on an empty
	// board. It is laid out like [Board.Sets], so that one AND a vector picks out
	// the aimers: the pieces that attack the square unless something is between.
	Aims [32]Set
	// Rays is for the sliding attacks of the kernels. It leaves out Hi's copies.
	Rays raymask.Square
	// Jumps is where either side's knight attacks the square from.
	Jumps Set
	_     [48]byte // to whole cache lines
}

// The values in [SearchTables.Order].
const (
	// OrderBias flips the sign bit, which adds 2^31 to a value.
	OrderBias = 1 << 31
	// OrderKing is the bit that a king has besides.
	OrderKing = 1 << 33
)

func fillSearch() {
	for piece := range shogi.Piece(32) {
		T.Search.Order[piece] = OrderBias
		if piece.Type() == shogi.King {
			T.Search.Order[piece] |= OrderKing
		}
	}
	for sq := range uint(shogi.NumSquares) {
		sight := &T.Search.Sights[sq]
		for c := range shogi.Color(2) {
			for t := shogi.Pawn; t <= shogi.Dragon; t++ {
				// A piece attacks sq from where its enemy twin on sq would attack it.
				from := Attacks(shogi.NewPiece(c^1, t), sq, Set{})
				sight.Aims[shogi.NewPiece(c, t)] = from
				for w := from.Walk(); w.More() && t != shogi.King; w = w.Next() {
					T.Search.Checks[c^1][sq+1][w.Square()] |= 1 << t
				}
			}
			sight.Jumps = sight.Jumps.Or(sight.Aims[shogi.NewPiece(c, shogi.Knight)])
		}
		sight.Rays = raymask.Of(func(files, ranks int) (lo, hi uint64) {
			var ray Set
			step := vector{files, ranks}
			for v := place(int(sq)).plus(step); v.onBoard(); v = v.plus(step) {
				ray = ray.Or(v.set())
			}
			return ray.Lo, ray.Hi >> HiShared << HiShared
		})
	}
	fillCheckSquares()
	fillMovers()
	fillRayVectors()
	fillMates()
}

// Lowest is the lowest square of s, which is not empty.
func (s Set) Lowest() uint {
	word, start := s.Lo, uint(0)
	if word == 0 {
		word, start = s.Hi, HiStart
	}
	return (uint(bits.TrailingZeros64(word)) + start) & 127
}
