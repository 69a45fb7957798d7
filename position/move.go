package position

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// step is one move of the history, with what it takes to undo it.
type step struct {
	key      uint64     // the board key before the move
	hand     shogi.Hand // the mover's, before the move
	move     shogi.Move
	piece    shogi.Piece // before the move; NoPiece for a null move
	captured shogi.Piece
}

// landed is the piece as it stands after the move, whose top bit is its promotion.
func (s *step) landed() shogi.Piece { return s.piece | shogi.Piece(s.move>>15*board.Promoted) }

// landings is the table behind [landing]. Bit 6 of the index is the mover, bit 5
// the move's promotion flag, and the rest is the piece.
var landings = func() (table [128]shogi.Piece) {
	for c := range shogi.Color(2) {
		for t := shogi.Pawn; t <= shogi.Dragon; t++ {
			piece := shogi.NewPiece(c, t)
			table[int(c)<<6|int(piece)] = piece
			if t.CanPromote() {
				table[int(c)<<6|1<<5|int(piece)] = piece.Promote()
			}
		}
	}
	return table
}()

// landing is what piece becomes by the board move m, or NoPiece if it is not
// the mover's or cannot promote as m says.
func landing(us shogi.Color, m shogi.Move, piece shogi.Piece) shogi.Piece {
	return landings[(uint(us)<<6|uint(m)>>15<<5|uint(piece))&127]
}

// Do makes a move that a generator gave, or NullMove, which passes the turn.
// For any other move use [Position.Play].
//
// Do panics, with the position unchanged, on a move that would make the board
// inconsistent, and on a null move in check. After another illegal move the
// answers are unspecified but safe, and Undo restores the position.
func (p *Position) Do(m shogi.Move) {
	// This is board.Apply, unrolled for each kind of move and with its checks:
	// calling that would take two thirds more instructions. Every call here is
	// the last thing done, so that nothing is kept on the stack.
	n := len(p.history)
	if n >= cap(p.history) {
		p.growAndDo(m)
		return
	}
	history := p.history[:n+1]
	p.history = p.history[:n+1]
	b, s := &p.board, &history[n]
	us, from, to := uint(b.Turn)&1, uint(m)>>board.FromShift, uint(m)&127
	s.key, s.hand, s.move = p.key, b.Hands[us], m
	if to >= shogi.NumSquares {
		p.doUnusual(m)
		return
	}
	captured := b.Squares[to]
	s.captured = captured

	if m&board.DropFlag != 0 {
		t := from - board.DropFlag>>board.FromShift // the type, unless the promotion flag is set too
		if t > 7 || captured != shogi.NoPiece || s.hand&board.HandMask[t] == 0 {
			p.doUnusual(m)
			return
		}
		piece, destination := (us<<4|t)&31, board.T.Square[to]
		s.piece, b.Squares[to] = shogi.Piece(piece), shogi.Piece(piece)
		b.Hands[us] -= board.HandUnit[t]
		b.Flip(piece, destination)
		p.key ^= pieceKeys[to][piece] ^ whiteKey
		b.Turn = shogi.Color(us ^ 1)
		return
	}

	from &= 127
	piece := uint(b.Squares[from]) & 31
	s.piece = shogi.Piece(piece)
	landed := uint(landing(shogi.Color(us), m, shogi.Piece(piece))) & 31
	if landed == 0 {
		p.doUnusual(m)
		return
	}
	if captured != shogi.NoPiece {
		taken := uint(captured) & 31
		if taken>>4 == us || taken&15 == uint(shogi.King) {
			p.doUnusual(m)
			return
		}
		b.Hands[us] += board.HandUnit[taken&15]
		b.Flip(taken, board.T.Square[to])
		p.key ^= pieceKeys[to][taken]
	}
	b.Turn = shogi.Color(us ^ 1)
	b.Squares[from], b.Squares[to] = shogi.NoPiece, shogi.Piece(landed)
	if piece&15 == uint(shogi.King) {
		b.Kings[us] = uint8(to + 1)
	}
	p.key ^= pieceKeys[from][piece] ^ pieceKeys[to][landed] ^ whiteKey
	origin, destination := board.T.Square[from], board.T.Square[to]
	b.Sets[piece].Flip(origin)
	b.Sets[landed].Flip(destination)
	b.Sets[piece|uint(board.Side)].Flip(origin.Xor(destination))
}

//go:noinline
func (p *Position) growAndDo(m shogi.Move) {
	p.history = append(make([]step, 0, 2*len(p.history)+32), p.history...)
	p.Do(m)
}

// doUnusual drops the step that Do began. It then passes the turn for a null
// move, and refuses anything else.
func (p *Position) doUnusual(m shogi.Move) {
	p.history = p.history[:len(p.history)-1]
	if m != shogi.NullMove {
		panic(fmt.Sprintf("position: Do(%v): %s", m, p.flaw(m)))
	}
	if p.board.InCheck() {
		panic("position: null move in check")
	}
	p.history = append(p.history, step{key: p.key, hand: p.Hand(p.Turn()), move: m})
	p.key ^= whiteKey
	p.board.Turn ^= 1
}

// Undo takes back the last move or null move. It panics if there is none.
func (p *Position) Undo() {
	n := len(p.history) - 1
	if n < 0 {
		panic("position: Undo with nothing to undo")
	}
	b, s := &p.board, &p.history[n]
	us := uint(b.Turn)&1 ^ 1
	p.history, p.key = p.history[:n], s.key
	b.Turn, b.Hands[us] = shogi.Color(us), s.hand
	m, piece := uint(s.move), uint(s.piece)&31
	to := m & 127
	destination := board.T.Square[to]
	if m&board.DropFlag != 0 {
		b.Squares[to] = shogi.NoPiece
		b.Flip(piece, destination)
		return
	}
	if piece == 0 { // a null move
		return
	}
	from, landed, taken := m>>board.FromShift&127, uint(b.Squares[to])&31, uint(s.captured)&31
	b.Squares[from], b.Squares[to] = shogi.Piece(piece), shogi.Piece(taken)
	if taken != 0 {
		b.Flip(taken, destination)
	}
	if piece&15 == uint(shogi.King) {
		b.Kings[us] = uint8(from + 1)
	}
	origin := board.T.Square[from]
	b.Sets[piece].Flip(origin)
	b.Sets[landed].Flip(destination)
	b.Sets[piece|uint(board.Side)].Flip(origin.Xor(destination))
}

// Ply is the number of moves, null moves included, that Undo can take back.
func (p *Position) Ply() int { return len(p.history) }

// LastMove is the move that Undo would take back, with its piece as it now
// stands. It is NoMove if there is none.
func (p *Position) LastMove() shogi.Move32 {
	if len(p.history) == 0 {
		return shogi.Move32(shogi.NoMove)
	}
	s := &p.history[len(p.history)-1]
	return shogi.NewMove32(s.move, s.landed())
}

// Captured is the piece that the last move took, as it stood on the board, or NoPiece.
func (p *Position) Captured() shogi.Piece {
	if len(p.history) == 0 {
		return shogi.NoPiece
	}
	return p.history[len(p.history)-1].captured
}

// History is the moves made so far, oldest first, in a new slice.
func (p *Position) History() []shogi.Move {
	moves := make([]shogi.Move, len(p.history))
	for i := range p.history {
		moves[i] = p.history[i].move
	}
	return moves
}
