package position

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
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
	// Listing the occupied squares first spares a branch that cannot be predicted.
	var occupied [128]uint8
	n := uint(0)
	for sq, piece := range &s.Squares {
		occupied[n&127] = uint8(sq)
		n += (uint(piece) + 255) >> 8
	}
	var counts [32]uint8
	key := uint64(s.Turn) * whiteKey
	for _, sq := range occupied[:n] {
		piece := b.Squares[sq&127]
		if piece > 31 || (piece+1)&14 == 0 {
			return fmt.Errorf("the value %d on %v is not a piece", uint8(piece), shogi.Square(sq))
		}
		b.Toggle(piece, uint(sq))
		counts[piece]++
		key ^= pieceKeys[sq&127][piece]
	}
	if err := checkCounts(&counts, s.Hands); err != nil {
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

var (
	sideNames = [2]string{"Black", "White"}
	typeNames = [8]string{1: "pawn", "lance", "knight", "silver", "bishop", "rook", "gold"}
	handShift = [8]uint8{2: 8, 12, 16, 20, 24, 28}
	inASet    = [8]int{1: 18, 4, 4, 4, 2, 2, 4}
)

// checkCounts takes the number of each piece on the board.
func checkCounts(counts *[32]uint8, hands [2]shogi.Hand) error {
	for c := range shogi.Color(2) {
		if kings := counts[shogi.NewPiece(c, shogi.King)]; kings == 2 {
			return fmt.Errorf("two %v kings", c)
		} else if kings > 2 {
			return fmt.Errorf("%d %v kings", kings, c)
		}
	}
	stray := hands
	for t := shogi.Pawn; t <= shogi.Gold; t++ {
		n := 0
		for c := range shogi.Color(2) {
			piece := shogi.NewPiece(c, t)
			n += int(counts[piece]) + int(hands[c]&board.HandMask[t]>>handShift[t])
			if t.CanPromote() {
				n += int(counts[piece+board.Promoted])
			}
			stray[c] &^= board.HandMask[t]
		}
		if n > inASet[t] {
			return fmt.Errorf("%d %ss, a set has %d", n, typeNames[t], inASet[t])
		}
	}
	for c, bits := range stray {
		if bits != 0 {
			return fmt.Errorf("%s's hand %v has bits outside its fields", sideNames[c], hands[c])
		}
	}
	return nil
}

func checkPlacement(b *board.Board, c shogi.Color) error {
	for t := shogi.Pawn; t <= shogi.Knight; t++ {
		if dead := b.Of(c, t).And(board.Ranks(board.FarRanks(c, board.DeadRanks[t]))); dead.Any() {
			return fmt.Errorf("the %s on %v can never move", typeNames[t], shogi.Square(dead.Walk().Square()))
		}
	}
	// Subtracting one from every file clears its first pawn, or its top bit if it has none.
	pawns := b.Of(c, shogi.Pawn)
	second := func(word uint64) uint64 {
		word >>= c&1 ^ 1 // a pawn is never on its last rank
		return word & ((word | 256*board.RankA) - board.RankA)
	}
	if second(pawns.Lo)|second(pawns.Hi) == 0 {
		return nil
	}
	var files uint
	for w := b.Of(c, shogi.Pawn).Walk(); w.More(); w = w.Next() {
		file := w.Square() / 9
		if files>>file&1 != 0 {
			return fmt.Errorf("two %v pawns on file %d", c, file+1)
		}
		files |= 1 << file
	}
	return nil
}
