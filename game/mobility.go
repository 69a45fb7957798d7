package game

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/position"
)

// surelyHasMove finds a legal move in most positions for a small part of what
// generating one costs. When it returns false, there may still be one.
func surelyHasMove(pos *position.Position) bool {
	b := board.Of(pos)
	king := b.King(b.Turn)
	if pos.Ply() == 0 || king == shogi.NoSquare || mayHaveChecked(b, pos.LastMove().Move(), uint(king)) {
		return false
	}
	// Out of check, a piece on no line with its king is free to take any step.
	own := b.Of(b.Turn, board.Side)
	for w := own.AndNot(reach.lines[king&127]).Walk(); w.More(); w = w.Next() {
		if sq := w.Square() & 127; reach.near[sq][b.Squares[sq]&31].AndNot(own).Any() {
			return true
		}
	}
	return false
}

// mayHaveChecked is false only if the last move gave no check. A move checks
// with its own piece, or with a slider whose line to the king it left.
func mayHaveChecked(b *board.Board, last shogi.Move, king uint) bool {
	from, to := uint(last)>>board.FromShift&127, uint(last)&127
	if last&board.DropFlag != 0 {
		from = king // a drop leaves no line
	}
	them := b.Turn ^ 1
	straight := b.Of(them, shogi.Rook).Or(b.Of(them, shogi.Dragon)).And(reach.far[king&127][shogi.Rook])
	diagonal := b.Of(them, shogi.Bishop).Or(b.Of(them, shogi.Horse)).And(reach.far[king&127][shogi.Bishop])
	lances := b.Of(them, shogi.Lance).And(reach.far[king&127][shogi.NewPiece(b.Turn, shogi.Lance)&31])
	suspects := straight.Or(diagonal).Or(lances).And(board.Through(king, from))
	if reach.far[to][b.Squares[to]&31].And(b.Of(b.Turn, shogi.King)).Any() {
		suspects = suspects.Or(board.T.Square[to])
	}
	for w := suspects.Walk(); w.More(); w = w.Next() {
		if !board.Between(king, w.Square()).And(b.Occupied()).Any() {
			return true
		}
	}
	return false
}

// reach is indexed by square, and then by piece.
var reach struct {
	near, far [128][32]board.Set // a piece's attacks on a full board, and on an empty one
	lines     [128]board.Set     // the square itself, its file, its rank and its diagonals
}

func init() {
	for sq := range uint(shogi.NumSquares) {
		for piece := range shogi.Piece(32) {
			reach.near[sq][piece] = board.Attacks(piece, sq, board.Set{}.Not())
			reach.far[sq][piece] = board.Attacks(piece, sq, board.Set{})
		}
		reach.lines[sq] = reach.far[sq][shogi.Bishop].Or(reach.far[sq][shogi.Rook]).Or(board.T.Square[sq])
	}
}
