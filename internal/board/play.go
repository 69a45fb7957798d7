package board

import "github.com/idaten-go/shogi"

// Make plays the legal move m on a scratch board, and returns the piece that it
// took. Unlike a position's Do it checks nothing and keeps no key or history.
func (b *Board) Make(m shogi.Move) (captured shogi.Piece) {
	us, from, to := uint(b.Turn)&1, uint(m)>>FromShift&127, uint(m)&127
	destination := T.Square[to]
	b.Turn = shogi.Color(us ^ 1)
	if m&DropFlag != 0 {
		piece := (us<<4 | from) & 31
		b.Squares[to] = shogi.Piece(piece)
		b.Hands[us] -= HandUnit[from&15]
		b.Sets[piece].Flip(destination)
		b.Sets[piece|15].Flip(destination)
		return shogi.NoPiece
	}
	piece, taken := uint(b.Squares[from])&31, uint(b.Squares[to])&31
	landed, origin := (piece|uint(m)>>15*Promoted)&31, T.Square[from]
	if taken != 0 {
		b.Hands[us] += HandUnit[taken&15]
		b.Sets[taken].Flip(destination)
		b.Sets[taken|15].Flip(destination)
	}
	if piece&15 == uint(shogi.King) {
		b.Kings[us] = uint8(to + 1)
	}
	b.Squares[from], b.Squares[to] = shogi.NoPiece, shogi.Piece(landed)
	b.Sets[piece].Flip(origin)
	b.Sets[landed].Flip(destination)
	b.Sets[piece|15].Flip(origin.Xor(destination))
	return shogi.Piece(taken)
}

// Unmake takes back the last [Board.Make], given its move and its result.
func (b *Board) Unmake(m shogi.Move, captured shogi.Piece) {
	us, from, to := uint(b.Turn)&1^1, uint(m)>>FromShift&127, uint(m)&127
	destination, landed, taken := T.Square[to], uint(b.Squares[to])&31, uint(captured)&31
	b.Turn, b.Squares[to] = shogi.Color(us), captured
	b.Sets[landed].Flip(destination)
	if m&DropFlag != 0 {
		b.Hands[us] += HandUnit[from&15]
		b.Sets[landed|15].Flip(destination)
		return
	}
	piece, origin := (landed&^(uint(m)>>15*Promoted))&31, T.Square[from]
	if taken != 0 {
		b.Hands[us] -= HandUnit[taken&15]
		b.Sets[taken].Flip(destination)
		b.Sets[taken|15].Flip(destination)
	}
	if piece&15 == uint(shogi.King) {
		b.Kings[us] = uint8(from + 1)
	}
	b.Squares[from] = shogi.Piece(piece)
	b.Sets[piece].Flip(origin)
	b.Sets[piece|15].Flip(origin.Xor(destination))
}
