package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// MirrorFile returns a new position with left and right swapped. It has the same
// move number and no history. [shogi.Move.MirrorFile] gives the matching moves.
func (p *Position) MirrorFile() *Position { return p.transformed(shogi.Square.MirrorFile, 0) }

// FlipSide returns a new position in which the players have changed places: the
// board is turned by 180 degrees, and the pieces, the hands and the turn change
// sides. It has the same move number and no history. [shogi.Move.FlipSide] gives
// the matching moves.
func (p *Position) FlipSide() *Position { return p.transformed(shogi.Square.FlipSide, 1) }

// transformed moves every piece to its image, and changes the sides if swap is 1.
// It does without Reset, which might refuse what an illegal Do has left.
func (p *Position) transformed(image func(shogi.Square) shogi.Square, swap shogi.Color) *Position {
	b := board.Board{Hands: [2]shogi.Hand{p.Hand(swap), p.Hand(swap ^ 1)}, Turn: p.Turn() ^ swap}
	for sq := range p.Occupied().Squares() {
		to, owner, t := image(sq), p.Piece(sq).Color()^swap, p.Piece(sq).Type()
		b.Squares[to] = shogi.NewPiece(owner, t)
		b.Toggle(b.Squares[to], uint(to))
		if t == shogi.King {
			b.Kings[owner] = uint8(to + 1)
		}
	}
	return &Position{board: b, key: boardKey(&b), firstNumber: p.MoveNumber()}
}
