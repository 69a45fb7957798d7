package oracle

import (
	"math/rand/v2"

	"github.com/idaten-go/shogi"
)

// Random returns a valid position that need not be reachable in a game. It
// favours what move generators get wrong: pins, single, double and discovered
// checks, crowded kings at the edge, pawn drops that mate or nearly do, missing
// kings, and boards and hands from empty to full. The same seed gives the same
// positions on every machine.
func Random(rng *rand.Rand) Position {
	s := setup{rng: rng, box: fullSet}
	s.Turn, s.calm = s.anyColor(), s.oneIn(2)
	us, them := s.Turn, s.Turn.Opponent()

	s.placeKing(them)
	s.placeKing(us)
	if s.oneIn(3) {
		s.threatenPawnDrop()
	}
	for _, c := range [...]shogi.Color{us, them} {
		if king := s.King(c); king != shogi.NoSquare {
			s.besiege(c, king)
		}
	}
	for range pick(rng, 0, 2, 6, 12, 24, 200) {
		s.place(s.anyPiece(s.anyColor()), s.anySquare())
	}
	first := s.anyColor()
	s.deal(first)
	s.deal(first.Opponent())
	return s.Position
}

// fullSet counts the pieces of a set by unpromoted type.
var fullSet = [...]int{
	shogi.Pawn: 18, shogi.Lance: 4, shogi.Knight: 4, shogi.Silver: 4,
	shogi.Bishop: 2, shogi.Rook: 2, shogi.Gold: 4, shogi.King: 2,
}

// setup is a position being built. It is valid after every step.
type setup struct {
	Position
	rng  *rand.Rand
	box  [len(fullSet)]int // the pieces not yet used
	calm bool              // the mover is to stay out of check, as chance alone seldom leaves it
}

// place puts piece on sq unless that would make the position invalid, and
// reports whether it did. The square may be off the board.
func (s *setup) place(piece shogi.Piece, sq shogi.Square) bool {
	if sq == shogi.NoSquare || s.box[piece.BaseType()] == 0 || !(*board)(&s.Squares).accepts(piece, sq) {
		return false
	}
	s.Squares[sq] = piece
	if s.InCheck(s.Turn.Opponent()) || s.calm && s.InCheck(s.Turn) {
		s.Squares[sq] = shogi.NoPiece
		return false
	}
	s.box[piece.BaseType()]--
	return true
}

func (s *setup) placeKing(c shogi.Color) {
	if s.oneIn(16) {
		return
	}
	for {
		file, rank := pick(s.rng, 0, 8, s.rng.IntN(9), s.rng.IntN(9)), pick(s.rng, 0, 8, s.rng.IntN(9), s.rng.IntN(9))
		sq := shogi.NewSquare(file, rank)
		if other := s.King(c.Opponent()); other != shogi.NoSquare && s.oneIn(5) {
			sq = s.near(other, 2)
		}
		if s.place(shogi.NewPiece(c, shogi.King), sq) {
			return
		}
	}
}

// besiege surrounds c's king with lines of sliders, checks and neighbours.
func (s *setup) besiege(c shogi.Color, king shogi.Square) {
	for range pick(s.rng, 0, 0, 1, 2, 4) {
		s.aimSlider(c, king)
	}
	if c == s.Turn && !s.calm {
		for range pick(s.rng, 0, 0, 0, 0, 0, 1, 2) {
			s.attack(king, c.Opponent())
		}
	}
	for range pick(s.rng, 0, 0, 3, 8, 16) {
		s.place(s.anyPiece(s.anyColor()), s.near(king, pick(s.rng, 1, 2)))
	}
}

// aimSlider lines an enemy slider up with c's king, mostly behind one piece.
// That is a pin or a discovered check, by the piece's colour.
func (s *setup) aimSlider(c shogi.Color, king shogi.Square) {
	t := pick(s.rng, shogi.Lance, shogi.Bishop, shogi.Rook, shogi.Horse, shogi.Dragon)
	slider := shogi.NewPiece(c.Opponent(), t)
	for range 100 {
		sq := s.anySquare()
		var alone board
		alone[sq] = slider
		files, ranks := sq.File()-king.File(), sq.Rank()-king.Rank()
		distance := max(abs(files), abs(ranks))
		if distance < 2 || !alone.attacks(sq, king) {
			continue
		}
		for range pick(s.rng, 0, 1, 1, 1, 1, 1, 2) {
			i := 1 + s.rng.IntN(distance-1)
			s.place(s.anyPiece(s.anyColor()), shogi.NewSquare(king.File()+i*sign(files), king.Rank()+i*sign(ranks)))
		}
		s.place(slider, sq)
		return
	}
}

// attack tries to add one of c's pieces that attacks target. No more than two
// pieces can check at once in a game, but a valid position may have more.
func (s *setup) attack(target shogi.Square, c shogi.Color) {
	for range 40 {
		piece, sq := s.anyPiece(c), s.near(target, pick(s.rng, 1, 2, 6))
		if sq == shogi.NoSquare {
			continue
		}
		trial := board(s.Squares)
		trial[sq] = piece
		if trial.attacks(sq, target) && s.place(piece, sq) {
			return
		}
	}
}

// threatenPawnDrop gives the mover a pawn, guards the square where it would
// check, and blocks or guards most of the king's other squares.
func (s *setup) threatenPawnDrop() {
	us, them := s.Turn, s.Turn.Opponent()
	king := s.King(them)
	if king == shogi.NoSquare {
		return
	}
	front := shogi.NewSquare(king.File(), king.Rank()+1-2*int(us))
	if front == shogi.NoSquare {
		return
	}
	s.give(us, shogi.Pawn, 1)
	s.attack(front, us)
	for sq := range shogi.Square(shogi.NumSquares) {
		if sq == front || !s.Attacks(king, sq) || len(s.Attackers(sq, us)) > 0 || s.oneIn(12) {
			continue
		}
		if s.oneIn(2) || !s.place(s.anyPiece(them), sq) {
			s.attack(sq, us)
		}
	}
}

// deal gives c nothing, or for some types a few or all of the unused pieces.
func (s *setup) deal(c shogi.Color) {
	eighths := pick(s.rng, 0, 1, 2, 4, 6, 8)
	for _, t := range handOrder {
		if left := s.box[t]; left > 0 && s.rng.IntN(8) < eighths {
			s.give(c, t, pick(s.rng, 1, 1+s.rng.IntN(left), left))
		}
	}
}

func (s *setup) give(c shogi.Color, t shogi.PieceType, n int) {
	s.Hands[c] = must(s.Hands[c].Add(t, n))
	s.box[t] -= n
}

// anyPiece returns one of c's pieces other than the king.
func (s *setup) anyPiece(c shogi.Color) shogi.Piece {
	t := handOrder[s.rng.IntN(len(handOrder))]
	if s.oneIn(4) {
		t = shogi.Pawn
	}
	if s.oneIn(4) {
		t = t.Promote()
	}
	return shogi.NewPiece(c, t)
}

func (s *setup) anyColor() shogi.Color { return pick(s.rng, shogi.Black, shogi.White) }

func (s *setup) anySquare() shogi.Square { return shogi.Square(s.rng.IntN(shogi.NumSquares)) }

// near returns a square within reach files and ranks of sq, or NoSquare when it
// falls off the board.
func (s *setup) near(sq shogi.Square, reach int) shogi.Square {
	return shogi.NewSquare(sq.File()-reach+s.rng.IntN(2*reach+1), sq.Rank()-reach+s.rng.IntN(2*reach+1))
}

func (s *setup) oneIn(n int) bool { return s.rng.IntN(n) == 0 }

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }
