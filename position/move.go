package position

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// step is one move of the history, with what it takes to undo it.
type step struct {
	key      uint64     // the board key before the move
	hand     shogi.Hand // the mover's, before the move
	move     shogi.Move
	piece    shogi.Piece // before the move; NoPiece for a null move
	captured shogi.Piece
}

// landings is indexed by mover, promotion and piece.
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
	return landings[(uint(us)<<6|uint(m>>15)<<5|uint(piece))&127]
}

// Do makes a move that a generator gave, or NullMove, which passes the turn.
// For any other move use [Position.Play].
//
// Do panics, with the position unchanged, on a move that would make the board
// inconsistent, and on a null move in check. After another illegal move the
// answers are unspecified but safe, and Undo restores the position.
func (p *Position) Do(m shogi.Move) {
	b := &p.board
	us, to := b.Turn&1, uint(m&127)
	captured := b.Squares[to]
	if m&board.DropFlag != 0 {
		t := uint(m>>board.FromShift) - board.DropFlag>>board.FromShift
		if t > 7 || to >= shogi.NumSquares || captured != shogi.NoPiece || b.Hands[us]&board.HandMask[t] == 0 {
			p.doUnusual(m)
			return
		}
		piece := shogi.Piece(uint(us)<<4 | t)
		if !p.record(m, piece, shogi.NoPiece) {
			p.growAndDo(m)
			return
		}
		b.Hands[us] -= board.HandUnit[t]
		b.Toggle(piece, to)
		b.Squares[to] = piece
		p.key ^= whiteKey ^ pieceKeys[to][piece&31]
		b.Turn = us ^ 1
		return
	}

	from := uint(m >> board.FromShift & 127)
	piece := b.Squares[from]
	landed := landing(us, m, piece)
	if landed == shogi.NoPiece || to >= shogi.NumSquares ||
		captured != shogi.NoPiece && (captured.Color() == us || captured.Type() == shogi.King) {
		p.doUnusual(m)
		return
	}
	if !p.record(m, piece, captured) {
		p.growAndDo(m)
		return
	}
	if captured != shogi.NoPiece {
		b.Toggle(captured, to)
		b.Hands[us] += board.HandUnit[captured&15]
		p.key ^= pieceKeys[to][captured&31]
	}
	p.key ^= whiteKey ^ pieceKeys[from][piece&31] ^ pieceKeys[to][landed&31]
	b.Squares[from], b.Squares[to] = shogi.NoPiece, landed
	if piece.Type() == shogi.King {
		b.Kings[us] = uint8(to + 1)
	}
	b.Turn = us ^ 1
	origin, destination := board.T.Square[from], board.T.Square[to]
	b.Sets[piece&31].Flip(origin)
	b.Sets[landed&31].Flip(destination)
	b.Sets[piece&31|15].Flip(origin.Xor(destination))
}

// record adds a step if there is room. Growing is left to the caller, because
// a call in the middle of Do would cost every move its registers.
func (p *Position) record(m shogi.Move, piece, captured shogi.Piece) bool {
	n := len(p.history)
	if n >= cap(p.history) {
		return false
	}
	p.history = p.history[:n+1]
	p.history[n] = step{p.key, p.board.Hands[p.board.Turn&1], m, piece, captured}
	return true
}

func (p *Position) growAndDo(m shogi.Move) {
	p.history = append(make([]step, 0, 2*len(p.history)+32), p.history...)
	p.Do(m)
}

// doUnusual passes the turn for a null move, and refuses anything else.
func (p *Position) doUnusual(m shogi.Move) {
	switch {
	case m != shogi.NullMove:
		panic(fmt.Sprintf("position: Do(%v): %s", m, p.flaw(m)))
	case p.InCheck():
		panic("position: null move in check")
	case !p.record(m, shogi.NoPiece, shogi.NoPiece):
		p.growAndDo(m)
	default:
		p.key ^= whiteKey
		p.board.Turn ^= 1
	}
}

// Undo takes back the last move or null move. It panics if there is none.
func (p *Position) Undo() {
	n := len(p.history) - 1
	if n < 0 {
		panic("position: Undo with nothing to undo")
	}
	s := &p.history[n]
	p.history = p.history[:n]
	p.key = s.key
	takeBack(&p.board, s)
}

// takeBack undoes s, which is the last move made on b.
func takeBack(b *board.Board, s *step) {
	us := b.Turn&1 ^ 1
	b.Turn, b.Hands[us] = us, s.hand
	piece, to := s.piece, uint(s.move&127)
	if s.move&board.DropFlag != 0 {
		b.Toggle(piece, to)
		b.Squares[to] = shogi.NoPiece
		return
	}
	if piece == shogi.NoPiece {
		return
	}
	from, landed := uint(s.move>>board.FromShift&127), b.Squares[to]
	b.Squares[from], b.Squares[to] = piece, s.captured
	if s.captured != shogi.NoPiece {
		b.Toggle(s.captured, to)
	}
	if piece.Type() == shogi.King {
		b.Kings[us] = uint8(from + 1)
	}
	origin, destination := board.T.Square[from], board.T.Square[to]
	b.Sets[piece&31].Flip(origin)
	b.Sets[landed&31].Flip(destination)
	b.Sets[piece&31|15].Flip(origin.Xor(destination))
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
	return shogi.NewMove32(s.move, s.piece|shogi.Piece(s.move>>15*board.Promoted))
}

// Captured is the piece that the last move took, as it stood on the board, or NoPiece.
func (p *Position) Captured() shogi.Piece {
	if len(p.history) == 0 {
		return shogi.NoPiece
	}
	return p.history[len(p.history)-1].captured
}

// Moves is the history, oldest first, in a new slice.
func (p *Position) Moves() []shogi.Move {
	moves := make([]shogi.Move, len(p.history))
	for i := range p.history {
		moves[i] = p.history[i].move
	}
	return moves
}
