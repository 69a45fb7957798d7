package position

import (
	"fmt"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// MaxMoveNumber is the largest move number.
const MaxMoveNumber = 1_000_000_000

// Setup describes a position without its history.
type Setup struct {
	Squares    [shogi.NumSquares]shogi.Piece // indexed by shogi.Square
	Hands      [2]shogi.Hand                 // indexed by shogi.Color
	Turn       shogi.Color
	MoveNumber int // from 0 to MaxMoveNumber; a game starts at 1
}

// Start returns the start position of an even game.
func Start() *Position {
	s := Setup{MoveNumber: 1}
	place := func(t shogi.PieceType, file, rank int) {
		sq := shogi.NewSquare(file, rank)
		s.Squares[sq], s.Squares[sq.FlipSide()] = shogi.NewPiece(shogi.Black, t), shogi.NewPiece(shogi.White, t)
	}
	backRank := [5]shogi.PieceType{shogi.Lance, shogi.Knight, shogi.Silver, shogi.Gold, shogi.King}
	for file := range 9 {
		place(shogi.Pawn, file, 6)
		place(backRank[min(file, 8-file)], file, 8)
	}
	place(shogi.Rook, 1, 7)
	place(shogi.Bishop, 7, 7)
	p, err := New(&s)
	if err != nil {
		panic(err)
	}
	return p
}

// New returns the position that s describes; see [Position.Reset].
func New(s *Setup) (*Position, error) {
	p := new(Position)
	if err := p.Reset(s); err != nil {
		return nil, err
	}
	return p, nil
}

// Setup describes the position.
func (p *Position) Setup() Setup {
	b := &p.board
	return Setup{[shogi.NumSquares]shogi.Piece(b.Squares[:]), b.Hands, b.Turn, p.MoveNumber()}
}

// Reset makes p the position that s describes, with no history and without
// allocating. Either king may be missing. It refuses, leaving p unchanged, a
// value out of range, more pieces than a set holds, two kings of a colour, two
// unpromoted pawns of a colour on a file, a piece that can never move, and a
// check on the side that is not to move.
func (p *Position) Reset(s *Setup) error {
	if s.Turn > shogi.White {
		return fmt.Errorf("the side to move is %d, not Black or White", s.Turn)
	}
	if s.MoveNumber < 0 || s.MoveNumber > MaxMoveNumber {
		return fmt.Errorf("move number %d is out of range (0 to %d)", s.MoveNumber, MaxMoveNumber)
	}
	b := board.Board{Hands: s.Hands, Turn: s.Turn}
	*(*[shogi.NumSquares]shogi.Piece)(b.Squares[:]) = s.Squares
	var occupied [128 + 8]uint8
	n := listOccupied(&b.Squares, &occupied)
	var counts board.Tally
	key := uint64(s.Turn) * whiteKey
	for _, at := range occupied[:n] {
		sq := uint(at) & 127
		piece := uint(b.Squares[sq])
		counts += board.Tallies[piece]
		b.Sets[piece&31].Flip(board.T.Square[sq])
		key ^= squares[sq].keys[piece&31]
	}
	if counts.Of(shogi.NoPieceType) != 0 {
		sq := slices.IndexFunc(s.Squares[:], func(p shogi.Piece) bool { return p != shogi.NoPiece && !p.IsValid() })
		return fmt.Errorf("the value %d on %v is not a piece", uint8(s.Squares[sq]), shogi.Square(sq))
	}
	for c := range shogi.Color(2) {
		sets := (*[16]board.Set)(b.Sets[c<<4:])
		sets[board.Side] = b.Golds(c).Or(sets[shogi.Pawn]).Or(sets[shogi.Lance]).Or(sets[shogi.Knight]).Or(sets[shogi.Silver]).
			Or(sets[shogi.Bishop]).Or(sets[shogi.Rook]).Or(sets[shogi.King]).Or(sets[shogi.Horse]).Or(sets[shogi.Dragon])
		if kings := sets[shogi.King].Count(); kings == 2 {
			return fmt.Errorf("two %v kings", c)
		} else if kings > 2 {
			return fmt.Errorf("%d %v kings", kings, c)
		}
	}
	if err := checkCounts(counts, s.Hands); err != nil {
		return err
	}
	for c := range shogi.Color(2) {
		if king := b.Of(c, shogi.King).Walk(); king.More() {
			b.Kings[c] = uint8(king.Square() + 1)
		}
		if err := checkPlacement(&b, c); err != nil {
			return err
		}
	}
	if b.Checkers(s.Turn ^ 1).Any() {
		return fmt.Errorf("%s is in check but %s is to move", sideNames[s.Turn^1], sideNames[s.Turn])
	}
	p.board, p.key, p.history, p.firstNumber = b, key, p.history[:0], s.MoveNumber
	return nil
}
